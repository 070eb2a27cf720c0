"""A member's day and a moderator's, in a real browser."""

import pytest
from playwright.sync_api import expect

from benchmarks.site import ApiClient, new_site
from discussions.models import Post
from tests.conftest import PASSWORD


def post_on(page, post):
    return page.locator(f"#p{post.pk}")


def choose(page, post, item):
    post_on(page, post).get_by_text("More", exact=True).click()
    post_on(page, post).get_by_text(item, exact=True).click()


def test_a_newcomer_posts_replies_votes_and_sees_the_score_move(open_browser):
    """Against `serve` itself, so the score comes from a real worker."""
    with new_site() as site:
        tokens = list(site.add_members([f"member{number}" for number in range(12)]).values())
        with site.serving():
            page, api = open_browser(site.url), ApiClient(site.port)
            page.goto("/")
            page.get_by_role("link", name="Sign up").click()
            page.fill("[name=username]", "newcomer")
            page.fill("[name=password1]", PASSWORD)
            page.press("[name=password1]", "Enter")
            page.get_by_role("link", name="New topic").click()
            page.get_by_label("Title").fill("Goldfish remember for three seconds")
            page.get_by_role("button", name="Post topic").click()
            page.wait_for_url("**/p/1/")
            for token in tokens:
                api.call("PUT", "/posts/1/vote/", token, {"vote": 1})

            page.evaluate("window.neverReloaded = true")
            page.get_by_label("Your reply").fill("They can be trained, and remember for months.")
            page.get_by_role("button", name="Post reply").click()
            expect(page.locator("#p2")).to_contain_text("remember for months")
            expect(page.locator("#p1 .figure.informed strong")).to_have_text("98%")

            for token in tokens[:6]:
                api.call("PUT", "/posts/2/vote/", token, {"vote": 1})
                api.call("PUT", "/posts/1/vote/", token, {"vote": -1})
            page.locator("#p1").get_by_label("Downvote").click()
            expect(page.locator("#p1")).to_contain_text("46% upvoted this; among those who considered this reply, 0%")
            assert int(page.locator("#p1 .figure.informed strong").inner_text().rstrip("%")) < 35
            assert page.evaluate("window.neverReloaded")


def test_a_members_day(browse, forum, ann, bob):
    topic, reply, _ = forum.overturned(author=bob, title="Lanes cause crashes", body="The report says so.")
    page = browse(ann)
    page.goto("/")
    page.get_by_role("link", name="Lanes cause crashes").click()

    post_on(page, topic).get_by_label("Upvote").dblclick(delay=60)
    expect(post_on(page, topic).get_by_label("Upvote")).to_have_attribute("aria-pressed", "true")
    expect(page.get_by_text("You voted without considering the top reply.")).to_be_visible()
    post_on(page, reply).get_by_label("Upvote").click()
    expect(page.get_by_text("You voted without considering the top reply.")).to_be_hidden()

    page.get_by_label("Your reply").fill("A **draft** for @bob")
    page.reload()
    expect(page.get_by_label("Your reply")).to_have_value("A **draft** for @bob")
    page.get_by_role("button", name="Preview").click()
    expect(page.locator(".preview strong")).to_have_text("draft")
    page.get_by_role("button", name="Post reply").click()
    expect(page.locator("#replies")).to_contain_text("A draft for @bob")
    page.reload()
    expect(page.get_by_label("Your reply")).to_have_value("")

    choose(page, reply, "Quote")
    editor = post_on(page, reply).get_by_label("Your reply")
    expect(editor).to_be_focused()
    page.keyboard.type("Which year?")
    page.keyboard.press("Control+Enter")
    expect(page.locator(f"#below{reply.pk} blockquote")).to_have_text("The figures are for a different year.")
    expect(editor).to_be_hidden()

    mine = Post.objects.filter(author=ann).latest("pk")
    choose(page, mine, "Edit")
    page.get_by_label("Your reply").fill("Which year was it?")
    page.get_by_role("button", name="Save").click()
    page.get_by_role("link", name="edited").click()
    expect(page.get_by_text("Which year?")).to_be_visible()

    page.goto(topic.get_absolute_url())
    choose(page, topic, "Bookmark")
    expect(page.get_by_text("Remove bookmark")).to_be_visible()
    choose(page, mine, "Delete")
    page.get_by_role("button", name="Delete").click()
    expect(page.get_by_text("Your post is deleted.")).to_be_visible()

    page.get_by_role("link", name="Search").click()
    page.get_by_label("Words to find").fill("crash")
    page.keyboard.press("Enter")
    expect(page.locator("mark")).to_have_text("crashes")

    theirs = browse(bob, phone=True)
    theirs.goto("/")
    theirs.get_by_role("link", name="Inbox 3 unread").click()
    expect(theirs.get_by_text("A reply is changing minds on a post you voted on")).to_be_visible()
    expect(theirs.get_by_text("ann replied to you")).to_be_visible()


