"""Two requests in one web process."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from secondthought.serving import turns


@pytest.mark.parametrize(("turn_seconds", "order"), [(60, ["first", "second"]), (0.01, ["second", "first"])])
def test_a_request_waits_for_another_only_while_its_turn_lasts(monkeypatch, turn_seconds, order):
    monkeypatch.setattr(turns, "TURN_SECONDS", turn_seconds)
    has_begun, is_overtaken, finished = threading.Event(), threading.Event(), []

    def application(name, start_response):
        if name == "first":
            has_begun.set()
            is_overtaken.wait(0.2 if order[0] == "first" else 30)
        finished.append(name)
        is_overtaken.set()

    serve = turns.TakingTurns(application)
    with ThreadPoolExecutor() as pool:
        pool.submit(serve, "first", None)
        has_begun.wait(30)
        serve("second", None)
    assert finished == order
