from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from common import commands
from discussions.models import Thread
from scoring.actions.auditing import differences, rebuild
from scoring.queries.evidence import in_batches, sizes


class Command(commands.Command):
    help = "Recount from the vote history, and fail where the stored tallies differ. Safe while the site is live."
    needs_database = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--repair", action="store_true", help="replace what differs with the recount")

    def handle(self, *args: Any, repair: bool, **options: Any) -> None:
        threads, wrong = sizes(Thread.objects.order_by("pk")), 0
        for batch in self.progress(in_batches(threads), "Recounting"):
            found = differences(batch)
            for difference in found:
                self.stdout.write(str(difference))
            if found and repair:
                rebuild(batch)
            wrong += len(found)
        if wrong and not repair:
            raise CommandError(f"{wrong:,} stored figures differ from the history. Mend them with --repair.")
        self.stdout.write(
            f"Repaired {wrong:,} figures." if wrong else f"The tallies of {len(threads):,} threads are right."
        )
