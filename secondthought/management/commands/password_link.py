from argparse import ArgumentParser
from typing import Any

from accounts.actions import two_factor
from accounts.actions.passwords import password_link
from common import commands
from discussions.access import get_member


class Command(commands.Command):
    help = "Print a link with which a member chooses a new password. It is the way back in for a locked-out admin."
    needs_database = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")
        parser.add_argument("--drop-two-factor", action="store_true", help="also turn off their two-factor sign-in")

    def handle(self, *args: Any, username: str, drop_two_factor: bool, **options: Any) -> None:
        member = get_member(username)
        if drop_two_factor:
            two_factor.turn_off(member)
        self.stdout.write(password_link(member))
