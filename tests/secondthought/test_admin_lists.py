import pytest
from django.apps import apps
from django.contrib import admin
from django.db import connection
from django.forms import model_to_dict
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

import common.admin
from common.models import SiteSettings
from common.site import current_site
from discussions.actions.moderation import moderate_post, report_post
from discussions.actions.posts import edit_post
from discussions.models import Bookmark, Notification, Post, Thread, Vote, VoteEvent
from scoring.actions.contributions import score_members
from scoring.models import InformedTally

FORUM_MODELS = [model for app in ("discussions", "scoring") for model in apps.get_app_config(app).get_models()]


def address(model, view="changelist", *arguments):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{view}", args=arguments)


def rows(client, model, **query):
    return list(client.get(address(model), query).context["cl"].result_list)


@pytest.fixture
def fill(forum, moderator):
    def add():
        topic, reply, crowd = forum.overturned(8, 6, tags=["a"])
        edit_post(reply.author, reply.pk, body="Changed.")
        report_post(crowd[0], topic.pk, "Spam")
        moderate_post(moderator, topic.pk, "pin")
        Bookmark.objects.create(member=crowd[0], post=topic)
        score_members()

    return add


def test_every_model_but_the_votes_has_a_list():
    models = [*FORUM_MODELS, *apps.get_app_config("common").get_models()]
    assert {model for model in models if not admin.site.is_registered(model)} == {Vote, VoteEvent}


def test_any_staff_member_can_use_every_list_and_nobody_else(staff, visit, moderator, fill):
    fill()
    outsider, sidebar = visit(moderator), staff.get("/admin/").text
    for model in set(admin.site._registry) - {SiteSettings}:
        assert f'href="{address(model)}"' in sidebar
        assert staff.get(f"/admin/{model._meta.app_label}/").status_code == 200
        assert outsider.get(address(model)).status_code == 302
        for term in ("Émile", "1", "9" * 30):
            assert staff.get(address(model), {"q": term}).status_code == 200, (model, term)
        for row in rows(staff, model)[:1]:
            assert staff.get(address(model, "change", row.pk)).status_code == 200, model


def test_more_rows_take_no_more_queries(staff, fill):
    def queries(model):
        with CaptureQueriesContext(connection) as captured:
            staff.get(address(model))
        return len(captured)

    models = [model for model in FORUM_MODELS if admin.site.is_registered(model)]
    fill()
    staff.get("/admin/")
    before = {model: queries(model) for model in models}
    fill()
    staff.get("/admin/")
    assert {model: queries(model) for model in models} == before


def test_not_even_a_superuser_can_change_the_forum_here(visit, admin, fill):
    fill()
    client = visit(admin)
    for model in set(FORUM_MODELS) - {Vote, VoteEvent}:
        assert client.post(address(model, "add")).status_code == 403
        for row in rows(client, model)[:1]:
            assert client.post(address(model, "change", row.pk)).status_code == 403
            client.post(address(model, "delete", row.pk), {"post": "yes"})
            client.post(address(model), {"action": "delete_selected", "_selected_action": row.pk, "post": "yes"})
            assert model.objects.filter(pk=row.pk).exists()


def test_nothing_tells_who_voted_how(staff, forum):
    _topic, counted, crowd = forum.overturned(12, 8)
    small = forum.reply(counted.parent, crowd[0])
    Notification.objects.create(member=crowd[1], post=counted, kind="changing_minds")
    assert [tally.reply for tally in rows(staff, InformedTally)] == [counted]
    assert staff.get(address(InformedTally, "change", InformedTally.objects.get(reply=small).pk)).status_code == 302
    assert staff.get(address(InformedTally), {"earlier_upvotes": 8}).status_code == 400
    assert {notification.kind for notification in rows(staff, Notification)} == {"reply"}
    assert "votes:" not in staff.get("/admin/common/ratecounter/").text


def test_posts_are_found_by_id_author_words_and_kind(staff, forum, make_member):
    topic = forum.topic(make_member("Émile"), "Town clock")
    reply = forum.reply(topic, body="It strikes thirteen.")
    assert rows(staff, Post, q=topic.pk) == rows(staff, Post, q="éMILE") == [topic]
    assert rows(staff, Post, q="Thirteen strikes") == rows(staff, Post, kind="reply") == [reply]


def test_a_long_list_is_not_counted_to_its_end(staff, forum, monkeypatch):
    monkeypatch.setattr(common.admin, "MAX_COUNTED", 3)
    forum.chain(forum.topic(), 4)
    assert "The first 3." in staff.get(address(Post)).text


def test_rescoring_one_thread(staff, forum):
    chosen, other = forum.topic(), forum.scored(forum.topic())
    Post.objects.update(informed=0)
    staff.post(address(Thread), {"action": "rescore", "_selected_action": chosen.thread_id})
    assert forum.scored(chosen).informed > 0.5
    assert forum.scored(other).informed == 0


def test_settings_take_effect_at_once(staff, visit, forum):
    forum.scored(forum.topic())
    form = staff.get(address(SiteSettings)).url
    assert staff.get(form).status_code == 200
    fields = model_to_dict(current_site()) | {"name": "Town hall", "counting_method": 1}
    assert "errorlist" in staff.post(form, fields | {"period_days": 0}).text
    assert "Town hall" in staff.post(form, fields, follow=True).text
    assert "Town hall" in visit().get("/").text
    assert Thread.objects.get().is_stale
