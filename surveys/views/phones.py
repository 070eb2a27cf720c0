"""The student's phone. It needs no account, even on a private site."""

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.access import viewer_of
from common.errors import InputError, RateLimitError
from common.jinja import url
from common.page_cache import cached_for_guests
from common.pages import is_htmx
from surveys.access import TOKEN, SignInRequiredError, Student, join, new_token, version_of
from surveys.actions.responses import key_for_code, respond
from surveys.downloads import picture_response
from surveys.queries.phones import cards_for
from surveys.views.requests import posted_number
from surveys.views.screens import screen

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
    response = screen(request, joined.survey, cards_for(student, joined), request.GET.get("question"))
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
    response = screen(request, joined.survey, cards_for(student, joined), wanted, keeps_typing=True)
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
        return screen(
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
        return screen(request, joined.survey, cards, wanted, saved=saved)
    return redirect(f"{url('phone', key)}?question={wanted}")


@login_not_required
@require_safe
def picture(request: HttpRequest, key: str, question_id: int) -> HttpResponse:
    return picture_response(join(_student(request), key).question(question_id))


def _student(request: HttpRequest) -> Student:
    return Student(viewer_of(request), request.COOKIES.get(COOKIE, ""), request.META["REMOTE_ADDR"])
