"""Writing questions."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.access import member_of
from common.forms import refusals_shown_on
from surveys.access import taught_question, taught_survey
from surveys.actions import questions as actions
from surveys.actions.questions import Content
from surveys.downloads import picture_response
from surveys.forms import QuestionForm
from surveys.models import Question
from surveys.views.requests import posted_number


@login_required
@require_http_methods(["GET", "POST"])
def new(request: HttpRequest, survey_id: int) -> HttpResponse:
    survey = taught_survey(member_of(request), survey_id)
    form = QuestionForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        with refusals_shown_on(form):
            return _back_to(actions.add_question(member_of(request), survey_id, Content(**form.cleaned_data)))
    return render(request, "surveys/question_form.jinja", {"survey": survey, "question": None, "form": form})


@login_required
@require_POST
def add_puzzle(request: HttpRequest, survey_id: int) -> HttpResponse:
    return _back_to(actions.add_puzzle(member_of(request), survey_id, request.POST.get("puzzle", "")))


@login_required
@require_http_methods(["GET", "POST"])
def edit(request: HttpRequest, question_id: int) -> HttpResponse:
    question = taught_question(member_of(request), question_id)
    form = QuestionForm(request.POST or None, request.FILES or None, initial=vars(question))
    if form.is_valid():
        with refusals_shown_on(form):
            return _back_to(actions.update_question(member_of(request), question_id, Content(**form.cleaned_data)))
    context = {"survey": question.survey, "question": question, "form": form}
    return render(request, "surveys/question_form.jinja", context)


@login_required
@require_POST
def move(request: HttpRequest, question_id: int) -> HttpResponse:
    return _back_to(actions.move_question(member_of(request), question_id, posted_number(request, "position")))


@login_required
@require_POST
def delete(request: HttpRequest, question_id: int) -> HttpResponse:
    return redirect(actions.delete_question(member_of(request), question_id))


@login_required
@require_safe
def picture(request: HttpRequest, question_id: int) -> HttpResponse:
    return picture_response(taught_question(member_of(request), question_id))


def _back_to(question: Question) -> HttpResponse:
    return redirect(f"{question.survey.get_absolute_url()}#question-{question.pk}")
