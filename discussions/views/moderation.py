from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.access import member_of, require_moderator
from common.forms import refusals_shown_on
from common.paging import page_of
from discussions import access
from discussions.actions import moderation, sanctions
from discussions.forms import ModerationForm, ReportForm, SanctionForm
from discussions.queries.moderation import public_log, reported_posts


@login_required
def report(request: HttpRequest, post_id: int) -> HttpResponse:
    post, form = access.get_post(post_id), ReportForm(request.POST or None)
    if form.is_valid():
        with refusals_shown_on(form):
            moderation.report_post(member_of(request), post_id, form.cleaned_data["reason"])
            messages.success(request, _("Thank you. A moderator will look at it."))
            return redirect(post)
    return render(request, "discussions/report.jinja", {"post": post, "form": form})


@require_safe
@login_required
def queue(request: HttpRequest) -> HttpResponse:
    page = page_of(reported_posts(member_of(request)), request.GET.get("cursor"))
    return render(request, "discussions/queue.jinja", {"page": page})


@require_safe
def log(request: HttpRequest) -> HttpResponse:
    return render(request, "discussions/log.jinja", {"page": page_of(public_log(), request.GET.get("cursor"))})


@login_required
def moderate_post(request: HttpRequest, post_id: int) -> HttpResponse:
    moderator = member_of(request)
    require_moderator(moderator)
    post, form = access.get_post(post_id), ModerationForm(request.POST or None)
    if form.is_valid():
        with refusals_shown_on(form):
            moderation.moderate_post(moderator, post_id, request.POST.get("action", ""), form.cleaned_data["reason"])
            messages.success(request, _("Done."))
            return redirect("moderation_queue" if "from_queue" in request.POST else post)
    held = post.revisions.order_by("pk").last() if post.state == "removed" else None
    return render(request, "discussions/moderate_post.jinja", {"post": post, "form": form, "held": held})


@login_required
def moderate_member(request: HttpRequest, username: str) -> HttpResponse:
    moderator = member_of(request)
    require_moderator(moderator)
    member, form = access.get_member(username), SanctionForm(request.POST or None)
    if form.is_valid():
        with refusals_shown_on(form):
            sanctions.moderate_member(moderator, member, request.POST.get("action", ""), **form.cleaned_data)
            messages.success(request, _("Done."))
            return redirect(member)
    return render(request, "discussions/moderate_member.jinja", {"member": member, "form": form})
