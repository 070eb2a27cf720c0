from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from common import commands
from scoring.actions.importing import import_votes
from scoring.vote_file import parse_votes, read_lines


class Command(commands.Command):
    help = "Load vote events into the site as new members and posts, all or nothing."
    needs_database = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="vote events as JSON Lines, which may be gzipped")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        votes = parse_votes(self.progress(read_lines(file), "Reading events"))
        posts = import_votes(votes, self.progress)
        self.stdout.write(
            f"Imported {len(votes.milliseconds):,} events on {len(posts):,} posts from {len(votes.members):,} members."
        )
