"""Surveys for the demo: two with published figures, and a made-up open question to group by meaning."""

import random
from collections.abc import Mapping, Sequence

from django.db import transaction

from accounts.models import Member
from surveys import response_file
from surveys.actions.imports import create_answered_survey
from surveys.actions.questions import Content, add_puzzle, update_question
from surveys.actions.running import set_state
from surveys.actions.surveys import Settings, create_survey
from surveys.hierarchy import Response
from surveys.models import State, Survey
from surveys.puzzles import PUZZLES

CREDIT = (
    "*The counts are from Kong, Li, Zhang, Huang and Wu, “Eliciting Thinking Hierarchy without a Prior”, "
    "NeurIPS 2022. The single responses are made up to match them.*"
)

# For each answer: its supporters, and how many of them predicted each answer, in the order of the rows.
Figures = Mapping[str, tuple[int, Sequence[int]]]
CIRCLE: Figures = {
    "3": (134, [82, 28, 21, 4, 5, 2]),
    "6": (27, [13, 12, 2, 0, 0, 0]),
    "9": (21, [7, 1, 14, 0, 0, 0]),
    "4": (16, [11, 0, 0, 4, 0, 1]),
    "1": (11, [2, 0, 0, 0, 7, 2]),
    "2": (8, [5, 0, 0, 0, 0, 4]),
}
TAXICAB: Figures = {
    "80": (80, [35, 16, 19, 5, 0, 0]),
    "12": (48, [10, 21, 18, 0, 0, 1]),
    "15": (21, [5, 2, 12, 3, 0, 0]),
    "20": (18, [1, 0, 2, 9, 0, 0]),
    "41": (16, [5, 0, 0, 0, 11, 0]),
    "50": (8, [2, 0, 1, 2, 0, 2]),
}
BAR_CHAIRS: Figures = {
    "counter": (34, [9, 5, 0, 3]),
    "leave": (12, [8, 2, 0, 1]),
    "eyes": (11, [10, 5, 1, 2]),
    "looks": (8, [4, 0, 0, 2]),
}
WORDINGS = {
    "counter": ["The counter is high", "the counter is high.", "because the counter is high", "The counter is tall"],
    "leave": ["So that people leave sooner", "so people leave sooner", "to make people leave sooner"],
    "eyes": [
        "Eye contact with people who stand",
        "eye contact with standing people",
        "for eye contact with people standing",
    ],
    "looks": ["They look stylish", "it looks stylish", "to look stylish"],
}


@transaction.atomic
def load_demo(owner: Member) -> None:
    """Does nothing for an owner who has surveys already."""
    if owner.surveys.exists():
        return
    ready = create_survey(owner, Settings("Four classic puzzles, ready to run"))
    for name in PUZZLES:
        add_puzzle(owner, ready.pk, name)

    chance = random.Random(1)
    worded = [
        Response(chance.choice(WORDINGS[str(idea)]), [chance.choice(WORDINGS[other]) for other in predictions])
        for idea, predictions in responses_matching(BAR_CHAIRS)
    ]
    prompt = "**Why are bar chairs high?**\n\n*These responses are made up. Try “Group answers” on them.*"
    _answered(owner, "Bar chairs: an open question", Content(prompt), worded)

    for name, figures in (("taxicab", TAXICAB), ("circle", CIRCLE)):
        puzzle = PUZZLES[name]
        content = Content(f"{puzzle.prompt}\n\n{CREDIT}", puzzle.right_answer)
        set_state(owner, _answered(owner, str(puzzle.name), content, responses_matching(figures)).pk, State.REVEALED)


def responses_matching(figures: Figures) -> list[Response]:
    responses = []
    for answer, (supporters, row) in figures.items():
        predictions = [other for other, people in zip(figures, row, strict=True) for _ in range(people)]
        responses += [Response(answer, predictions[person::supporters]) for person in range(supporters)]
    return responses


def _answered(owner: Member, title: str, content: Content, responses: Sequence[Response]) -> Survey:
    question = response_file.Question(title, {str(number): each for number, each in enumerate(responses)})
    survey = create_answered_survey(owner, title, [question])
    update_question(owner, survey.questions.get().pk, content)
    return survey
