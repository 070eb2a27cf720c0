import socket

import pytest
from django.core.cache import cache

from common.outages import Breaker


@pytest.fixture
def _redis_is_down(settings, tmp_path, monkeypatch):
    monkeypatch.setattr("secondthought.cache.breaker", Breaker())
    # Bound but not listening, so connections are refused.
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"redis://127.0.0.1:{closed.getsockname()[1]}/0"
        settings.CACHES = {
            "default": {"BACKEND": "secondthought.cache.RedisCache", "LOCATION": address},
            "fallback": {"BACKEND": "django.core.cache.backends.filebased.FileBasedCache", "LOCATION": tmp_path},
        }
        yield


@pytest.mark.usefixtures("_redis_is_down")
def test_the_cache_still_remembers_while_redis_is_down(visit):
    assert cache.add("used-code", "y")
    assert not cache.add("used-code", "y")
    cache.set("attempts", [1, 2])
    assert cache.get("attempts") == [1, 2]
    assert visit().get("/healthz").json()["cache"] == "failing"
