"""The student's phone. It needs no account, even on a private site."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.access import viewer_of
from common.errors import InputError, RateLimitError
from common.jinja import url
from common.page_cache import cached_for_guests
from common.pages import is_htmx
from surveys import charts, limits
from surveys.access import TOKEN, SignInRequiredError, Student, join, new_token, version_of
from surveys.actions.responses import key_for_code, respond
from surveys.downloads import picture_response
from surveys.models import Question, Survey
from surveys.queries.phones import Card, OwnResponse, cards_for
from surveys.views.requests import posted_number

COOKIE = "participant"
COOKIE_SECONDS = 180 * 24 * 3600


@login_not_required
@require_safe
@cached_for_guests
def enter_code(request: HttpRequest) -> HttpResponse:
    code, problem = request.GET.get("code", ""), None
    if code:
        try:
            return HttpResponseRedirect(url("phone", key_for_code(code, request.META["REMOTE_ADDR"])))
        except (InputError, RateLimitError) as refusal:
            problem = refusal
    context = {"code": code, "problem": problem}
    return render(request, "surveys/join.jinja", context, status=problem.status if problem else 200)


@login_not_required
@require_safe
@never_cache
def phone(request: HttpRequest, key: str) -> HttpResponse:
    """The token is set here, before any answer, so that a double tap on the first one is still one participant."""
    student = _student(request)
    try:
        joined = join(student, key)
    except SignInRequiredError:
        return redirect_to_login(request.path)
    response = _screen(request, joined.survey, cards_for(student, joined), request.GET.get("question"))
    response.set_cookie(
        COOKIE,
        student.token if TOKEN.fullmatch(student.token) else new_token(),
        max_age=COOKIE_SECONDS,
        path=url("join"),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


@login_not_required
@require_safe
def pulse(request: HttpRequest, key: str) -> HttpResponse:
    """Nothing, for one small query, until the survey has changed; then the new screen."""
    headers = {"Cache-Control": "no-store"}
    try:
        if request.GET.get("seen") == str(version_of(key)):
            return HttpResponse(status=204, headers=headers)
        joined = join(student := _student(request), key)
    except (Http404, SignInRequiredError):
        # The page itself says why the survey is no longer there for this phone.
        return HttpResponse(status=204, headers={**headers, "HX-Refresh": "true"})
    wanted = request.GET.get("question") if joined.survey.is_at_own_speed else None
    response = _screen(request, joined.survey, cards_for(student, joined), wanted, keeps_typing=True)
    response["Cache-Control"] = headers["Cache-Control"]
    return response


@login_not_required
@require_POST
def answer(request: HttpRequest, key: str) -> HttpResponse:
    student, question_id = _student(request), posted_number(request, "question")
    typed, predictions = request.POST.get("answer", ""), request.POST.getlist("prediction")
    try:
        respond(student, key, question_id, None if "dont_know" in request.POST else typed, predictions)
    except (InputError, RateLimitError) as refusal:
        if is_htmx(request):
            raise
        joined = join(student, key)
        draft = {"answer": typed, "predictions": predictions}
        return _screen(
            request, joined.survey, cards_for(student, joined), str(question_id), problem=refusal, draft=draft
        )
    joined = join(student, key)
    cards = cards_for(student, joined)
    # The teacher may have moved on in this very moment.
    saved = joined.questions.get(question_id)
    waiting = [card.question for card in cards if card.question.takes_answers and not card.response]
    following = next((each for each in waiting if saved and each.position > saved.position), saved)
    wanted = str(following.pk) if following else ""
    if is_htmx(request):
        return _screen(request, joined.survey, cards, wanted, saved=saved)
    return redirect(f"{url('phone', key)}?question={wanted}")


@login_not_required
@require_safe
def picture(request: HttpRequest, key: str, question_id: int) -> HttpResponse:
    return picture_response(join(_student(request), key).question(question_id))


def _student(request: HttpRequest) -> Student:
    return Student(viewer_of(request), request.COOKIES.get(COOKIE, ""), request.META["REMOTE_ADDR"])


def _screen(
    request: HttpRequest, survey: Survey, cards: Sequence[Card], wanted: str | None, **extras: Any
) -> HttpResponse:
    context = {
        "survey": survey,
        "cards": cards,
        "card": _card_to_show(survey, cards, wanted),
        "own_result": _own_result,
        "limits": limits,
        **dict.fromkeys(["keeps_typing", "saved", "problem", "draft"]),
        **extras,
    }
    return render(request, "surveys/_screen.jinja" if is_htmx(request) else "surveys/phone.jinja", context)


def _card_to_show(survey: Survey, cards: Sequence[Card], wanted: str | None) -> Card | None:
    """The one asked for, or else the teacher's, or else the first that is still to answer."""
    choices = [
        *(card for card in cards if str(card.question.pk) == wanted),
        *(card for card in cards if card.question.pk == survey.current_id and not survey.is_at_own_speed),
        *(card for card in cards if card.question.takes_answers and not card.response),
        *cards,
    ]
    return choices[0] if choices else None


def _own_result(card: Card) -> str:
    survey = card.question.survey
    return _drawn_result(card.question, card.own_label or "", survey.key, survey.version, get_language())


@lru_cache(maxsize=256)
def _drawn_result(question: Question, label: str, key: str, version: int, language: str) -> str:
    """The whole hall asks for it at the reveal, and it is the same for all who gave one answer."""
    card = Card(question, OwnResponse("", label, []))
    return render_to_string("surveys/_own_result.jinja", {"card": card, "charts": charts})
