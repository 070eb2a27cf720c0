import json

import pytest
from django.core.management import CommandError, call_command


@pytest.fixture
def run(tmp_path, capsys):
    def run(*options, rows=("3,3",) * 20 + ("4,3",) * 6 + ("four,Three",) * 3 + ("7,", ",")):
        path = tmp_path / "responses.csv"
        lines = (f"circle,{person},{row}" for person, row in enumerate(rows))
        path.write_text("\n".join(["question,respondent,answer,prediction", *lines]))
        call_command("rank_answers", path, *options)
        return capsys.readouterr().out

    return run


def test_json_groups_answers_and_predictions_together(run):
    result = json.loads(run("--json"))
    expected = {
        "question": "circle",
        "tiers": [["4"], ["3"]],
        "supporters": {"4": 9, "3": 20},
        "plurality": "3",
        "lack_of_fit": 0,
        "optimal": True,
        "verdict": "clearly_overrules",
        "rare": {"7": 1},
        "matrix": [[0, 9], [0, 20]],
    }
    assert {key: result[key] for key in expected} == expected


def test_options_change_what_is_ranked(run):
    assert json.loads(run("--json", "--grouping", "none"))["supporters"] == {"4": 6, "3": 20, "four": 3}
    assert json.loads(run("--json", "--min-share", "0.5"))["tiers"] == [["3"]]
    rows = ["a,b"] * 5 + ["b,a"] * 5 + ["a,a", "b,b"] * 5
    assert json.loads(run("--json", "--algorithm", "variant", rows=rows))["tiers"] == [["a", "b"]]


def test_the_table_gives_the_verdict_and_hides_no_answer(run):
    lines = [" ".join(line.split()) for line in run().splitlines()]
    assert lines[0] == "circle (respondents: 31, don't know: 1)"
    assert lines[1].startswith("The hierarchy clearly overrules the majority. “4” is on top because 9 of its 9")
    assert lines[3:6] == ["1 9 100% 4", "2 20 0% 3", "Too rare to rank: 7 (1)"]


def test_too_little_to_rank_still_has_tiers_in_json(run):
    rows = ["a,b", "a,b", "b,", "b,"]
    assert "Too little to rank. Fewer than 8 people" in run(rows=rows)
    assert json.loads(run("--json", rows=rows))["tiers"] == [["a"], ["b"]]


def test_an_answer_cannot_control_the_terminal(run):
    assert "\x1b" not in run(rows=["\x1b[2J,"])


def test_a_percentage_is_no_share(run):
    with pytest.raises(CommandError, match=r"give 0\.03"):
        run("--min-share", "3")
