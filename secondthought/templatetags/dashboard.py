from datetime import datetime, timedelta

from django import template
from django.utils import timezone
from django.utils.timesince import timesince
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

register = template.Library()


@register.filter
def duration(length: timedelta) -> str:
    """Django's `timesince` stops at minutes, and a worker's state changes in seconds."""
    seconds = max(int(length.total_seconds()), 0)
    if seconds < 60:
        return ngettext("%(count)d second", "%(count)d seconds", seconds) % {"count": seconds}
    now = timezone.now()
    return timesince(now - length, now, depth=1)


@register.filter
def ago(moment: datetime) -> str:
    return _("%(length)s ago") % {"length": duration(timezone.now() - moment)}
