from celery import shared_task
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session


@shared_task
def erase_sessions(member_id: int) -> None:
    """A deleted member's sessions no longer work, but still hold their name. Any that this misses will expire."""
    sessions = Session.objects.iterator()
    theirs = [session.pk for session in sessions if session.get_decoded().get(SESSION_KEY) == str(member_id)]
    Session.objects.filter(pk__in=theirs).delete()
