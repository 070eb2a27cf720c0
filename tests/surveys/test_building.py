import io

import pytest
from PIL import Image

from surveys import limits
from surveys.models import Question, Survey


def test_build_reorder_and_delete(api, ann):
    client = api(ann)
    survey = client.post("/api/v1/surveys/", {"title": " Week  1 "}).json()
    address = f"/api/v1/surveys/{survey['id']}/"
    first = client.post(f"{address}questions/", {"prompt": "**Why?** <script>"}).json()
    second = client.post(f"{address}puzzles/", {"puzzle": "monty-hall"}).json()
    third = client.post(f"{address}questions/", {"prompt": "How?"}).json()
    assert (survey["title"], survey["state"], second["right_answer"]) == ("Week 1", "draft", "2/3")
    assert first["prompt_html"] == "<p><strong>Why?</strong> &lt;script&gt;</p>\n"

    client.put(f"/api/v1/questions/{third['id']}/position/", {"position": 1})
    client.delete(f"/api/v1/questions/{first['id']}/")
    order = [(each["id"], each["position"]) for each in client.get(address).json()["questions"]]
    assert order == [(third["id"], 1), (second["id"], 2)]


def test_a_copy_has_the_questions_and_pictures_and_nothing_of_the_class(api, bob, question, answer, picture_file):
    question.survey.co_teachers.add(bob)
    client = api(bob)
    client.put(f"/api/v1/questions/{question.pk}/picture/", {"picture": picture_file()}, format="multipart")
    answer(question, "4")
    copy = client.post(f"/api/v1/surveys/{question.survey_id}/copy/").json()
    [copied] = copy["questions"]
    assert (copy["owner"], copy["state"], copy["co_teachers"], copied["response_count"]) == ("bob", "draft", [], 0)
    assert copy["code"] != question.survey.code
    client.delete(f"/api/v1/questions/{question.pk}/")
    assert client.get(f"/api/v1/questions/{copied['id']}/picture/")["Content-Type"] == "image/webp"


def test_a_picture_is_drawn_afresh(api, ann, question, picture_file):
    exif = Image.Exif()
    exif[0x0112], exif[0x010E] = 6, "at my home"
    file = picture_file((3200, 800), "JPEG", tail=b"<script>alert(1)</script>", exif=exif)
    address = f"/api/v1/questions/{question.pk}/picture/"
    api(ann).put(address, {"picture": file}, format="multipart")
    served = api(ann).get(address, headers={"Accept": "image/webp"}).content
    assert Image.open(io.BytesIO(served)).size == (400, 1600)
    assert b"script" not in served
    assert b"home" not in served


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b'<svg xmlns="http://www.w3.org/2000/svg" onload="alert(1)"/>', "not a PNG"),
        (lambda data: data[:60], "damaged"),
        (lambda data: data + bytes(10 * 2**20), "larger than 10 MB"),
    ],
)
def test_a_bad_picture_is_refused_and_the_text_is_kept(visit, ann, question, picture_file, spoil, cause):
    file = io.BytesIO(spoil(picture_file().read()))
    file.name = "picture.png"
    page = visit(ann).post(f"/surveys/{question.survey_id}/questions/new/", {"prompt": "What is it?", "picture": file})
    assert cause in page.text
    assert "What is it?" in page.text
    assert Question.objects.count() == 1


def test_a_picture_of_too_many_pixels_is_refused(api, ann, question):
    file = io.BytesIO()
    Image.new("1", (8000, 8000)).save(file, "PNG")
    file.seek(0)
    refusal = api(ann).put(f"/api/v1/questions/{question.pk}/picture/", {"picture": file}, format="multipart")
    assert "50 megapixels" in refusal.json()["error"]["message"]


def test_the_number_of_questions_is_limited(api, ann, question, monkeypatch):
    monkeypatch.setattr(limits, "MAX_QUESTIONS", 1)
    assert api(ann).post(f"/api/v1/surveys/{question.survey_id}/questions/", {"prompt": "More?"}).status_code == 400


def test_co_teachers_are_named_and_may_leave(api, ann, bob, question):
    address = f"/api/v1/surveys/{question.survey_id}/"
    assert "no member called" in api(ann).put(f"{address}co-teachers/nobody/").json()["error"]["message"]
    assert api(ann).put(f"{address}co-teachers/BOB/").json()["co_teachers"] == ["bob"]
    assert len(api(bob).get("/api/v1/surveys/").json()["results"]) == 1
    assert api(bob).delete(f"{address}co-teachers/bob/").status_code == 204
    assert api(bob).get(address).status_code == 404


@pytest.mark.parametrize(
    ("address", "queries"),
    [("/surveys/", 5), ("/surveys/{}/", 6), ("/api/v1/surveys/", 3), ("/api/v1/surveys/{}/", 6)],
)
def test_lists_take_a_fixed_number_of_queries(visit, ann, make_survey, django_assert_max_num_queries, address, queries):
    for _ in range(8):
        make_survey(*"ABCDEFGH")
    client, address = visit(ann), address.format(Survey.objects.last().pk)
    client.get(address)
    with django_assert_max_num_queries(queries):
        assert client.get(address).status_code == 200
