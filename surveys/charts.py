"""Lays out a result's charts. templates/surveys/_charts.jinja draws them, in a page or as a file."""

import textwrap
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from surveys.models import Question
from surveys.queries.results import result_of
from surveys.result import Result, Tally

WIDTH = 400
LINE = 20
LETTER = 8.6  # the width of an average letter, generously
LETTERS_IN_A_LINE = 38
MAX_BARS = 12
BAR_ROOM = 26


@dataclass(frozen=True)
class Bar:
    label: str
    people: int
    rank: int | None = None
    tone: str = "plain"  # or "top", or "popular"
    notes: Sequence[str] = ()
    y: int = 0
    lines: Sequence[str] = ()
    share: float = 0  # of the longest bar


@dataclass(frozen=True)
class Bars:
    title: str
    bars: list[Bar]
    footnote: str
    height: int
    width: int = WIDTH
    kind: str = "bars"


@dataclass(frozen=True)
class HeatMap:
    title: str
    answers: Sequence[str]
    rows: Sequence[Sequence[int]]
    row_heads: list[str]
    column_heads: list[str]
    darkest: int
    left: int
    cell: int
    width: int
    height: int
    kind: str = "heat_map"


def majority(tally: Tally, own: str | None = None, limit: int = MAX_BARS) -> Bars:
    bars = [
        Bar(answer, tally.counts[answer], None, _tone(answer, (), tally.plurality), [_("yours")] * (answer == own))
        for answer in tally.common[:limit]
    ]
    return _laid_out(_("What most people said"), bars, tally)


def ladder(result: Result, own: str | None = None, limit: int | None = None) -> Bars:
    """The hierarchy from the top down or, where there is too little to rank, the plain counts."""
    if not result.is_ranked:
        return majority(result.tally, own, limit or MAX_BARS)
    found = result.hierarchy
    notes = {_("right answer"): (result.right_label,), _("most given"): found.plurality, _("yours"): (own,)}
    bars = [
        Bar(
            answer,
            found.supporters[answer],
            found.rank_of(answer),
            _tone(answer, found.top, found.plurality),
            [note for note, answers in notes.items() if answer in answers],
        )
        for answer in sorted(found.answers, key=lambda answer: found.rank_of(answer) or 0)[:limit]
    ]
    return _laid_out(_("The thinking hierarchy"), bars, result.tally)


def heat_map(result: Result) -> HeatMap:
    answers, rows = result.hierarchy.answers, result.hierarchy.picture
    size = len(answers)
    if all(_width(answer) <= (5 if size <= 8 else 3) for answer in answers):
        row_heads = column_heads = list(answers)
    else:
        column_heads = [str(number) for number in range(1, size + 1)]
        row_heads = [f"{_wrapped(answer, 15, 1)[0]} · {number}" for number, answer in enumerate(answers, 1)]
    left = 34 + round(LETTER * max(map(_width, row_heads), default=0))
    cell = min(max((WIDTH - left) // max(size, 1), 30), 72)
    off_diagonal = (people for a, row in enumerate(rows) for b, people in enumerate(row) if a != b)
    return HeatMap(
        _("Who predicted what"),
        answers,
        rows,
        row_heads,
        column_heads,
        darkest=max(off_diagonal, default=0) or 1,
        left=left,
        cell=cell,
        width=max(WIDTH, left + size * cell),
        height=48 + size * min(cell, 44),
    )


CHARTS: dict[str, Callable[[Result], Bars | HeatMap]] = {
    "majority": lambda result: majority(result.tally),
    "hierarchy": ladder,
    "matrix": heat_map,
}


def chart_file(question: Question, name: str) -> str:
    """A whole SVG document, with its own colours and a heading."""
    context = {"chart": CHARTS[name](result_of(question)), "heading": _wrapped(str(question), 58, 2)}
    return render_to_string("surveys/chart_file.jinja", context)


def _tone(answer: str, top: Sequence[str], plurality: Sequence[str]) -> str:
    return "top" if answer in top else "popular" if answer in plurality else "plain"


def _laid_out(title: str, bars: list[Bar], tally: Tally) -> Bars:
    longest = max((bar.people for bar in bars), default=1)
    placed, y = [], 0
    for bar in bars:
        lines = _wrapped(bar.label, LETTERS_IN_A_LINE, 3)
        if bar.notes and _width(" · ".join([lines[-1], *bar.notes])) > LETTERS_IN_A_LINE + 4:
            lines.append("")  # the notes follow the last line
        placed.append(replace(bar, y=y, lines=lines, share=bar.people / longest))
        y += len(lines) * LINE + BAR_ROOM
    others, dont_know = sum(tally.counts.values()) - sum(bar.people for bar in bars), tally.dont_know
    rest = [
        (others, ngettext("%(count)d gave another answer", "%(count)d gave other answers", others)),
        (dont_know, ngettext("%(count)d did not know", "%(count)d did not know", dont_know)),
    ]
    footnote = " · ".join(text % {"count": count} for count, text in rest if count)
    return Bars(title, placed, footnote, y + LINE * bool(footnote))


def _width(text: str) -> int:
    """In average letters."""
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)


def _wrapped(text: str, room: int, lines: int) -> list[str]:
    letters = max(room * len(text) // max(_width(text), 1), 4)
    found = textwrap.wrap(text, letters) or [""]
    if len(found) <= lines:
        return found
    return [*found[: lines - 1], f"{' '.join(found[lines - 1 :])[: letters - 1].rstrip()}…"]
