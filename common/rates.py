"""Rate limits. They are counted in the database, so they hold across processes and while Redis is down."""

import time
from dataclasses import dataclass

from django.conf import settings
from django.db.models import F
from django.utils.translation import ngettext

from common import sql
from common.errors import RateLimitError
from common.models import RateCounter

COUNT = """
    INSERT INTO common_ratecounter AS counter (key, used, resets_at) VALUES (%s, 1, %s)
    ON CONFLICT (key) DO UPDATE SET
        used = CASE WHEN counter.resets_at > %s THEN counter.used + 1 ELSE 1 END,
        resets_at = CASE WHEN counter.resets_at > %s THEN counter.resets_at ELSE excluded.resets_at END
    RETURNING used, resets_at
"""
USED_UP = "SELECT 1 FROM common_ratecounter WHERE key = %s AND used >= %s AND resets_at > %s"


@dataclass(frozen=True)
class Rate:
    name: str
    limit: int
    seconds: int

    def spend(self, who: object) -> None:
        """Call inside the action's transaction: an action that fails then costs nothing."""
        if not settings.RATE_LIMITS:
            return
        now = int(time.time())
        [(used, resets_at)] = sql.fetch_all(COUNT, [self._key(who), now + self.seconds, now, now])
        if used > self.limit:
            minutes = -((now - resets_at) // 60)
            message = ngettext(
                "You are doing that too often. Try again in %(minutes)d minute.",
                "You are doing that too often. Try again in %(minutes)d minutes.",
                minutes,
            )
            raise RateLimitError(message % {"minutes": minutes}, retry_after=resets_at - now)

    def refund(self, who: object) -> None:
        RateCounter.objects.filter(key=self._key(who), used__gt=0).update(used=F("used") - 1)

    def is_used_up(self, who: object) -> bool:
        return sql.fetch_one(USED_UP, [self._key(who), self.limit, int(time.time())]) is not None

    def _key(self, who: object) -> str:
        return f"{self.name}:{who}"
