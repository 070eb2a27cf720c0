"""Text that looks like code stays text on every surface, and what is too large is refused."""

import csv
import io
import json
from xml.etree import ElementTree

import pytest
from django.urls import get_resolver, reverse
from python_calamine import CalamineWorkbook

from benchmarks.routes import named_routes
from discussions.tasks import send_notification_mail
from scoring.tasks.contributors import update_contributions
from secondthought.dashboard.summary import summarize
from tests.accounts.conftest import confirmed

SCRIPT = '"><xss onload=a>'
TEXT = f"=1+1{SCRIPT}'; DROP TABLE accounts_member;--{{{{7*7}}}}%(x)s%s\r\nBcc: x@example.org"


@pytest.fixture
def filled(api, forum, configure, admin, bob, settings):
    """A site with that text in every field that a person can fill in."""
    settings.MAIL_ENABLED = True
    configure(name=SCRIPT, description=TEXT, sign_up="invitation", min_informed_voters=1)
    confirmed(admin, "admin@example.org")
    teacher, member = api(admin), api(bob)

    def send(client, method, path, **body):
        response = getattr(client, method)(f"/api/v1/{path}/", body, headers={"Participant-Token": "t" * 32})
        assert response.status_code < 300, response.text
        return response.content and response.json()

    send(teacher, "patch", "me", bio=TEXT, wants_email=True)
    send(teacher, "post", "me/invitations", note=SCRIPT)
    topic = send(teacher, "post", "posts", title=TEXT, body=TEXT, tags=["tag"])["id"]
    send(teacher, "patch", f"posts/{topic}", body=TEXT * 2)
    send(teacher, "put", f"posts/{topic}/bookmark")
    send(teacher, "post", f"posts/{topic}/moderate", action="pin", reason=TEXT)
    send(member, "put", f"posts/{topic}/vote", vote=-1)
    send(member, "post", "posts", parent=topic, body=TEXT)
    send(member, "post", f"posts/{topic}/report", reason=TEXT)

    survey = send(teacher, "post", "surveys", title=TEXT)
    question = send(teacher, "post", f"surveys/{survey['id']}/questions", prompt=TEXT, right_answer=TEXT)["id"]
    send(teacher, "put", f"surveys/{survey['id']}/state", state="open")
    for number, student in enumerate(forum.crowd(10)):
        answers = {"answer": TEXT if number % 2 else f"@{SCRIPT}", "predictions": [TEXT]}
        response = api(student).put(
            f"/api/v1/join/{survey['key']}/questions/{question}/response/",
            answers,
            headers={"Participant-Token": f"{number:032}"},
        )
        assert response.status_code == 200, response.text
    send(teacher, "put", f"surveys/{survey['id']}/state", state="revealed")
    forum.scored(forum.topic())
    update_contributions()
    summarize()
    return {
        **{"post_id": topic, "survey_id": survey["id"], "question_id": question, "key": survey["key"]},
        **{"username": admin.username, "tag": "tag", "part": 0, "name": "matrix"},
    }


def test_no_page_or_picture_runs_it(filled, visit, admin):
    routes = [
        (name, parameters)
        for name, parameters in named_routes(get_resolver().url_patterns)
        if {*parameters} <= {*filled}
    ]
    addresses = [reverse(name, args=[filled[each] for each in parameters]) for name, parameters in routes]
    models = ["discussions/post", "discussions/report", "surveys/survey", "surveys/question", "surveys/response"]
    addresses += [
        "/admin/",
        *(f"/admin/{model}/" for model in models),
        f"/search/?q={SCRIPT}&tag={SCRIPT}&author={SCRIPT}",
    ]
    client, showing = visit(admin), 0
    for address in addresses:
        response = client.get(address)
        # No worker runs here, which the health check reports once this process is a minute old.
        assert response.status_code < 500 or address == "/healthz", address
        if "xml" in response.get("Content-Type", ""):
            assert not any(element.tag.endswith("xss") for element in ElementTree.fromstring(response.content).iter())
        elif "html" in response.get("Content-Type", ""):
            assert "<xss" not in response.text, address
            showing += "DROP TABLE" in response.text
    assert showing > 25


def test_no_spreadsheet_computes_it(filled, visit, admin):
    def download(name):
        return visit(admin).get(reverse("survey_export", args=[filled["survey_id"], name]))

    for name in ("responses.csv", "results.csv"):
        response = download(name)
        cells = [cell for row in csv.reader(io.StringIO(response.content.decode("utf-8-sig"))) for cell in row]
        assert any("=1+1" in cell for cell in cells)
        assert not any(cell.startswith(("=", "@")) for cell in cells)
        assert not {"\r", "\n", "<"} & set(response["Content-Disposition"])
    book = CalamineWorkbook.from_filelike(io.BytesIO(download("survey.xlsx").content))
    assert any(
        str(cell).startswith("=1+1")
        for row in book.get_sheet_by_index(0, load_merged_cells=False).to_python()
        for cell in row
    )


def test_no_mail_takes_it_for_a_header(filled, mailoutbox):
    send_notification_mail()
    [mail] = mailoutbox
    assert mail.recipients() == ["admin@example.org"]
    assert "Bcc" not in mail.message()


AWKWARD = {
    "brackets": "[" * 20_000,
    "emphasis": "*a" * 10_000,
    "quotations": "> " * 10_000,
    "lists": "- " * 10_000,
    "mentions": "@a " * 6_000,
    "sparse table": "|a" * 2_000 + "\n" + "|-" * 2_000 + "\na" * 5_000,
    "broken quotations": "> # a\nb\n" * 2_500,
    "accents": "\u0301\u0316" * 10_000,
}


@pytest.mark.parametrize("body", AWKWARD.values(), ids=AWKWARD)
def test_the_longest_awkward_text_makes_a_post_of_ordinary_size(api, ann, body):
    response = api(ann).post("/api/v1/posts/", {"title": "Long", "body": body})
    assert len(response.content) < 500_000
    assert response.status_code == 201


def test_one_long_address_cannot_be_linked_thousands_of_times(api, ann):
    body = f"[a]: http://example.org/{'x' * 8_000}\n\n" + "[a] " * 2_500
    assert "more than 100,000 characters" in api(ann).post("/api/v1/posts/", {"title": "Long", "body": body}).text


@pytest.mark.parametrize(
    ("body", "status"), [(json.dumps({"body": "x" * 3_000_000}), 413), ("[" * 100_000, 400)], ids=["long", "deep"]
)
def test_an_oversized_call_is_refused(api, ann, body, status):
    response = api(ann).post("/api/v1/posts/", body, content_type="application/json")
    assert (response.status_code, list(response.json())) == (status, ["error"])
