import pytest
from django.apps import apps
from django.urls import reverse

from surveys.actions.groups import edit_groups
from surveys.actions.publishing import publish
from surveys.actions.questions import Content, update_question
from surveys.actions.running import set_stage
from surveys.models import Response, StoredResult, Survey
from surveys.queries.results import result_of
from surveys.site_wide import export_member, forget_member, open_surveys


def respondents(question):
    question.refresh_from_db()
    return result_of(question).hierarchy.respondents


def test_open_surveys(make_survey, ann, bob):
    survey = make_survey()
    make_survey(state="draft")
    assert (list(open_surveys()), list(open_surveys(ann)), list(open_surveys(bob))) == ([survey], [survey], [])


def test_a_members_export_holds_their_own_words_only(ann, bob, question, answer):
    answer(question, "walrus", "seal", member=bob)
    [response] = export_member(bob)["survey_responses"]
    assert (response["answer"], response["predictions"]) == ("walrus", ["seal"])
    assert export_member(ann)["surveys"][0]["questions"][0]["prompt"] == "How many?"
    assert "walrus" not in str(export_member(ann))


@pytest.mark.parametrize(("erase", "left"), [(False, 2), (True, 1)])
def test_a_forgotten_student_leaves_no_name(make_survey, answer, ann, bob, erase, left):
    question = make_survey(requires_sign_in=True).questions.get()
    answer(question, "4", member=bob)
    answer(question, "3", member=ann)
    assert respondents(question) == 2
    forget_member(bob, erase)
    assert respondents(question) == left
    assert not {"bob", f"member:{bob.pk}"} & {
        cell for row in Response.objects.values_list("name", "participant") for cell in row
    }
    assert not bob.survey_responses.exists()


@pytest.mark.parametrize(("erase", "alone"), [(False, [("ann", "closed")]), (True, [])])
def test_a_forgotten_teachers_survey_passes_to_a_co_teacher(make_survey, ann, bob, erase, alone):
    make_survey().co_teachers.add(bob)
    make_survey()
    forget_member(ann, erase)
    assert list(Survey.objects.order_by("pk").values_list("owner__username", "state")) == [("bob", "open"), *alone]


@pytest.fixture
def every_row(ann, question, answer, picture_file):
    update_question(ann, question.pk, Content(picture=picture_file()))
    answer(question, "4", people=3)
    edit_groups(ann, question.pk, "rename", ["4"], "Four")
    set_stage(ann, question.pk, "revealed")
    publish(ann, question.pk)


@pytest.mark.usefixtures("every_row")
@pytest.mark.parametrize(
    "model", [each for each in apps.get_app_config("surveys").get_models() if each != StoredResult]
)
def test_the_admin_finds_and_shows_every_model(visit, admin, question, model, django_assert_max_num_queries):
    client, name = visit(admin), f"admin:surveys_{model._meta.model_name}"
    with django_assert_max_num_queries(8):
        listed = client.get(reverse(f"{name}_changelist"), {"q": question.survey.code})
    assert listed.context["cl"].result_count == model.objects.count() > 0
    assert client.get(reverse(f"{name}_change", args=[model.objects.first().pk])).status_code == 200


@pytest.mark.usefixtures("every_row")
def test_the_admin_can_remove_a_response_or_a_survey(visit, admin, question):
    assert respondents(question) == 3
    visit(admin).post(reverse("admin:surveys_response_delete", args=[Response.objects.first().pk]), {"post": "yes"})
    assert respondents(question) == 2
    address = reverse("admin:surveys_survey_delete", args=[question.survey_id])
    assert "Week 1" in visit(admin).get(address).text
    visit(admin).post(address, {"post": "yes"})
    assert not Survey.objects.exists()
