from argparse import ArgumentParser
from typing import Any

from common import commands, sql
from common.site import current_site
from discussions.models import Thread
from scoring.informed.estimators import ESTIMATORS
from scoring.informed.lines import lines
from scoring.queries.evidence import in_batches, load_forest, of_threads, sizes, stored_evidence


class Command(commands.Command):
    help = "Print the site's score and effect lines, worked out from the stored tallies."
    needs_database = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--estimator", choices=ESTIMATORS, help="default: the site's")

    def handle(self, *args: Any, estimator: str | None, **options: Any) -> None:
        site = current_site()
        for batch in self.progress(in_batches(sizes(Thread.objects.order_by("pk"))), "Scoring"):
            with sql.snapshot():
                scope = of_threads(batch)
                forest, _withdrawn = load_forest(scope)
                evidence = stored_evidence(scope, forest, site.counting_method)
            self.write_json_lines(lines(evidence, ESTIMATORS[estimator or site.estimator](evidence)))
