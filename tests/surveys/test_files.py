import csv
import io

import pytest

from common.tables import read_table
from surveys.actions.surveys import Settings, update_survey
from surveys.models import Survey

FORMS = """Timestamp,Name,What is 2*3*4?,What will others answer?
2026-01-05 10:00:00,Ann,24,"9; 234"
2026-01-05 10:00:05,Bob,9,
2026-01-05 10:00:09,Cy,I don't know,9
"""


def upload(content, name="Week 3.csv"):
    file = io.BytesIO(content.encode() if isinstance(content, str) else content)
    file.name = name
    return {"file": file}


def test_a_preview_saves_nothing_and_an_import_reveals_nothing(api, ann):
    preview = api(ann).post("/api/v1/surveys/import/preview/", upload(FORMS), format="multipart").json()
    assert (preview["skip_columns"], Survey.objects.count()) == (2, 0)
    survey = api(ann).post("/api/v1/surveys/import/", upload(FORMS), format="multipart").json()
    [question] = survey["questions"]
    assert (survey["title"], survey["state"]) == ("Week 3", "closed")
    assert question["prompt_html"] == "<p>What is 2*3*4?</p>\n"
    responses = api(ann).get(f"/api/v1/questions/{question['id']}/responses/").json()["results"]
    typed = [{"answer": each["answer"], "predictions": each["predictions"]} for each in responses]
    assert typed == preview["questions"][0]["first_responses"]
    assert [each["answer"] for each in typed] == ["24", "9", None]


@pytest.mark.parametrize(
    ("content", "cause"),
    [("question,answer,prediction\nq,1,2\n", "respondent"), (FORMS.replace("24", "x" * 2001), "the limit is 2,000")],
)
def test_a_bad_file_names_its_cause_and_leaves_nothing(visit, ann, content, cause):
    page = visit(ann).post("/surveys/import/", {**upload(content), "import": ""}, headers={"HX-Request": "true"})
    assert cause in page.text
    assert not Survey.objects.exists()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("a,predict\n" + "1\n" * 10_001, "more than 10,000 responses"),
        ("a,predict," * 20 + "\n" + "1\n" * 5_001, "more than 100,000 responses"),
        ("a,predict," * 201 + "\n1\n", "more than 200 questions"),
        ("*" * 2_501 + ",predict\n1\n", "the limit is 5,000"),
        ("a,predict\n" + "".join(f"{number:02000}\n" for number in range(501)), "more than 1,000,000 characters"),
    ],
    ids=range(5),
)
def test_what_is_too_large_to_import_is_refused_in_the_preview(visit, ann, content, cause):
    assert cause in visit(ann).post("/surveys/import/", upload(content)).text


@pytest.mark.parametrize("name", ["responses.csv", "survey.xlsx"])
def test_an_export_imports_to_the_same_results(api, ann, make_survey, answer, name):
    survey = make_survey("Same?", "Same?", is_paced=False)
    for question in survey.questions.all():
        answer(question, "=1+1", "a, b; c", people=5)
        answer(question, "a, b; c", "=1+1", "-3", people=3 + question.position)
        answer(question, "1/2", "é")
        answer(question, None)
    client = api(ann)
    exported = client.get(f"/api/v1/surveys/{survey.pk}/export/{name}").content
    copy = client.post("/api/v1/surveys/import/", upload(exported, name), format="multipart").json()
    original, imported = (
        [each["result"] for each in client.get(f"/api/v1/surveys/{pk}/results/").json()["results"]]
        for pk in (survey.pk, copy["id"])
    )
    assert imported == original


def test_downloads_are_safe_in_excel(visit, ann, question, answer):
    answer(question, "=cmd()", "-3", "café")
    address = f"/surveys/{question.survey_id}/export/"
    content = visit(ann).get(f"{address}responses.csv").content
    assert content.startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
    assert [(row["answer"], row["prediction"]) for row in rows] == [("'=cmd()", "-3"), ("'=cmd()", "café")]
    book = read_table(io.BytesIO(visit(ann).get(f"{address}survey.xlsx").content), required=["prediction"])
    assert book.column("answer") == ["=cmd()", "=cmd()"]


def test_the_results_file_is_in_rank_order(visit, ann, circle):
    content = visit(ann).get(f"/surveys/{circle.survey_id}/export/results.csv").content
    rows = [(row["rank"], row["answer"], row["right"]) for row in csv.DictReader(io.StringIO(content.decode()))]
    assert rows[:3] == [("1", "4", "1"), ("2", "2", "0"), ("3", "3", "0")]


def test_a_named_response_does_not_give_away_an_anonymous_one(visit, ann, bob, make_survey, answer):
    survey = make_survey("First?", "Second?", is_paced=False)
    first, second = survey.questions.all()
    answer(first, "secret", member=bob)
    update_survey(ann, survey.pk, Settings(requires_sign_in=True))
    answer(second, "open", member=bob)
    rows = csv.DictReader(io.StringIO(visit(ann).get(f"/surveys/{survey.pk}/export/responses.csv").text))
    assert [(row["respondent"], row["name"]) for row in rows] == [("1", ""), ("2", "bob")]
