"""The student's phone. It needs no account, even on a private site."""

from collections.abc import Sequence
from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.access import viewer_of
from common.errors import InputError, RateLimitError
from common.pages import is_htmx
from surveys import charts, limits
from surveys.access import TOKEN, SignInRequiredError, Student, joined_survey, new_token, visible_question
from surveys.actions.responses import key_for_code, respond
from surveys.downloads import picture_response
from surveys.models import Survey
from surveys.queries.phones import Card, cards_for, version_of
from surveys.views.requests import posted_number

COOKIE = "participant"
COOKIE_SECONDS = 180 * 24 * 3600


@login_not_required
@require_safe
def join(request: HttpRequest) -> HttpResponse:
    code, problem = request.GET.get("code", ""), None
    if code:
        try:
            return redirect("phone", key_for_code(code, request.META["REMOTE_ADDR"]))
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
        survey = joined_survey(student, key)
    except SignInRequiredError:
        return redirect_to_login(request.path)
    response = _screen(request, survey, cards_for(student, survey), request.GET.get("question"))
    response.set_cookie(
        COOKIE,
        student.token if TOKEN.fullmatch(student.token) else new_token(),
        max_age=COOKIE_SECONDS,
        path=reverse("join"),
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
    if request.GET.get("seen") == str(version_of(key)):
        return HttpResponse(status=204, headers=headers)
    student = _student(request)
    try:
        survey = joined_survey(student, key)
    except SignInRequiredError:
        return HttpResponse(status=204, headers={**headers, "HX-Refresh": "true"})
    wanted = request.GET.get("question") if survey.is_at_own_speed else None
    response = _screen(request, survey, cards_for(student, survey), wanted, keeps_typing=True)
    response["Cache-Control"] = headers["Cache-Control"]
    return response


@login_not_required
@require_POST
def answer(request: HttpRequest, key: str) -> HttpResponse:
    student, question_id = _student(request), posted_number(request, "question")
    typed, predictions = request.POST.get("answer", ""), request.POST.getlist("prediction")
    try:
        saved = respond(student, key, question_id, None if "dont_know" in request.POST else typed, predictions)
    except (InputError, RateLimitError) as refusal:
        if is_htmx(request):
            raise
        survey = joined_survey(student, key)
        draft = {"answer": typed, "predictions": predictions}
        return _screen(request, survey, cards_for(student, survey), str(question_id), problem=refusal, draft=draft)
    survey = saved.question.survey
    cards = cards_for(student, survey)
    waiting = [card.question for card in cards if card.question.takes_answers and not card.response]
    following = next((each for each in waiting if each.position > saved.question.position), saved.question)
    if is_htmx(request):
        return _screen(request, survey, cards, str(following.pk), saved=saved.question)
    return redirect(f"{reverse('phone', args=[key])}?question={following.pk}")


@login_not_required
@require_safe
def picture(request: HttpRequest, key: str, question_id: int) -> HttpResponse:
    return picture_response(visible_question(joined_survey(_student(request), key), question_id))


def _student(request: HttpRequest) -> Student:
    return Student(viewer_of(request), request.COOKIES.get(COOKIE, ""), request.META["REMOTE_ADDR"])


def _screen(
    request: HttpRequest, survey: Survey, cards: Sequence[Card], wanted: str | None, **extras: Any
) -> HttpResponse:
    context = {
        "survey": survey,
        "cards": cards,
        "card": _card_to_show(survey, cards, wanted),
        "charts": charts,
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
