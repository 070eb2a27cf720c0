from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from common import commands
from common.errors import InputError
from scoring.actions.importing import import_votes
from scoring.vote_file import parse_votes, read_lines

LIKELY_SECONDS = range(10**9, 5 * 10**9)  # the years 2001 to 2128


class Command(commands.Command):
    help = "Load vote events into the site as new members and posts, all or nothing."
    needs_database = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="vote events as JSON Lines, which may be gzipped")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        votes = parse_votes(self.progress(read_lines(file), "Reading events"))
        if len(votes.milliseconds) and int(votes.milliseconds.min()) in LIKELY_SECONDS:
            raise InputError("vote_event_time looks like seconds, and would date the votes 1970. Give milliseconds.")
        posts = import_votes(votes, self.progress)
        self.stdout.write(
            f"Imported {len(votes.milliseconds):,} events on {len(posts):,} posts from {len(votes.members):,} members."
        )
