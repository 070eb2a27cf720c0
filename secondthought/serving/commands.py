"""What `serve` and `run` share."""

import os
import sys
from argparse import ArgumentParser
from typing import Any, NoReturn

from django.core.management import CommandError

from common import commands


class ServingCommand(commands.Command):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices in (default: 127.0.0.1)")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--workers", type=int, default=min(os.cpu_count() or 1, 4), help="web processes")

    def execute(self, *args: Any, **options: Any) -> Any:
        if options["workers"] < 1:
            raise CommandError("--workers must be 1 or more")
        return super().execute(*args, **options)

    def become(self, module: str, *arguments: str) -> NoReturn:
        """Replace this process, which frees its memory and keeps its id for whoever will stop it."""
        self.stdout.flush()
        os.execv(sys.executable, [sys.executable, "-P", "-m", module, *arguments])
