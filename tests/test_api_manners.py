"""The slips that a new API client makes."""

import pytest

from discussions.models import Post


def test_a_post_to_an_address_without_its_slash_is_not_lost(visit, ann):
    response = visit(ann).post("/api/v1/posts", {"title": "No slash"}, content_type="application/json", follow=True)
    assert (response.status_code, Post.objects.get().title) == (201, "No slash")


def test_a_call_answers_in_json_whatever_the_client_accepts(api):
    assert api().get("/api/v1/posts/", headers={"Accept": "text/csv"}).json() == {"results": [], "next": None}


@pytest.mark.parametrize(
    ("path", "sent", "wanted"),
    [("posts", "multipart", "application/json"), ("surveys/import", "json", "multipart/form-data")],
)
def test_a_body_of_the_wrong_type_is_told_the_right_one(api, ann, path, sent, wanted):
    response = api(ann).post(f"/api/v1/{path}/", {"title": "x"}, format=sent)
    assert response.status_code == 415
    assert f"Content-Type: {wanted}" in response.json()["error"]["message"]


def test_a_body_that_is_no_object_is_refused_in_plain_words(api, ann):
    assert api(ann).post("/api/v1/posts/", [1]).json()["error"]["message"].startswith("Invalid data")
