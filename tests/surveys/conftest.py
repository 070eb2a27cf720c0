import io

import pytest
from PIL import Image

from surveys.access import Student, new_token
from surveys.actions.imports import create_answered_survey
from surveys.actions.questions import Content, add_question, update_question
from surveys.actions.responses import respond
from surveys.actions.running import set_state
from surveys.actions.surveys import Settings, create_survey
from surveys.demo import CIRCLE, responses_matching
from surveys.response_file import Question


@pytest.fixture
def make_survey(ann):
    """An open survey of Ann's."""

    def make(*prompts, state="open", **settings):
        survey = create_survey(ann, Settings("Week 1", **settings))
        for prompt in prompts or ["How many?"]:
            add_question(ann, survey.pk, Content(prompt))
        survey.refresh_from_db()
        return survey if state == "draft" else set_state(ann, survey.pk, state)

    return make


@pytest.fixture
def question(make_survey):
    return make_survey().questions.get()


@pytest.fixture
def answer(db):
    """answer(question, "4", "3", people=2): two new guests answer 4 and predict 3."""

    def give(question, own, *predictions, people=1, member=None):
        for _ in range(people):
            respond(Student(member, new_token(), "192.0.2.1"), question.survey.key, question.pk, own, predictions)

    return give


@pytest.fixture
def circle(ann):
    """The published circle question: closed, with its right answer."""
    responses = {str(number): each for number, each in enumerate(responses_matching(CIRCLE))}
    survey = create_answered_survey(ann, "Circle", [Question("How many turns?", responses)])
    return update_question(ann, survey.questions.get().pk, Content(right_answer="four"))


@pytest.fixture
def picture_file():
    def make(size=(40, 30), kind="PNG", tail=b"", **options):
        file = io.BytesIO()
        Image.new("RGB", size, "red").save(file, kind, **options)
        file.write(tail)
        file.seek(0)
        file.name = f"picture.{kind.lower()}"
        return file

    return make
