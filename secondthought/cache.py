"""Redis as the cache, with files standing in while it is down.

allauth keeps its rate limits and used two-factor codes in the cache. An error would stop everyone signing in, and a
cache that quietly forgot would lift the limits.
"""

import logging
from collections.abc import Callable
from typing import Any

from django.core.cache import caches
from django.core.cache.backends import redis
from redis import RedisError

from common.outages import Breaker

logger = logging.getLogger(__name__)
breaker = Breaker()


def _with_fallback(operation: str) -> Callable[..., Any]:
    def call(self: redis.RedisCache, *args: Any, **kwargs: Any) -> Any:
        if not breaker.is_open:
            try:
                return getattr(redis.RedisCache, operation)(self, *args, **kwargs)
            except RedisError as error:
                breaker.trip()
                logger.warning("Caching in files, since Redis failed: %s", type(error).__name__)
        return getattr(caches["fallback"], operation)(*args, **kwargs)

    return call


class RedisCache(redis.RedisCache):
    add = _with_fallback("add")
    delete = _with_fallback("delete")
    delete_many = _with_fallback("delete_many")
    get = _with_fallback("get")
    get_many = _with_fallback("get_many")
    has_key = _with_fallback("has_key")
    incr = _with_fallback("incr")
    set = _with_fallback("set")
    set_many = _with_fallback("set_many")
    touch = _with_fallback("touch")

    @property
    def is_falling_back(self) -> bool:
        return breaker.is_open
