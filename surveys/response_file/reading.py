"""Reads a file into questions and their responses, spelled as they were typed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import IO

from django.utils.translation import gettext as _

from common.errors import InputError
from common.tables import Table, quoted, read_table
from common.tables.limits import refuse
from common.text import narrow
from surveys.hierarchy import Response
from surveys.response_file.cells import PredictionSplitter, count_pieces, means_dont_know, usual_titles
from surveys.response_file.columns import answer_columns, is_about_respondent, untimed_row

TIDY_COLUMNS = ("question", "respondent", "answer", "prediction")
MAX_PREDICTIONS = 100

# How Excel writes a typed 1/2 back to CSV.
_EXCEL_DATE = re.compile(r"\d{1,2}(?:-|\. )(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)")


@dataclass(frozen=True)
class Question:
    title: str
    responses: dict[str, Response]  # by respondent: the file's own name for them, or their line in an export

    @property
    def texts(self) -> list[str]:
        """Every answer and prediction, as often as it was given."""
        return [text for answer, predictions in self.responses.values() for text in (answer, *predictions) if text]


@dataclass(frozen=True)
class ResponseFile:
    questions: list[Question]
    header: list[str]
    skip_columns: int | None  # how many columns lead an export; None for a tidy table
    warnings: list[str]


def read_responses(source: Path | IO[bytes], name: str = "", *, skip_columns: int | None = None) -> ResponseFile:
    table = read_table(source, name, expected=TIDY_COLUMNS)
    if not table.rows:
        raise InputError(_("%(name)s has a header and no responses.") % {"name": table.name})
    if _is_tidy(table, skip_columns):
        questions = _read_tidy(table)
        return ResponseFile(questions, table.header, None, [*table.warnings, *_date_warnings(table, questions)])
    columns = answer_columns(table, skip_columns)
    questions = _read_export(table, columns)
    if (row := untimed_row(table, columns.start)) is not None:
        table.warn(row, _("counted as a respondent, though it has no time. Delete it if it is a heading or a note."))
    warnings = [*table.warnings, *_date_warnings(table, questions)]
    if skip_columns is None:
        warnings += _column_warnings(table, columns)
    return ResponseFile(questions, table.header, columns.start, warnings)


def _is_tidy(table: Table, skip_columns: int | None) -> bool:
    """True also of a tidy table that lacks a column, which must not pass for an export."""
    known = sum(map(table.has, TIDY_COLUMNS))
    if known == len(TIDY_COLUMNS):
        return True
    if skip_columns is not None or known < 2:
        return False
    if table.has("question"):
        return known > 2 or table.has("answer")
    return table.has("respondent") and len(set(table.column("respondent"))) < len(table.rows)


def _read_tidy(table: Table) -> list[Question]:
    dont_know = cache(means_dont_know)
    titles = usual_titles(table.column("question"))
    questions: dict[str, dict[str, Response]] = {}
    for row, (title, respondent, text, prediction) in enumerate(zip(*map(table.column, TIDY_COLUMNS), strict=True)):
        if not title or not respondent:
            raise table.error(row, _("the respondent is missing.") if title else _("the question is missing."))
        respondent, answer = narrow(respondent), None if dont_know(text) else text
        responses = questions.setdefault(titles[title], {})
        earlier, predictions = responses.get(respondent, (answer, ()))
        if earlier != answer:
            raise table.error(
                row,
                _(
                    "respondent %(respondent)s answers %(title)s with %(text)s here and with %(earlier)s above. Each "
                    "respondent has one answer."
                )
                % {
                    "respondent": quoted(respondent),
                    "title": quoted(title),
                    "text": quoted(text),
                    "earlier": quoted(earlier or ""),
                },
            )
        if not dont_know(prediction) and prediction not in predictions:
            if len(predictions) == MAX_PREDICTIONS:
                raise table.error(row, _too_many())
            predictions = (*predictions, prediction)
        responses[respondent] = Response(answer, predictions)
    return [Question(title, responses) for title, responses in questions.items()]


def _read_export(table: Table, columns: range) -> list[Question]:
    # Splitting is slow, so they are counted first. The tidy layout, with a row for each, holds as many.
    if sum(count_pieces(cell) for index in columns for cell in table.column(index + 1)) > table.limits.rows:
        refuse(table.name, table.limits.rows, _("predictions"))
    questions: dict[str, Question] = {}
    for index in columns:
        answers = table.column(index)
        split, dont_know = cache(PredictionSplitter(answers).split), cache(means_dont_know)
        responses = {}
        for row, (answer, cell) in enumerate(zip(answers, table.column(index + 1), strict=True)):
            if len(predictions := tuple(split(cell))) > MAX_PREDICTIONS:
                raise table.error(row, _too_many())
            responses[str(table.line_numbers[row])] = Response(None if dont_know(answer) else answer, predictions)
        title = table.header[index]
        if not title or title in questions:
            title = f"{title} (column {index + 1})".strip()
        questions[title] = Question(title, responses)
    return list(questions.values())


def _too_many() -> str:
    return _("one response has more than %(limit)d predictions, which is the limit.") % {"limit": MAX_PREDICTIONS}


def _column_warnings(table: Table, columns: range) -> Iterator[str]:
    for index, title in enumerate(table.header):
        if not columns.start <= index <= columns[-1] + 1 and not is_about_respondent(table, index):
            yield _("%(name)s: column %(title)s does not look like part of a question, and was left out.") % {
                "name": table.name,
                "title": quoted(title),
            }


def _date_warnings(table: Table, questions: list[Question]) -> Iterator[str]:
    for question in questions:
        if date := next(filter(_EXCEL_DATE.fullmatch, dict.fromkeys(question.texts)), None):
            yield (
                _(
                    "%(name)s: %(date)s in %(question)s was read as it stands. A spreadsheet may have made that date "
                    "of an entry such as 1/2."
                )
                % {"name": table.name, "date": quoted(date), "question": quoted(question.title)}
            )