def test_a_moderators_day(browse, forum, ann, bob, moderator):
    topic = forum.topic()
    spam = forum.reply(topic, bob, "Buy my pills")
    member = browse(ann)
    member.goto(topic.get_absolute_url())
    choose(member, spam, "Report")
    member.get_by_label("What is wrong with it?").fill("An advert")
    member.get_by_role("button", name="Send report").click()
    expect(member.get_by_text("A moderator will look at it.")).to_be_visible()

    page = browse(moderator)
    page.goto("/")
    page.locator(".site-header summary").click()
    page.get_by_role("link", name="Reports 1").click()
    expect(page.get_by_text("An advert")).to_be_visible()
    page.get_by_label("Reason, for the public log").fill("Advertising")
    page.get_by_role("button", name="Remove").click()
    expect(page.get_by_text("All clear")).to_be_visible()

    page.goto(topic.get_absolute_url())
    choose(page, topic, "Moderate")
    page.get_by_role("button", name="Lock thread").click()
    page.goto("/u/bob/")
    page.get_by_role("link", name="Moderate").click()
    page.get_by_label("Also void all their votes").check()
    page.get_by_role("button", name="Ban").click()
    expect(page.get_by_text("banned", exact=True)).to_be_visible()

    member.goto(topic.get_absolute_url())
    expect(member.get_by_text("This thread is locked.")).to_be_visible()
    expect(member.get_by_text("Buy my pills")).to_be_hidden()
    member.get_by_role("link", name="Moderation log").click()
    expect(member.locator(".list .badge")).to_have_text(["Votes voided", "Banned", "Locked", "Removed"])


def test_a_long_thread_by_keyboard(browse, forum, ann):
    topic = forum.topic()
    replies = [forum.reply(topic) for _ in range(63)]
    page = browse(ann)
    page.goto(f"/p/{topic.pk}/?sort=old")

    def press_on(locator, key="Enter"):
        locator.focus()
        page.keyboard.press(key)

    press_on(page.get_by_role("link", name="3 more replies"))
    expect(post_on(page, replies[60])).to_be_focused()
    upvote = post_on(page, replies[-1]).get_by_label("Upvote")
    press_on(upvote, "Space")
    expect(upvote).to_have_attribute("aria-pressed", "true")
    expect(upvote).to_be_focused()
    assert page.locator("#replies .post").evaluate_all("posts => posts.map(post => post.id)") == [
        f"p{r.pk}" for r in replies
    ]
    press_on(post_on(page, replies[0]).get_by_label("Show this reply and those below it"))
    expect(post_on(page, replies[0]).locator(".prose")).to_be_hidden()


def test_a_refused_reply_stays_in_its_form(browse, forum, api, ann, moderator):
    topic, page = forum.topic(), browse(ann)
    page.goto(topic.get_absolute_url())
    api(moderator).post(f"/api/v1/posts/{topic.pk}/moderate/", {"action": "lock"})
    page.get_by_label("Your reply").fill("Too late")
    page.get_by_role("button", name="Post reply").click()
    expect(page.get_by_role("alert")).to_have_text("This thread is locked.")
    expect(page.get_by_label("Your reply")).to_have_value("Too late")


def test_voting_and_replying_without_javascript(browse, forum, ann):
    topic = forum.topic()
    reply, page = forum.reply(topic), browse(ann, java_script_enabled=False)
    page.goto(topic.get_absolute_url())
    post_on(page, reply).get_by_label("Downvote").click()
    expect(post_on(page, reply).get_by_label("Downvote")).to_have_attribute("aria-pressed", "true")
    post_on(page, reply).get_by_role("link", name="Reply").click()
    page.get_by_label("Your reply").fill("No script needed")
    page.get_by_role("button", name="Post reply").click()
    expect(page.locator(".focus")).to_contain_text("No script needed")


def test_times_are_in_the_readers_zone(browse, forum):
    topic = forum.topic()
    Post.objects.update(created_at="2020-01-01T20:00:00Z")
    page = browse(timezone_id="Asia/Tokyo")
    page.goto(topic.get_absolute_url())
    expect(page.locator("time")).to_have_text("Jan 2, 2020")


@pytest.mark.parametrize(("phone", "scheme"), [(False, "light"), (True, "dark")])
def test_every_forum_page_is_accessible(browse, forum, api, moderator, bob, assert_accessible, phone, scheme):
    word = "w" * 5000
    topic, reply, _ = forum.overturned(
        author=moderator, title=word[:200], body=f"{word}\n```\n{word}\n```", tags=["tag"], url="https://example.org/"
    )
    forum.chain(reply, 10, bob)
    api(moderator).patch(f"/api/v1/posts/{topic.pk}/", {"title": "A new " + word[:150]})
    api(moderator).put(f"/api/v1/posts/{topic.pk}/bookmark/")
    api(moderator).post(f"/api/v1/posts/{topic.pk}/moderate/", {"action": "pin", "reason": word[:500]})
    api(bob).post(f"/api/v1/posts/{reply.pk}/report/", {"reason": word[:500]})
    paths = [
        "/",
        "/?sort=top",
        "/t/",
        "/t/none/",
        "/new/",
        "/search/?q=www",
        "/u/bob/",
        "/u/bob/moderate/",
        "/bookmarks/",
    ]
    paths += ["/inbox/", "/moderation/", "/moderation/log/", "/about/", "/nowhere/", f"/p/{reply.pk}/"]
    paths += [
        f"/p/{topic.pk}/{page}"
        for page in ("", "analysis/", "reply/", "edit/", "delete/", "history/", "report/", "moderate/")
    ]
    member, guest = (browse(who, phone=phone, color_scheme=scheme) for who in (moderator, None))
    for page, path in [*((member, path) for path in paths), (guest, "/"), (guest, topic.get_absolute_url())]:
        page.goto(path)
        assert_accessible(page)
