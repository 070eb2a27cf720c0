from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from common import commands
from scoring.informed.estimators import DEFAULT_ESTIMATOR, ESTIMATORS
from scoring.informed.lines import lines
from scoring.informed.recount import METHODS, recount
from scoring.vote_file import parse_votes, read_lines


class Command(commands.Command):
    help = "Score a file of vote events and print the final score and effect lines. Needs no database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="vote events as JSON Lines, which may be gzipped")
        parser.add_argument("--method", type=int, choices=METHODS, default=3, help="how to count (default: 3)")
        parser.add_argument("--estimator", choices=ESTIMATORS, default=DEFAULT_ESTIMATOR)

    def handle(self, *args: Any, file: Path, method: int, estimator: str, **options: Any) -> None:
        votes = parse_votes(self.progress(read_lines(file), "Reading events"))
        evidence = recount(votes.forest, votes.history, method)
        self.write_json_lines(self.progress(lines(evidence, ESTIMATORS[estimator](evidence)), "Writing lines"))
