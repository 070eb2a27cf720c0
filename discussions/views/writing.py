"""Writing, editing and deleting posts. A refused form comes back with what was typed."""

import textwrap

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.access import member_of, viewer_of
from common.forms import refusals_shown_on
from common.pages import is_htmx
from common.paging import page_of
from discussions import access
from discussions.actions import content, posts, withdrawal
from discussions.forms import ReplyForm, TopicForm
from discussions.queries.history import earlier_versions
from discussions.views.voting import verdicts


@login_required
def new_topic(request: HttpRequest) -> HttpResponse:
    form = TopicForm(request.POST or None, initial={"tags": request.GET.get("tag")})
    if form.is_valid():
        with refusals_shown_on(form):
            return redirect(posts.create_topic(member_of(request), **form.cleaned_data))
    return render(request, "discussions/write.jinja", {"form": form, "post": None})


@login_required
def reply(request: HttpRequest, post_id: int) -> HttpResponse:
    member, parent = member_of(request), access.get_post(post_id)
    if request.method != "POST":
        access.require_repliable(member, parent)
    elif is_htmx(request):
        # A refusal is shown beside the form, which stays on the page as it is.
        post = posts.create_reply(member, post_id, request.POST.get("body", ""))
        return render(request, "discussions/_new_reply.jinja", verdicts(request, post.pk, request.POST))

    quotation = textwrap.indent(parent.body, "> ", lambda line: True) + "\n\n" if "quote" in request.GET else ""
    form = ReplyForm(request.POST or None, initial={"body": quotation})
    if form.is_valid():
        with refusals_shown_on(form):
            post = posts.create_reply(member, post_id, form.cleaned_data["body"])
            return redirect(f"{post.get_absolute_url()}#p{post.pk}")
    template = "discussions/_reply_form.jinja" if is_htmx(request) else "discussions/reply.jinja"
    return render(request, template, {"form": form, "parent": parent})


@login_required
def edit(request: HttpRequest, post_id: int) -> HttpResponse:
    member, post = member_of(request), access.get_post(post_id)
    access.require_author(member, post)
    if request.method != "POST":
        access.require_editable(member, post)
    form = (TopicForm if post.is_topic else ReplyForm)(request.POST or None, initial=post.content)
    if form.is_valid():
        with refusals_shown_on(form):
            return redirect(posts.edit_post(member, post_id, **form.cleaned_data))
    return render(request, "discussions/write.jinja", {"form": form, "post": post})


@login_required
def delete(request: HttpRequest, post_id: int) -> HttpResponse:
    member, post = member_of(request), access.get_post(post_id)
    access.require_author(member, post)
    if request.method != "POST":
        return render(request, "discussions/delete.jinja", {"post": post})
    withdrawal.delete_post(member, post_id)
    messages.success(request, _("Your post is deleted."))
    return redirect("post", post.parent_id) if post.parent_id else redirect("feed")


@require_POST
@login_required
def preview(request: HttpRequest) -> HttpResponse:
    return HttpResponse(content.render_body(request.POST.get("body", "")).fields["body_html"])


@require_safe
def history(request: HttpRequest, post_id: int) -> HttpResponse:
    post = access.get_post(post_id)
    page = page_of(earlier_versions(viewer_of(request), post), request.GET.get("cursor"))
    return render(request, "discussions/history.jinja", {"post": post, "page": page})
