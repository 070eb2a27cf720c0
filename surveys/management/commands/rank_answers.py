from argparse import ArgumentParser
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

from common import commands
from common.errors import InputError
from common.tables import one_line
from surveys.explanation import VERDICTS, explain
from surveys.grouping import GROUPINGS, group
from surveys.hierarchy import Hierarchy, Response
from surveys.hierarchy.counts import DEFAULT_MIN_SHARE
from surveys.hierarchy.ranking import ALGORITHMS, rank
from surveys.response_file import Question, read_responses


class Command(commands.Command):
    help = "Rank each question's answers into a thinking hierarchy. Needs no database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file",
            type=Path,
            help="CSV or xlsx: columns question,respondent,answer,prediction, or a survey tool's export",
        )
        parser.add_argument(
            "--algorithm", choices=ALGORITHMS, default="default", help="the variant lets answers share a tier"
        )
        parser.add_argument(
            "--grouping",
            choices=GROUPINGS,
            default="equivalent",
            help="which texts count as one answer (default: equivalent)",
        )
        parser.add_argument(
            "--min-share",
            type=float,
            default=DEFAULT_MIN_SHARE,
            metavar="X",
            help="rank only answers that more than this share of respondents gave (default: %(default)s)",
        )
        parser.add_argument(
            "--skip-columns", type=int, metavar="N", help="how many columns come before an export's first question"
        )
        parser.add_argument("--json", action="store_true", help="print a line of JSON for each question")

    def handle(self, *args: Any, file: Path, min_share: float, json: bool, **options: Any) -> None:
        if not 0 <= min_share < 1:
            raise InputError(f"--min-share is {min_share:g}, but must be from 0 to below 1. For 3%, give 0.03.")
        contents = read_responses(file, skip_columns=options["skip_columns"])
        self.warn(contents.warnings)
        warn_once = cache(self.stderr.write)
        for question in self.progress(contents.questions, "Ranking"):
            responses = _grouped(question, options["grouping"], warn_once)
            hierarchy = rank(responses, options["algorithm"], min_share=min_share)
            if json:
                self.write_json_lines([_record(question.title, hierarchy)])
            else:
                self.stdout.write("\n".join(map(one_line, _report(question.title, hierarchy))) + "\n\n")


def _grouped(question: Question, grouping: str, warn: Callable[[str], object]) -> Iterator[Response]:
    labels = group(question.texts, grouping, warn)
    for answer, predictions in question.responses.values():
        yield Response(answer and labels[answer], [labels[text] for text in predictions])


def _record(title: str, hierarchy: Hierarchy) -> dict[str, object]:
    return {
        "question": title,
        "tiers": hierarchy.tiers,
        "supporters": hierarchy.supporters,
        "plurality": next(iter(hierarchy.plurality), None),
        "lack_of_fit": hierarchy.lack_of_fit,
        "optimal": hierarchy.optimal,
        "top": hierarchy.top,
        "most_given": hierarchy.plurality,
        "surprisingly_popular": hierarchy.surprisingly_popular,
        "verdict": hierarchy.verdict,
        "explanation": explain(hierarchy),
        "top_shares": hierarchy.top_shares,
        "respondents": hierarchy.respondents,
        "dont_know": hierarchy.dont_know,
        "rare": hierarchy.rare,
        "matrix": hierarchy.matrix,
    }


def _report(title: str, hierarchy: Hierarchy) -> Iterator[str]:
    yield f"{title} (respondents: {hierarchy.respondents}, don't know: {hierarchy.dont_know})"
    yield f"  {VERDICTS[hierarchy.verdict]} {explain(hierarchy)}"
    if hierarchy.shortfall:
        yield f"  Answers: {_counted({**hierarchy.supporters, **hierarchy.rare}.items()) or 'none'}"
        return
    yield "  Rank  Supporters  On top  Answer"
    for answer, supporters in hierarchy.supporters.items():
        yield f"  {hierarchy.rank_of(answer):>4}  {supporters:>10}  {hierarchy.top_shares[answer]:>6.0%}  {answer}"
    if hierarchy.rare:
        yield f"  Too rare to rank: {_counted(hierarchy.rare.items())}"
    yield f"  Most given: {'; '.join(hierarchy.plurality)}"
    yield f"  Surprisingly popular: {hierarchy.surprisingly_popular}"
    yield f"  Lack of fit: {hierarchy.lack_of_fit:.3f}"
    if not hierarchy.optimal:
        yield "  This is the best ranking found. There are too many answers to prove that none is better."


def _counted(answers: Iterable[tuple[str, int]]) -> str:
    return "; ".join(f"{answer} ({supporters})" for answer, supporters in answers)
