"""Finds the questions in a survey tool's export: some leading columns, then an answer and a prediction column each."""

import re

from django.utils.translation import gettext as _

from common.errors import InputError
from common.tables import Table, column_key, quoted
from surveys.response_file.cells import fold, possible_predictions

SAMPLED_ROWS = 200
MIN_OVERLAP = 0.3  # of the filled cells in a prediction column, the share that name somebody's answer

_ABOUT_THE_RESPONDENT = re.compile(
    r"#|(?:your|full|first|last|user|nick|student|respondent|response|participant|submission)?(?:name|id|number)"
    r"|(?:your)?email(?:address)?|respondent|participant|student|class|section|(?:total)?(?:score|points)|ipaddress"
    r"|timestamp|(?:start|end|completion|lastmodified|submit|submission)?(?:time|date)|(?:submitted|created)(?:at|on)?"
)
_TIME = re.compile(r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4},?[ T]\d{1,2}:\d\d.*")
_TIME_OR_EMAIL = re.compile(rf"{_TIME.pattern}|[^@\s]+@[^@\s]+")
_ASKS_FOR_PREDICTIONS = re.compile(r"predict|\b(?:others|other people|other students|classmates)\b", re.IGNORECASE)


def answer_columns(table: Table, skip_columns: int | None) -> range:
    """The index of each question's answer column."""
    width = len(table.header)
    if skip_columns is not None:
        left = width - skip_columns
        if skip_columns < 0 or left < 2 or left % 2:
            raise InputError(
                _(
                    "%(name)s has %(width)s columns. Skipping %(skipped)s does not leave an answer column and a "
                    "prediction column for each question."
                )
                % {"name": table.name, "width": width, "skipped": skip_columns}
            )
        return range(skip_columns, width, 2)

    leading = next((index for index in range(width) if not is_about_respondent(table, index)), width)
    first = next((index for index in range(leading, width - 1) if _is_pair(table, index)), None)
    if first is None:
        raise InputError(
            _(
                "%(name)s needs the columns question, respondent, answer and prediction, or an answer column and "
                "a prediction column for each question. If it has those pairs, say how many leading columns to "
                "skip."
            )
            % {"name": table.name}
        )
    columns = range(first, width - 1, 2)
    # A spare column at the end, such as for comments, is harmless if it cannot have shifted the pairs.
    if (width - first) % 2 and (_is_pair(table, width - 2) or not all(_is_pair(table, index) for index in columns)):
        raise InputError(
            _(
                "%(name)s: the columns from %(column)s on do not pair up as answers and predictions. Delete the "
                "spare one, or say how many leading columns to skip."
            )
            % {"name": table.name, "column": quoted(table.header[first])}
        )
    return columns


def is_about_respondent(table: Table, index: int) -> bool:
    cells = _sample(table, index)
    named = _ABOUT_THE_RESPONDENT.fullmatch(column_key(table.header[index]).rstrip(":?"))
    return bool(named or (cells and all(map(_TIME_OR_EMAIL.fullmatch, cells))))


def untimed_row(table: Table, leading: int) -> int | None:
    """Where a leading column gives most rows a time, the first without one: a second header, say, or a note."""
    for index in range(leading):
        untimed = [row for row, cells in enumerate(table.rows) if not _TIME.fullmatch(cells[index])]
        if 2 * len(untimed) < len(table.rows):
            return next(iter(untimed), None)
    return None


def _is_pair(table: Table, index: int) -> bool:
    """Whether a column and the next look like answers and their predictions."""
    asks = [bool(_ASKS_FOR_PREDICTIONS.search(title)) for title in table.header[index : index + 3]]
    if asks[1]:
        return True
    if any(asks):
        return False
    answers, predictions = _sample(table, index), _sample(table, index + 1)
    if not predictions:
        return (len(table.header) - index) % 2 == 0
    given = set(map(fold, answers))
    overlap = sum(not given.isdisjoint(possible_predictions(cell)) for cell in predictions)
    return overlap >= MIN_OVERLAP * len(predictions)


def _sample(table: Table, index: int) -> list[str]:
    return [row[index] for row in table.rows[:SAMPLED_ROWS] if row[index]]
