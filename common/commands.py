"""The base of the project's management commands."""

from collections.abc import Iterable
from typing import Any, TypeVar

import orjson
from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from common.errors import RefusalError

T = TypeVar("T")


class Command(BaseCommand):
    """Ends with one line on standard error, and no traceback, when input is refused."""

    # System checks import every view, which would double the start-up time.
    requires_system_checks: list[str] = []

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except RefusalError as error:
            raise CommandError(error) from error
        except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
            raise CommandError(f"{error.filename}: {error.strerror}") from error

    def write_json_lines(self, rows: Iterable[object]) -> None:
        for row in rows:
            self.stdout.write(orjson.dumps(row).decode())

    def progress(self, items: Iterable[T], label: str) -> Iterable[T]:
        """Show a bar on standard error once the loop has run for two seconds."""
        return tqdm(items, desc=label, delay=2, mininterval=1, leave=False)
