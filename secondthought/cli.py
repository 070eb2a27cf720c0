"""The `secondthought` command, which is also `manage.py`."""

import os
import sys

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "secondthought.settings")
    # Results are UTF-8 whatever the locale, as the files that commands read are.
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    execute_from_command_line(sys.argv)
