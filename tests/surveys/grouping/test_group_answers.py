import pytest
from django.core.management import CommandError, call_command

from surveys.grouping import group


def test_the_label_is_the_most_common_spelling_in_any_order():
    texts = ["50%", "0.5", " 0.5", "half", "Oslo", "oslo"]
    labels = {"50%": "0.5", "0.5": "0.5", " 0.5": "0.5", "half": "0.5", "Oslo": "Oslo", "oslo": "Oslo"}
    assert group(texts, "equivalent") == group(texts[::-1], "equivalent") == labels


def test_none_only_trims_spaces():
    assert group([" a ", "a", "A"], "none") == {" a ": "a", "a": "a", "A": "A"}


def test_prints_the_rows_in_order_and_groups_each_question_apart(command, tmp_path):
    path = tmp_path / "answers.csv"
    path.write_text("Answer;Question\nsix;q1\nsix;q2\n6;q1\n;q1\n6;q1\n1,5;q2\nSix;Ｑ1\n")
    rows = ["question,answer,group", "q1,six,6", "q2,six,six", "q1,6,6", "q1,,", "q1,6,6", 'q2,"1,5","1,5"']
    rows.append("Ｑ1,Six,6")
    assert command("group_answers", path).splitlines() == rows


def test_warns_once_without_a_model(no_model, tmp_path, capsys):
    path = tmp_path / "answers.csv"
    path.write_text("question,answer\nq1,lemon\nq1,lemons\nq2,car\nq2,automobile\n")
    call_command("group_answers", str(path), "--grouping", "meaning")
    output, errors = capsys.readouterr()
    assert output.splitlines()[1:] == ["q1,lemon,lemon", "q1,lemons,lemon", "q2,car,car", "q2,automobile,automobile"]
    assert errors.count("spelling alone") == 1


def test_names_a_missing_column(command, tmp_path):
    path = tmp_path / "answers.csv"
    path.write_text("question,reply\nq1,4\n")
    with pytest.raises(CommandError, match="no column “answer”"):
        command("group_answers", path)
