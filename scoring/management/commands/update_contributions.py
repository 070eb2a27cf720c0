from argparse import ArgumentParser
from datetime import UTC, date, datetime, time
from typing import Any

from django.utils import timezone

from common import commands
from common.errors import InputError
from scoring.actions.contributions import score_members
from scoring.queries.contributions import ranked

SHOWN = 20
EARLIEST = date(1970, 1, 1)


class Command(commands.Command):
    help = "Score the site's members now, or as of a past day, and print the weights and the first twenty."
    needs_database = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--as-of", type=date.fromisoformat, metavar="YYYY-MM-DD", help="the last day to count (UTC)"
        )

    def handle(self, *args: Any, as_of: date | None, **options: Any) -> None:
        now = timezone.now()
        if as_of and not EARLIEST <= as_of <= now.date():
            raise InputError(f"--as-of is {as_of}, but must be from {EARLIEST} to today.")
        run = score_members(min(now, datetime.combine(as_of or now.date(), time.max, UTC)))
        self.stdout.write(
            f"Scored {run.members:,} members on the {run.days} days up to {run.as_of:%Y-%m-%d %H:%M} UTC."
        )
        if run.members:
            self.stdout.write("\nWeight  Data point")
            for point, weight in run.overall_weights:
                self.stdout.write(f"{weight:6.1%}  {point.label}")
            self.stdout.write("\n  Rank  × average  Member")
            for row in ranked(run)[:SHOWN]:
                self.stdout.write(f"{row.rank:>6}  {row.multiple:9.2f}  {row.member.username}")
