"""The grouping board."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from accounts.access import member_of
from common.pages import is_htmx
from surveys.access import taught_question
from surveys.actions.groups import edit_groups
from surveys.actions.suggestions import refresh_suggestions
from surveys.models import Question
from surveys.queries.groups import board_of, last_edit

GROUPS_PER_PAGE = 200


@login_required
@require_http_methods(["GET", "POST"])
def board(request: HttpRequest, question_id: int) -> HttpResponse:
    member, posted = member_of(request), request.POST
    if request.method == "POST":
        # A split button names its text, since the ticked boxes come with it.
        edit, texts = ("split", [posted["split"]]) if "split" in posted else (posted.get("edit", ""), [])
        question = edit_groups(member, question_id, edit, texts or posted.getlist("group"), posted.get("name", ""))
        if not is_htmx(request):
            return redirect("question_groups", question_id)
    else:
        question = taught_question(member, question_id)
    if request.headers.get("HX-Target") == "listing":
        return render(request, "surveys/_listing.jinja", _listing(request, question))
    suggested = refresh_suggestions(question)
    context = {"suggested": suggested, "undo": last_edit(question), **_listing(request, question)}
    return render(request, "surveys/_board.jinja" if is_htmx(request) else "surveys/groups.jinja", context)


@login_required
@require_safe
def suggestions(request: HttpRequest, question_id: int) -> HttpResponse:
    """Polled while the worker is at it. Nothing is sent until it is done, so nothing moves under the pointer."""
    question = taught_question(member_of(request), question_id)
    suggested = refresh_suggestions(question)
    if not suggested.is_current and request.GET.get("seen") == str(suggested.revision):
        return HttpResponse(status=204)
    context = {"question": question, "suggested": suggested, "drawn": request.GET.get("drawn", "")}
    return render(request, "surveys/_suggestions.jinja", context)


def _listing(request: HttpRequest, question: Question) -> dict[str, Any]:
    """One page of the groups. Ticked ones come along, so that groups from several pages or searches can be merged."""
    board, sent = board_of(question), request.POST or request.GET
    page = Paginator(board.search(sent.get("find", "")), GROUPS_PER_PAGE).get_page(sent.get("page"))
    ticked = {group.label: group for text in request.GET.getlist("group") if (group := board.group_of(text))}
    listed = {group.label: group for group in page}
    groups = [*(group for label, group in ticked.items() if label not in listed), *page]
    return {"question": question, "board": board, "page": page, "groups": groups, "ticked": ticked}
