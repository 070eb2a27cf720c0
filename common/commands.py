"""The base of the project's management commands."""

import os
import sys
from collections.abc import Iterable
from typing import Any, TypeVar

import orjson
from django.core.management.base import BaseCommand, CommandError
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from tqdm import tqdm

from common.errors import RefusalError

T = TypeVar("T")


def require_migrated_database() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise CommandError("The database is not set up for this version. Run `secondthought migrate` first.")


class Command(BaseCommand):
    """Ends with one line on standard error, and no traceback, when input is refused."""

    # System checks import every view, which would double the start-up time.
    requires_system_checks: list[str] = []
    needs_database = False

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            if self.needs_database:
                require_migrated_database()
            return super().execute(*args, **options)
        except RefusalError as error:
            raise CommandError(error) from error
        except BrokenPipeError:
            # The reader, such as `head`, has had enough. Python would complain again when it flushed at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(141)
        except OperationalError as error:
            raise CommandError(f"The database failed: {' '.join(str(error).split())}") from error
        except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
            raise CommandError(f"{error.filename}: {error.strerror}") from error

    def warn(self, warnings: Iterable[str]) -> None:
        for warning in warnings:
            self.stderr.write(warning)

    def write_json_lines(self, rows: Iterable[object]) -> None:
        for row in rows:
            self.stdout.write(orjson.dumps(row).decode())

    def progress(self, items: Iterable[T], label: str) -> Iterable[T]:
        """Show a bar on standard error once the loop has run for two seconds."""
        return tqdm(items, desc=label, delay=2, mininterval=1, leave=False)
