from argparse import ArgumentParser
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import Any

from common import commands
from common.tables import csv_text, read_table
from surveys.grouping import GROUPINGS, group
from surveys.response_file import usual_titles


class Command(commands.Command):
    help = "Print each row of a table of answers with the group that it falls in, as CSV. Needs no database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a CSV or xlsx file with the columns question and answer")
        parser.add_argument(
            "--grouping", choices=GROUPINGS, default="equivalent", help="what makes one answer (default: equivalent)"
        )

    def handle(self, *args: Any, file: Path, grouping: str, **options: Any) -> None:
        table = read_table(file, required=["question", "answer"])
        self.warn(table.warnings)
        titles = usual_titles(table.column("question"))
        rows = list(zip(table.column("question"), table.column("answer"), strict=True))
        answers = defaultdict(list)
        for question, answer in rows:
            answers[titles[question]].append(answer)

        warn_once = cache(self.stderr.write)
        labels = {
            question: group(texts, grouping, warn_once)
            for question, texts in self.progress(answers.items(), "Grouping questions")
        }
        grouped = [(question, answer, labels[titles[question]][answer]) for question, answer in rows]
        self.stdout.write(csv_text([("question", "answer", "group"), *grouped]))
