from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from common import commands
from common.tables import one_line
from scoring.activity_file import ActivityFile, read_activity
from scoring.entropy.guarded import guarded
from scoring.entropy.plain import Scores, plain
from scoring.entropy.ranking import ranking


class Command(commands.Command):
    help = "Score each account in a table of activity, and print the weights. Needs no database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", type=Path, help="CSV or xlsx: a column account, and counts named given_… and received_…"
        )
        parser.add_argument("--plain", action="store_true", help="the published formula, with no guards against spam")
        parser.add_argument(
            "--json", action="store_true", help="print a line for each account; the weights go to standard error"
        )

    def handle(self, *args: Any, file: Path, json: bool, **options: Any) -> None:
        activity = read_activity(file)
        counts, given, received = activity.counts[:, None, :], activity.on_side("given"), activity.on_side("received")
        result = plain(counts) if options["plain"] else guarded(counts, given, received)
        self.warn(activity.warnings)
        if not options["plain"] and not (given.any() and received.any()):
            self.stderr.write("Name columns given_… and received_…, so that giving counts only where it is answered.")

        weights = "\n".join(_weight_lines(activity, result))
        if json:
            self.stderr.write(weights, style_func=str)
            self.write_json_lines(_records(activity, result))
        else:
            self.stdout.write(f"{weights}\n\n  Rank     Score  × average  Account")
            for record in _records(activity, result):
                self.stdout.write(one_line("{rank:>6}  {score:8.6f}  {multiple:9.2f}  {account}".format(**record)))


def _weight_lines(activity: ActivityFile, result: Scores) -> Iterator[str]:
    yield "Weight    Gain  Column"
    for column, weight, gain in zip(activity.columns, result.weights[0], result.gains[0], strict=True):
        yield f"{weight:6.1%}  {gain:6.4f}  {one_line(column)}"


def _records(activity: ActivityFile, result: Scores) -> Iterator[dict[str, Any]]:
    """The highest score first."""
    order, ranks, _percentiles = ranking(result.scores)
    for row, rank, score in zip(order.tolist(), ranks[order].tolist(), result.scores[order].tolist(), strict=True):
        yield {"account": activity.accounts[row], "score": score, "rank": rank, "multiple": score * len(order)}
