from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings

from common import commands
from secondthought.backups.actions import restore


class Command(commands.Command):
    help = "Load a backup into a site that has no data, on either database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        manifest = restore(file, lambda tables: self.progress(tables, "Loading tables"))
        self.stdout.write(f"Restored {sum(manifest.rows.values()):,} rows, as they were at {manifest.made_at}.")
        consequence = "or everyone is signed out, and links in mail already sent stop working."
        if manifest.secret is None and settings.SECRET_IS_GENERATED:
            self.stderr.write(f"Set SECONDTHOUGHT_SECRET_KEY as it was on the old site, {consequence}")
        elif manifest.secret not in (None, settings.SECRET_KEY) and not settings.SECRET_IS_GENERATED:
            self.stderr.write(f"Set SECONDTHOUGHT_SECRET_KEY to the one in the backup's manifest.json, {consequence}")
