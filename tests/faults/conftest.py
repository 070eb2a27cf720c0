"""Each module shares one running site between its tests, since starting one takes longer than most faults."""

from contextlib import closing

import pytest

from tests.faults.servers import PostgreSQL, Redis
from tests.faults.stacks import Embedded, Production


@pytest.fixture(scope="module")
def embedded(tmp_path_factory):
    with closing(Embedded(tmp_path_factory.mktemp("embedded"))) as stack:
        stack.start()
        yield stack


@pytest.fixture(scope="module")
def production(tmp_path_factory):
    folder = tmp_path_factory.mktemp("production")
    with PostgreSQL() as postgresql, Redis(folder) as redis, closing(Production(folder, postgresql, redis)) as stack:
        stack.start()
        yield stack
