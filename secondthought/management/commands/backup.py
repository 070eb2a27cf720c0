from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from common import commands
from secondthought.backups.actions import back_up


class Command(commands.Command):
    help = "Write the whole site to one private file. Safe while the site is live."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="an earlier backup of this name is replaced")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            manifest = back_up(file, lambda tables: self.progress(tables, "Saving tables"))
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}") from error
        self.stdout.write(f"Saved {sum(manifest.rows.values()):,} rows to {file}.")
