from argparse import ArgumentParser
from typing import Any

from common import commands
from discussions.access import get_member
from secondthought.personal_data.actions import delete_member


class Command(commands.Command):
    help = "Delete an account for someone who cannot sign in to do it. This cannot be undone."
    needs_database = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")
        parser.add_argument("--erase", action="store_true", help="delete their posts and votes too")

    def handle(self, *args: Any, username: str, erase: bool, **options: Any) -> None:
        delete_member(get_member(username), erase)
        self.stdout.write(f"Deleted {username}.")
