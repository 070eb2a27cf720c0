import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from common.errors import InputError
from common.tables import xlsx_download
from surveys.hierarchy import Response
from surveys.response_file import read_responses
from surveys.response_file.cells import PredictionSplitter

TIDY = "question,respondent,answer,prediction\n"


def read(content, **options):
    return read_responses(io.BytesIO(content.encode() if isinstance(content, str) else content), "t", **options)


def export(leading, header="Circle,Also,Taxi,Also", trailing=""):
    rows = [header, '3,"3, 6",80,12', "4,3;6,12,80", "I don't know,,80,"]
    return "\n".join(f"{start}{row}{trailing}" for start, row in zip(leading, rows, strict=True))


@pytest.mark.parametrize(
    ("text", "answers", "predictions"),
    [
        ("3; 4, 5\n6;;3", [], ["3", "4", "5", "6"]),
        ("cat,dog, idk", [], ["cat", "dog"]),
        ("1,5; 2,5 km, 1,000,000", [], ["1,5", "2,5 km", "1,000,000"]),
        ("3,4,5", [], ["3", "4", "5"]),
        ("1/2,1/3", [], ["1/2", "1/3"]),
        ("10%,20%", [], ["10%", "20%"]),
        ("3,4", [], ["3,4"]),
        ("3,4", ["3"], ["3", "4"]),
        ("3,4", ["3.4", "3"], ["3,4"]),
        ("3,4", ["3,4", "3", "3", "4", "4"], ["3", "4"]),
        ("100,200", ["100", "200"], ["100", "200"]),
        ("1,000,2,000", ["1", "2"], ["1,000", "2,000"]),
        ("0,05", ["0", "5"], ["0,05"]),
        ("1,5,2,5", ["1.5", "2.5"], ["1,5", "2,5"]),
        ("Washington, DC, Paris", ["washington, dc"], ["Washington, DC", "Paris"]),
    ],
)
def test_splitting_predictions(text, answers, predictions):
    assert PredictionSplitter(answers).split(text) == predictions


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["1", "20", "300", "1,5", "0,25 km", "$4,000", "1/2", "5%", "a", "b c"]), unique=True))
def test_listed_predictions_come_back(predictions):
    for separator in (";", ", "):
        assert PredictionSplitter([]).split(separator.join(predictions)) == predictions


def test_a_tidy_table_has_a_row_for_each_prediction():
    contents = read("Title\n" + TIDY + "z,1,4,3\na,1,,\nz,2,Don’t know,3\nZ?,1,4,6;9\nz,1,4,3\n")
    assert [question.title for question in contents.questions] == ["z", "a"]
    assert contents.questions[0].responses == {"1": Response("4", ("3", "6;9")), "2": Response(None, ("3",))}
    assert (contents.skip_columns, contents.warnings) == (None, [])


@pytest.mark.parametrize(
    ("leading", "skipped", "warnings"),
    [
        (["", "", "", ""], 0, 0),
        (["Timestamp,Your name,", "x,ann,", "x,bo,", "x,cy,"], 2, 0),
        (["Zeitstempel,", *["01.02.2026 10:00:00,"] * 3], 1, 0),
        (["ID,Haus,Lehrer,", "3,rot,Ott,", "4,blau,Ott,", "5,rot,Ott,"], 3, 2),
    ],
)
def test_leading_columns_of_an_export_are_found(leading, skipped, warnings):
    contents = read(export(leading))
    assert (contents.skip_columns, len(contents.warnings)) == (skipped, warnings)
    assert [question.title for question in contents.questions] == ["Circle", "Taxi"]
    circle = contents.questions[0].responses
    assert circle == {"2": Response("3", ("3", "6")), "3": Response("4", ("3", "6")), "4": Response(None, ())}


def test_a_spare_last_column_is_left_out_with_a_warning():
    contents = read(export([""] * 4, trailing=",Remarks"))
    assert len(contents.questions) == 2
    assert "“Remarks” does not look like part of a question" in contents.warnings[0]


def test_columns_that_cannot_be_told_apart_need_the_option():
    content = "Year,Circle,Also\n3,3,4\n4,4,3\n"
    with pytest.raises(InputError, match="how many leading columns to skip"):
        read(content)
    assert read(content, skip_columns=1).questions[0].responses["2"] == Response("3", ("4",))
    with pytest.raises(InputError, match="Skipping 2 does not leave"):
        read(content, skip_columns=2)


def test_questions_with_one_title_stay_apart():
    contents = read(xlsx_download({"s": [["Answer", "Prediction"] * 2, [1, 2, 3, 4]]}))
    assert [(question.title, question.texts) for question in contents.questions] == [
        ("Answer", ["1", "2"]),
        ("Answer (column 3)", ["3", "4"]),
    ]


@pytest.mark.parametrize(
    ("clean", "total"),
    [(TIDY + "q,1,4,3\nq,2,3,\n", "Total,3,7,"), (export(["Name,", "a,", "b,", "c,"]), "\nSum:,7,,172,")],
)
def test_a_total_below_the_responses_is_left_out_with_a_warning(clean, total):
    contents = read(clean + total)
    assert contents.questions == read(clean).questions
    assert "looks like a total" in contents.warnings[0]


def test_full_width_letters_make_no_new_question_or_respondent_but_a_power_does():
    contents = read("ｑｕｅｓｔｉｏｎ" + TIDY[8:] + "Is 22,1,4,3\nＩｓ\u3000２２？,１,4,6\nIs 2²,1,4,\n")
    assert [question.title for question in contents.questions] == ["Is 22", "Is 2²"]
    assert contents.questions[0].responses == {"1": Response("4", ("3", "6"))}


def test_a_second_header_row_is_pointed_out():
    contents = read(export(["Timestamp,", "Start date,", *["2026-02-01 10:00,"] * 2]))
    assert "line 2: counted as a respondent, though it has no time" in contents.warnings[0]


def test_predictions_on_separate_lines_mark_their_column():
    assert read('a,b\n3,"4\n6"\n4,"3\n6"\n').questions[0].responses["2"] == Response("3", ("4", "6"))


def test_a_fraction_that_excel_saved_as_a_date_is_pointed_out():
    assert "“02-Jan” in “q”" in read(TIDY + "q,1,02-Jan,\n").warnings[0]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (TIDY, "no responses"),
        (TIDY + "q,1,3,\nq,1,4,\n", "line 3: respondent “1” answers “q” with “4” here and with “3” above"),
        (TIDY + "q,,3,\n", "line 2: the respondent is missing"),
        (TIDY + "".join(f"q,1,3,{number}\n" for number in range(101)), "line 102: .* more than 100 predictions"),
        ("a,predict\n1," + ";".join(map(str, range(101))), "line 2: .* more than 100 predictions"),
        ("a,predict\n" + f"1,{'2;' * 50}\n" * 4_000, "more than 200,000 predictions"),
        ("question,answer,prediction\nq,3,4\n", "no column “respondent”"),
        ("respondent,answer,prediction\n1,3,4\n1,3,6\n", "no column “question”"),
        ("a,b\nx,y\n", "needs the columns question"),
    ],
    ids=range(9),
)
def test_refusals_name_the_cause(content, message):
    with pytest.raises(InputError, match=message):
        read(content)
