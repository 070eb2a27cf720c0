"""Voters, a replier and a class, who write without pause and remember what the site acknowledged.

Each repeats a failed request until it succeeds, as a person would. So at the end the database must hold exactly what
was acknowledged: nothing lost, and nothing twice.
"""

import http.client
import itertools
import json
import random
import threading
import time
import uuid
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from tests.faults.stacks import PATIENCE, wait_until

AUDIT = """
from django.core.management import call_command
from discussions.models import Post, Thread
from scoring.actions.rescoring import FIGURES, rescore
call_command("check_tallies")
figures = Post.objects.order_by("pk").values_list(*FIGURES)
shown = list(figures.all())
rescore(list(Thread.objects.values_list("pk", flat=True)))
assert shown == list(figures.all()), "the scores on show were out of date"
"""


class BannedError(Exception):
    pass


class Load:
    def __init__(self, stack, voters=4):
        self.stack, self.voters = stack, list(stack.tokens)[:voters]
        self.votes, self.replies, self.answers = {name: [] for name in self.voters}, [], []
        self.failures, self.banned = [], set()
        self.stopping = threading.Event()
        self.chain = [stack.call("POST", "/posts/", {"title": f"Topic {uuid.uuid4()}"})["id"]]
        survey = stack.call("POST", "/surveys/", {"title": "A class"})
        self.question = stack.call("POST", f"/surveys/{survey['id']}/puzzles/", {"puzzle": "circle"})["id"]
        stack.call("PUT", f"/surveys/{survey['id']}/state/", {"state": "open"})
        self.code = survey["code"]

    def __enter__(self):
        self.pool = ThreadPoolExecutor(len(self.voters) + 2)
        self.clients = [self.pool.submit(self.reply), self.pool.submit(self.answer)]
        self.clients += [self.pool.submit(self.vote, name) for name in self.voters]
        return self

    def __exit__(self, kind, error, traceback):
        self.deadline = time.monotonic() + (0 if error else PATIENCE)
        self.stopping.set()
        self.pool.shutdown()
        if not error:
            for client in self.clients:
                client.result()
            self.check_nothing_is_lost()
            self.check_scores_catch_up()

    @property
    def statuses(self):
        """Of failed requests. None stands for no answer."""
        return Counter(status for status, _text in self.failures)

    def go_on(self):
        """Returns once more of every kind of write has been acknowledged."""

        def counts():
            for client in self.clients:
                assert not client.done() or client.exception() is None, client.exception()
            return [sum(map(len, self.votes.values())) // len(self.voters), len(self.replies), len(self.answers)]

        start = counts()
        wait_until(lambda: all(now >= then + 3 for now, then in zip(counts(), start, strict=True)), "writes go through")

    def send(self, method, path, body, headers):
        while not (self.stopping.is_set() and time.monotonic() > self.deadline):
            time.sleep(0.05)
            port = random.choice(self.stack.ports)
            try:
                with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE)) as connection:
                    connection.request(
                        method, f"/api/v1{path}", json.dumps(body), {"Content-Type": "application/json", **headers}
                    )
                    response = connection.getresponse()
                    status, text = response.status, response.read()
            except (OSError, http.client.HTTPException):
                status, text = None, b""
            if status in (200, 201):
                return json.loads(text)
            if status == 401:
                raise BannedError
            assert status is None or status >= 500, text
            self.failures.append((status, text.decode()))
        raise TimeoutError(f"{method} {path} never succeeded")

    def vote(self, name):
        choices, standing = random.Random(name), {}
        while not self.stopping.is_set():
            post = choices.choice(self.chain)
            value = choices.choice([value for value in (1, -1, 0) if value != standing.get(post, 0)])
            try:
                self.send("PUT", f"/posts/{post}/vote/", {"vote": value}, bearing(self.stack.tokens[name]))
            except BannedError:
                self.banned.add(name)
                return
            standing[post] = value
            self.votes[name].append((post, value))

    def reply(self):
        while not self.stopping.wait(0.1):
            reply = {"parent": self.chain[-1], "body": f"Reply {len(self.replies)}"}
            self.replies.append(self.send("POST", "/posts/", reply, bearing(self.stack.boss))["id"])
            if len(self.chain) < 12:
                self.chain.append(self.replies[-1])

    def answer(self):
        for number in itertools.takewhile(lambda _: not self.stopping.is_set(), itertools.count()):
            joined = self.send("POST", "/join/", {"code": self.code}, {})
            path = f"/join/{joined['key']}/questions/{self.question}/response/"
            self.send(
                "PUT", path, {"answer": str(number), "predictions": ["3"]}, {"Participant-Token": joined["token"]}
            )
            self.answers.append(str(number))

    def check_nothing_is_lost(self):
        query, thread = self.stack.query, f"(SELECT thread_id FROM discussions_post WHERE id = {self.chain[0]})"
        events = query(f"""
            SELECT username, post_id, value FROM discussions_voteevent event
            JOIN accounts_member member ON member.id = member_id WHERE thread_id = {thread} ORDER BY event.id
        """)
        for name in self.votes.keys() - self.banned:
            assert [(post, value) for voter, post, value in events if voter == name] == self.votes[name]
        posts = query(f"SELECT id FROM discussions_post WHERE thread_id = {thread} ORDER BY id")
        assert [post for (post,) in posts] == [self.chain[0], *self.replies]
        answers = query(f"SELECT answer FROM surveys_response WHERE question_id = {self.question} ORDER BY id")
        assert [answer for (answer,) in answers] == self.answers

    def check_scores_catch_up(self):
        waiting = """
            SELECT id FROM discussions_thread WHERE stale_since IS NOT NULL OR version <> scored_version
            UNION ALL SELECT member_id FROM discussions_pendingvoiding
        """
        wait_until(lambda: not self.stack.query(waiting), "the scores catch up")
        self.stack.shell(AUDIT)


def bearing(token):
    return {"Authorization": f"Bearer {token}"}
