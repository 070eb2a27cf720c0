import io
import json
from ipaddress import ip_network

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from PIL import Image

from benchmarks.site import Site

PRODUCTION = {"SECONDTHOUGHT_URL": "https://forum.example.org", "SECONDTHOUGHT_TRUSTED_PROXIES": "10.0.0.0/8, ::1"}
PROBE = """
import json
from django.test import Client
def ask(path, peer="10.0.0.1", host="forum.example.org", **headers):
    response = Client(REMOTE_ADDR=peer).get(path, headers={"Host": host, **headers})
    cookies = [str(cookie) for cookie in response.cookies.values()]
    return {"status": response.status_code, "cookies": cookies, "text": response.text, **response.headers}
https = {"X-Forwarded-Proto": "https"}
print(json.dumps({
    "proxied": ask("/accounts/login/", **https),
    "plain": ask("/about/?a=1", host="elsewhere.example"),
    "other host": ask("/", host="localhost", **https),
    "unknown proxy": ask("/", peer="192.0.2.1", **https),
    "probe": ask("/healthz", peer="192.0.2.1", host="192.0.2.7:8000"),
}))
"""


def test_an_https_address_turns_on_production_mode(tmp_path):
    site = Site(tmp_path, PRODUCTION)
    site.run("migrate")
    assert "no issues" in site.run("check", "--deploy", "--fail-level", "WARNING")
    seen = json.loads(site.run("shell", "--no-imports", "--command", PROBE))
    assert seen["proxied"]["status"] == 200
    assert seen["proxied"]["Strict-Transport-Security"] == "max-age=31536000"
    assert ["Secure" in cookie for cookie in seen["proxied"]["cookies"]] == [True]
    assert seen["plain"]["Location"] == "https://forum.example.org/about/?a=1"
    assert seen["other host"]["status"] == 400
    assert "192.0.2.1, that is not in SECONDTHOUGHT_TRUSTED_PROXIES" in seen["unknown proxy"]["text"]
    assert seen["probe"]["status"] == 200


@pytest.mark.parametrize(
    ("name", "value"), [("SECONDTHOUGHT_URL", "forum.example.org"), ("SECONDTHOUGHT_TRUSTED_PROXIES", "caddy")]
)
def test_a_mistaken_setting_is_named(tmp_path, name, value):
    with pytest.raises(RuntimeError, match=name):
        Site(tmp_path, {name: value}).run("check")


@pytest.mark.parametrize(
    ("trusted", "peer", "forwarded", "client", "is_secure"),
    [
        ([], "127.0.0.1", "203.0.113.9", "127.0.0.1", False),
        (["10.0.0.0/8"], "192.0.2.1", "203.0.113.9", "192.0.2.1", False),
        (["10.0.0.0/8"], "10.0.0.1", "203.0.113.9", "203.0.113.9", True),
        (["10.0.0.0/8"], "::ffff:10.0.0.1", "2001:DB8::1", "2001:db8::1", True),
        (["10.0.0.0/8"], "10.0.0.1", "198.51.100.1, 203.0.113.9, 10.0.0.2", "203.0.113.9", True),
        (["10.0.0.0/8"], "10.0.0.1", "10.0.0.3", "10.0.0.3", True),
        (["10.0.0.0/8"], "10.0.0.1", "203.0.113.9, nonsense", "10.0.0.1", True),
        (["10.0.0.0/8"], "10.0.0.1", "", "10.0.0.1", True),
    ],
)
def test_only_a_trusted_proxy_can_name_the_client(db, settings, trusted, peer, forwarded, client, is_secure):
    settings.TRUSTED_PROXIES = [ip_network(entry) for entry in trusted]
    headers = {"X-Forwarded-For": forwarded, "X-Forwarded-Proto": "https"}
    request = Client(REMOTE_ADDR=peer).get("/about/", headers=headers).wsgi_request
    assert (request.META["REMOTE_ADDR"], request.is_secure()) == (client, is_secure)


def test_an_oversized_request_is_refused_unread(client):
    response = client.post("/api/v1/posts/", "{}", content_type="application/json", CONTENT_LENGTH=str(10**10))
    assert (response.status_code, response.json()["error"]["code"]) == (413, "too_large")
    assert "2.5 MB, or 16 MB with a file" in client.post("/new/", CONTENT_LENGTH=str(10**10)).text


@pytest.mark.parametrize("path", ["/search/", "/api/v1/search/"])
def test_too_many_fields_are_refused_with_the_limit(client, db, path):
    assert "at most 1000 fields" in client.get(f"{path}?{'q=1&' * 1001}").text


def test_a_body_of_unknown_length_is_refused_and_not_taken_as_empty(client):
    chunked = {"CONTENT_LENGTH": "", "HTTP_TRANSFER_ENCODING": "chunked"}
    assert client.post("/api/v1/posts/", "{}", content_type="application/json", **chunked).status_code == 411


def test_an_upload_of_ten_megabytes_passes(api, visit, ann):
    survey = api(ann).post("/api/v1/surveys/", {"title": "Pictures"}).json()["id"]
    picture = io.BytesIO()
    Image.new("RGB", (8, 8)).save(picture, "PNG")
    upload = SimpleUploadedFile("large.png", picture.getvalue().ljust(10 * 2**20, b"\0"))
    form = {"prompt": "What is it?", "picture": upload, "picture_alt": "A square"}
    assert visit(ann).post(f"/surveys/{survey}/questions/new/", form).status_code == 302


@pytest.mark.parametrize(
    ("path", "allowed"),
    [
        ("/", set()),
        ("/nowhere/", set()),
        ("/api/docs/", {"style-src 'self' 'unsafe-inline'"}),
        ("/admin/", {"style-src 'self' 'unsafe-inline'", "script-src 'self' 'unsafe-eval'"}),
    ],
)
def test_every_page_has_a_content_policy(visit, admin, path, allowed):
    directives = visit(admin).get(path)["Content-Security-Policy"].split("; ")
    assert "default-src 'self'" in directives
    assert {directive for directive in directives if "unsafe" in directive} == allowed
