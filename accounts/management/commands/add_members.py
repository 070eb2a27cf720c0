from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction

from accounts.actions.members import create_without_passwords
from accounts.actions.tokens import issue_tokens
from accounts.models import Member, username_key
from common import commands
from common.tables import Table, csv_text, quoted, read_table


class Command(commands.Command):
    help = "Create members from a table with a username column and, if you like, an email column. All or nothing."
    needs_database = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="CSV or xlsx")
        parser.add_argument("--tokens", action="store_true", help="print each new member's API token, as CSV")

    def handle(self, *args: Any, file: Path, tokens: bool, **options: Any) -> None:
        table = read_table(file, required=["username"])
        self.warn(table.warnings)
        with transaction.atomic():
            members = create_without_passwords(members_in(table))
            issued = issue_tokens(members, "add_members") if tokens else []
        if tokens:
            rows = zip((member.username for member in members), issued, strict=True)
            self.stdout.write(csv_text([("username", "token"), *rows]), ending="")
        else:
            self.stdout.write(f"Added {len(members):,} members.")


def members_in(table: Table) -> list[Member]:
    # As the sign-up form does, so that an accent saved as a separate mark still counts as part of its letter.
    names = [Member.normalize_username(name) for name in table.column("username")]
    emails = table.column("email") if table.has("email") else [""] * len(names)
    taken = dict.fromkeys(Member.objects.values_list("username_key", flat=True), "is already a member")
    for row, (name, email) in enumerate(zip(names, emails, strict=True)):
        for field, value in (("username", name), ("email", email)):
            try:
                Member._meta.get_field(field).clean(value, None)  # type: ignore[union-attr]
            except ValidationError as error:
                raise table.error(row, f"{field} {quoted(value)}: {error.messages[0]}") from None
        if clash := taken.get(username_key(name)):
            raise table.error(row, f"{quoted(name)} {clash}")
        taken[username_key(name)] = f"is also on line {table.line_numbers[row]}"
    return [Member(username=name, email=email.lower()) for name, email in zip(names, emails, strict=True)]
