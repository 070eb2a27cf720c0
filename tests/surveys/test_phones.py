from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace

import pytest
from django.db import connection

from common.errors import ConflictError
from surveys import limits
from surveys.access import Student, new_token
from surveys.actions.questions import Content, update_question
from surveys.actions.responses import respond
from surveys.actions.running import set_stage
from surveys.models import Response


@pytest.fixture
def send(question):
    def post(client, answer, *predictions, **fields):
        client.get(f"/join/{question.survey.key}/")
        form = {"question": question.pk, "answer": answer, "prediction": predictions, **fields}
        return client.post(f"/join/{question.survey.key}/answer/", form)

    return post


def stored():
    return list(Response.objects.order_by("pk").values_list("answer", "predictions"))


def test_a_guest_who_returns_changes_their_response_even_after_signing_in(visit, send, bob):
    guest = visit()
    send(guest, "3", "6", "", "6")
    assert stored() == [("3", ["6"])]
    send(guest, "left over", "3", dont_know="1")
    assert stored() == [("", ["3"])]
    guest.force_login(bob)
    send(guest, "4")
    send(visit(), "9")
    assert stored() == [("4", []), ("9", [])]


def test_a_member_has_one_response_on_all_devices(visit, send, bob):
    send(visit(bob), "3")
    send(visit(bob), "4")
    assert stored() == [("4", [])]


@pytest.mark.parametrize(("requires_sign_in", "name"), [(True, "bob"), (False, "")])
def test_teachers_see_names_only_where_students_were_told(api, ann, bob, make_survey, answer, requires_sign_in, name):
    question = make_survey(requires_sign_in=requires_sign_in).questions.get()
    answer(question, "4", member=bob)
    api(ann).patch(f"/api/v1/surveys/{question.survey_id}/", {"requires_sign_in": True})
    assert api(ann).get(f"/api/v1/questions/{question.pk}/responses/").json()["results"][0]["name"] == name


@pytest.mark.parametrize(
    ("answer", "predictions", "cause"),
    [
        (" ", ["kept"], "Your answer is empty"),
        ("a\x00b", ["kept"], "not text"),
        ("x" * 201, ["kept"], "the limit is 200"),
        ("4", ["kept", *"abcdefghij"], "up to 10 predictions"),
    ],
)
def test_a_refused_response_comes_back_as_typed(visit, send, answer, predictions, cause):
    page = send(visit(), answer, *predictions).text
    assert cause in page
    assert 'value="kept"' in page
    assert stored() == []


def test_a_closed_question_takes_no_change(visit, send, ann, question):
    guest = visit()
    send(guest, "3")
    set_stage(ann, question.pk, "closed")
    assert send(guest, "4").status_code == 409
    assert stored() == [("3", [])]


def test_a_guest_by_api_sees_each_step_only_when_it_is_revealed(api, ann, question, answer):
    update_question(ann, question.pk, Content(right_answer="vier"))
    answer(question, "3", people=20)
    answer(question, "4", "3", people=7)
    joined = api().post("/api/v1/join/", {"code": question.survey.spaced_code.lower()}).json()
    address, headers = f"/api/v1/join/{joined['key']}/", {"Participant-Token": joined["token"]}
    own = f"{address}questions/{question.pk}/response/"
    assert api().put(own, {"answer": "Four"}).status_code == 400
    assert api().put(own, {"answer": "Four"}, headers=headers).json() == {"answer": "Four", "predictions": []}

    def card_at(stage):
        set_stage(ann, question.pk, stage)
        response = api().get(address, headers=headers)
        assert ("vier" in response.text) is (stage == "revealed")
        card = response.json()["cards"][0]
        return card["tally"] and card["tally"]["counts"], card["result"] is not None, card["own_rank"]

    assert card_at("answering") == card_at("closed") == (None, False, None)
    assert card_at("majority") == ({"3": 20, "4": 8}, False, None)
    assert card_at("revealed") == ({"3": 20, "4": 8}, True, 1)


def test_a_poll_is_one_query_and_other_students_do_not_disturb_it(
    visit, ann, question, answer, django_assert_num_queries
):
    pulse, phone = f"/join/{question.survey.key}/pulse/?seen={question.survey.version}", visit()
    answer(question, "4")
    with django_assert_num_queries(1):
        assert phone.get(pulse, headers={"HX-Request": "true"}).status_code == 204
    set_stage(ann, question.pk, "closed")
    assert "Answers are closed" in phone.get(pulse, headers={"HX-Request": "true"}).text


def test_guessing_codes_is_limited_but_the_qr_code_still_works(visit, question, monkeypatch):
    monkeypatch.setattr(limits, "WRONG_CODES_BY_ADDRESS", replace(limits.WRONG_CODES_BY_ADDRESS, limit=2))
    right = question.survey.code
    codes = [right, right, right, "AAAAAA", right, "é\t%", "AAAAAA", right]
    statuses = [visit().get("/join/", {"code": code}).status_code for code in codes]
    assert statuses == [302, 302, 302, 400, 302, 400, 429, 429]
    assert visit().get("/join/", {"code": right}, REMOTE_ADDR="192.0.2.9").status_code == 302
    assert visit().get(f"/join/{question.survey.key}/").status_code == 200


def test_limits_go_by_participant_under_a_ceiling_for_the_address(visit, send, monkeypatch):
    monkeypatch.setattr(limits, "RESPONSES_BY_PARTICIPANT", replace(limits.RESPONSES_BY_PARTICIPANT, limit=2))
    monkeypatch.setattr(limits, "PARTICIPANTS_BY_ADDRESS", replace(limits.PARTICIPANTS_BY_ADDRESS, limit=2))
    restless, calm = visit(), visit()
    for client, text in [(restless, "a"), (restless, "b"), (restless, "c"), (calm, "d"), (visit(), "e"), (calm, "f")]:
        send(client, text)
    assert stored() == [("b", []), ("f", [])]


@pytest.mark.django_db(transaction=True)
def test_double_taps_and_a_closing_at_once_lose_and_double_nothing(ann, question):
    students = [Student(None, new_token(), "192.0.2.1") for _ in range(20)]
    accepted, at_closing = set(), []

    def act(student):
        with suppress(ConflictError):
            if student:
                respond(student, question.survey.key, question.pk, "4", [])
                accepted.add(student)
            else:
                set_stage(ann, question.pk, "closed")
                at_closing.append(Response.objects.count())
        connection.close()

    taps = [student for student in students for _ in range(2)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(act, [*taps[:20], None, *taps[20:]]))
    assert Response.objects.count() == len(accepted) == at_closing[0] > 0
