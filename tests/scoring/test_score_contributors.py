import json

import pytest
from django.core.management import CommandError, call_command

from common.tables import xlsx_download

TABLE = "account,given_posts,received_upvotes\nann,3,9\nbob,1,2\nspam,90,\n"


@pytest.fixture
def score(tmp_path, command):
    def run(content, *options):
        path = tmp_path / "activity"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return command("score_contributors", path, *options)

    return run


def test_it_prints_the_weights_and_the_ranking(score):
    lines = score(TABLE).splitlines()
    assert [line.split()[-1] for line in lines[1:3]] == ["given_posts", "received_upvotes"]
    assert [line.split()[-1] for line in lines[-3:]] == ["ann", "bob", "spam"]
    assert score(TABLE, "--plain").splitlines()[-3].endswith("spam")


def test_with_json_the_weights_go_to_standard_error(tmp_path, capsys):
    (tmp_path / "a.csv").write_text(TABLE)
    call_command("score_contributors", tmp_path / "a.csv", "--json")
    output, errors = capsys.readouterr()
    assert sum(json.loads(line)["score"] for line in output.splitlines()) == pytest.approx(1)
    assert "given_posts" in errors


@pytest.mark.parametrize(
    "saved",
    [
        "Activity in May;;\n\nAccount;Given posts;RECEIVED-UPVOTES\nann;3,0;9\nbob;1;2\n;;\nspam;90;0\n",
        TABLE + "Total,94,11\nAverage,31.3,3.7\nSource: our own logs\n",
        "account,given_posts,Remarks,received_upvotes\nann,3,checked,9\nbob,1,,2\nspam,90,,\n",
        xlsx_download({"May": [line.split(",") for line in TABLE.splitlines()]}),
    ],
    ids=["untidy", "total and footnote", "remarks", "xlsx"],
)
def test_a_file_as_people_save_it_scores_the_same(score, saved):
    assert score(saved, "--json") == score(TABLE, "--json")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (TABLE + "ann,1,1\n", "line 5: “ann” is also on line 2"),
        (TABLE + "cy,-1,1\n", "line 5: “-1” in column “given_posts” is not a count"),
        (TABLE + "cy,many,1\n", "line 5: “many” in column “given_posts” is not a number"),
        (TABLE + ",1,1\n", "line 5: the account has no name"),
        ("account\nann\n", "has no counts"),
        ("account,given_posts\n", "no accounts"),
        ("account,given_a,Given A\nann,1,2\n", "2 columns named"),
        ("name,given_posts\nann,1\n", "no column “account”"),
    ],
)
def test_a_refusal_names_the_cause(score, content, cause):
    with pytest.raises(CommandError, match=cause):
        score(content)
