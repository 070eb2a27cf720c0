"""What the site is measured beside: a Django project that only answers "ok", and the Spirit forum.

Both are installed from PyPI into a temporary environment, and run on gunicorn with two sync workers.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import environ
import orjson

from benchmarks.site import free_port, wait_for_port
from benchmarks.stacks import scratch_database
from benchmarks.wrk import Request

PACKAGES = ["django~=5.2.0", "django-spirit==0.14.3", "gunicorn", "psycopg[binary]", "setuptools"]
QUIET_SETTINGS = "\nDEBUG = False\nALLOWED_HOSTS = ['127.0.0.1']\n"
BARE_URLS = """
from django.http import HttpResponse
from django.urls import path
urlpatterns = [path("", lambda request: HttpResponse("ok"))]
"""
SPIRIT_SETTINGS = """
from .base import *
SECRET_KEY, ST_SITE_URL, ST_RATELIMIT_ENABLE = "benchmark", "http://127.0.0.1/", False
HAYSTACK_SIGNAL_PROCESSOR = "haystack.signals.BaseSignalProcessor"
DATABASES = {{"default": {database!r}}}
"""
SPIRIT_CONTENT = """
import json
from django.contrib.auth.models import User
from django.test import Client
from spirit.category.models import Category
from spirit.comment.models import Comment
from spirit.topic.models import Topic
members = [User.objects.create_user(f"member{{n}}") for n in range({size})]
category = Category.objects.create(title="General")
for member in members:
    topic = Topic.objects.create(user=member, category=category, title=f"A topic by {{member}}", comment_count=1)
    Comment.objects.create(user=member, topic=topic, comment={text!r}, comment_html={text!r})
replies = [Comment.objects.create(user=m, topic=topic, comment={text!r}, comment_html={text!r}).pk for m in members]
sessions = []
for member in members:
    client = Client()
    client.force_login(member)
    sessions.append(client.cookies["sessionid"].value)
print(json.dumps([topic.get_absolute_url(), replies, sessions]))
"""
CSRF = "a" * 32


class Peers:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.environment = {"PATH": f"{folder / 'venv/bin'}{os.pathsep}{os.environ['PATH']}"}
        subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
        subprocess.run([folder / "venv/bin/pip", "install", "--quiet", *PACKAGES], check=True, capture_output=True)

    @contextmanager
    def bare_django(self) -> Iterator[int]:
        self._run(".", "django-admin", "startproject", "bare")
        with (self.folder / "bare/bare/settings.py").open("a") as settings:
            settings.write(QUIET_SETTINGS)
        (self.folder / "bare/bare/urls.py").write_text(BARE_URLS)
        with self._serving("bare") as port:
            yield port

    @contextmanager
    def spirit(self, size: int, text: str) -> Iterator[tuple[int, dict[str, list[Request]]]]:
        """With `size` members, topics and replies. Gives its port and the requests for each kind of work."""
        self._run(".", "spirit", "startproject", "peer")
        with scratch_database() as address:
            database = environ.Env.db_url_config(address or f"sqlite:///{self.folder}/peer.sqlite3") | {
                "CONN_MAX_AGE": None
            }
            if not address:
                database["OPTIONS"] = {"init_command": "PRAGMA journal_mode=WAL", "transaction_mode": "IMMEDIATE"}
            # Spirit's manage.py and wsgi.py each name their own settings module.
            for name in ("dev", "prod"):
                (self.folder / f"peer/peer/settings/{name}.py").write_text(
                    SPIRIT_SETTINGS.format(database=database) + QUIET_SETTINGS
                )
            self._run("peer", "python", "manage.py", "spiritinstall")
            printed = self._run(
                "peer", "python", "manage.py", "shell", "-c", SPIRIT_CONTENT.format(size=size, text=text)
            )
            with self._serving("peer") as port:
                yield port, _spirit_requests(*orjson.loads(printed.splitlines()[-1]))

    def _run(self, folder: str, *command: str) -> str:
        return subprocess.check_output(command, cwd=self.folder / folder, env=self.environment, text=True)

    @contextmanager
    def _serving(self, project: str) -> Iterator[int]:
        port = free_port()
        command = [
            "gunicorn",
            "--workers",
            "2",
            "--bind",
            f"127.0.0.1:{port}",
            "--log-level",
            "error",
            f"{project}.wsgi",
        ]
        with subprocess.Popen(command, cwd=self.folder / project, env=self.environment) as server:
            try:
                wait_for_port(port)
                yield port
            finally:
                server.terminate()


def _spirit_requests(thread: str, replies: list[int], sessions: list[str]) -> dict[str, list[Request]]:
    signed_in = [{"Cookie": f"sessionid={session}; csrftoken={CSRF}"} for session in sessions]
    form = {
        "X-CSRFToken": CSRF,
        "X-Requested-With": "XMLHttpRequest",
        "Content-Type": "application/x-www-form-urlencoded",
    }
    # A member may like each of the others' replies once.
    likes = [
        Request(f"/comment/like/{replies[(member + step) % len(replies)]}/create/", "POST", headers | form, "like=1")
        for step in range(1, len(replies))
        for member, headers in enumerate(signed_in)
    ]
    return {
        "feed, anonymous": [Request("/")],
        "feed, signed in": [Request("/", headers=headers) for headers in signed_in],
        "thread, anonymous": [Request(thread)],
        "thread, signed in": [Request(thread, headers=headers) for headers in signed_in],
        "vote": likes,
    }


@contextmanager
def installed_peers() -> Iterator[Peers]:
    with tempfile.TemporaryDirectory(prefix="secondthought-peers-") as folder:
        yield Peers(Path(folder))
