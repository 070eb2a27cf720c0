"""A survey's responses and results as tables. The responses can be imported again, or given to `rank_answers`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import orjson

from common import sql
from common.markdown import plain_text
from common.tables import CSV_TYPE, XLSX_TYPE, Cell, csv_download, xlsx_download
from surveys.board import Group
from surveys.models import Question, Survey
from surveys.queries.groups import board_of
from surveys.queries.results import results_of
from surveys.result import Result

Rows = Iterator[Sequence[Cell]]

RESPONSES = """
    SELECT participant, name, answer, CAST(predictions AS text) FROM surveys_response WHERE question_id = %s ORDER BY id
"""


def response_rows(survey: Survey) -> Rows:
    """A row for each prediction. Respondents are numbered alike in every question."""
    yield "question", "respondent", "answer", "prediction", "answer_group", "prediction_group", "name"
    numbers: dict[tuple[str, str], int] = {}
    for question, title in _titles(survey.questions.all()).items():
        groups = {text: _name(group) for group in board_of(question).groups for text in group.counts}
        for participant, name, answer, predictions in sql.fetch_all(RESPONSES, [question.pk]):
            # The name counts too, or requiring sign-in midway would give away who the earlier answers were from.
            number = numbers.setdefault((participant, name), len(numbers) + 1)
            for prediction in orjson.loads(predictions) or [""]:
                yield title, number, answer, prediction, groups.get(answer, ""), groups.get(prediction, ""), name


def result_rows(survey: Survey) -> Rows:
    """A row for each answer, from the top of the hierarchy down."""
    yield (
        *("question", "rank", "answer", "supporters", "share_on_top", "plurality", "surprisingly_popular", "right"),
        *("respondents", "dont_know", "verdict", "lack_of_fit", "optimal"),
    )
    for title, result in _titled_results(survey):
        found = result.hierarchy
        for answer, supporters in {**found.supporters, **found.rare}.items():
            marks = answer in found.plurality, answer == found.surprisingly_popular, answer == result.right_label
            rank = result.rank_of(answer) if answer in found.supporters else None
            yield (
                *(title, rank, answer, supporters, found.top_shares.get(answer), *map(int, marks)),
                *(found.respondents, found.dont_know, found.verdict.value, found.lack_of_fit, int(found.optimal)),
            )


def matrix_rows(survey: Survey) -> Rows:
    yield "question", "answer", "prediction", "people"
    for title, result in _titled_results(survey):
        found = result.hierarchy
        for answer, row in zip(found.answers, found.matrix, strict=True):
            yield from ((title, answer, *cell) for cell in zip(found.answers, row, strict=True))


def _titled_results(survey: Survey) -> Iterator[tuple[str, Result]]:
    results = results_of(survey)
    return zip(_titles(results).values(), results.values(), strict=True)


def _titles(questions: Iterable[Question]) -> dict[Question, str]:
    """Two questions with one text would be read back as one, so then all are numbered."""
    titles = {question: plain_text(question.prompt_html) for question in questions}
    if len(set(titles.values())) == len(titles):
        return titles
    return {question: f"{question.position}. {title}" for question, title in titles.items()}


def _name(group: Group) -> str:
    return "(hidden)" if group.is_hidden else group.label


def _workbook(survey: Survey) -> bytes:
    return xlsx_download(
        {"Responses": response_rows(survey), "Results": result_rows(survey), "Matrix": matrix_rows(survey)}
    )


class Export(NamedTuple):
    content_type: str
    make: Callable[[Survey], bytes]


EXPORTS = {
    "responses.csv": Export(CSV_TYPE, lambda survey: csv_download(response_rows(survey))),
    "results.csv": Export(CSV_TYPE, lambda survey: csv_download(result_rows(survey))),
    "survey.xlsx": Export(XLSX_TYPE, _workbook),
}
