from django.contrib.auth.decorators import login_not_required, login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe

from accounts.access import member_of
from common.paging import page_of
from discussions.actions import mail
from discussions.actions.notifications import mark_read
from discussions.queries.notifications import inbox_of


@require_safe
@login_required
def inbox(request: HttpRequest) -> HttpResponse:
    """What is shown counts as read, though this once it still has its mark."""
    member = member_of(request)
    page = page_of(inbox_of(member), request.GET.get("cursor"))
    mark_read(member, [notification.pk for notification in page.items if not notification.read_at])
    return render(request, "discussions/inbox.jinja", {"page": page})


# A mail program posts here by itself (RFC 8058). The signed token is the proof.
@csrf_exempt
@login_not_required
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    member = mail.member_to_unsubscribe(token)
    if request.method == "POST":
        mail.unsubscribe(member)
    return render(request, "discussions/unsubscribe.jinja", {"is_done": request.method == "POST"})
