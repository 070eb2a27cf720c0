import csv
import io

import pytest
from django.core.management import CommandError
from rest_framework.test import APIClient

from accounts.models import ApiToken, Member


@pytest.fixture
def add(db, command, tmp_path):
    def run(text, *options):
        (tmp_path / "members.csv").write_text(text, encoding="utf-8")
        return command("add_members", tmp_path / "members.csv", *options)

    return run


def test_printed_tokens_work_and_are_stored_hashed(add):
    rows = list(csv.DictReader(io.StringIO(add("Username;Email\nu0;\nE\u0301mile;e@example.org\n", "--tokens"))))
    client = APIClient(headers={"Authorization": f"Bearer {rows[1]['token']}"})
    assert [row["username"] for row in rows] == ["u0", "Émile"]
    assert client.post("/api/v1/posts/", {"title": "Hello"}).json()["author"] == "Émile"
    assert rows[1]["token"] not in str(list(ApiToken.objects.values()))


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("fine\nx", "line 3: username “x”"),
        ("fine\nno/slash", "line 3: username “no/slash”"),
        ("Émile\némile", "line 3: “émile” is also on line 2"),
        ("fine\nANN", "line 3: “ANN” is already a member"),
    ],
)
def test_one_bad_row_adds_nobody(add, ann, rows, message):
    with pytest.raises(CommandError, match=message):
        add(f"username\n{rows}\n")
    assert Member.objects.count() == 1
