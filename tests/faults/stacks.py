"""Running sites: `serve` on the embedded stack, and the separate processes of production."""

import http.client
import json
import sqlite3
import time
from contextlib import closing, suppress
from dataclasses import replace

import psutil
import psycopg

from benchmarks.site import ApiClient, Site, free_port

PATIENCE = 120
PASSWORD = "a long enough password"
SET_UP = f"""
import json
from django.core.management import call_command
call_command("migrate", verbosity=0)
from accounts.actions.members import create_without_passwords
from accounts.actions.tokens import issue_tokens
from accounts.models import Member
members = [Member.objects.create_superuser("boss", email="", password={PASSWORD!r})]
members += create_without_passwords(Member(username=f"voter{{number}}") for number in range(32))
print(json.dumps(dict(zip((member.username for member in members), issue_tokens(members, "load")))))
"""


def wait_until(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting until {what}"
        time.sleep(0.05)
    return result


def get(port, path):
    """The status and the text, or no status if nothing answers."""
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE)) as connection:
        with suppress(OSError, http.client.HTTPException):
            connection.request("GET", path)
            response = connection.getresponse()
            return response.status, response.read().decode()
        return None, ""


def family(process):
    parent = psutil.Process(process.pid)
    return [parent, *parent.children(recursive=True)]


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def kill(processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()


class Stack:
    def __init__(self, folder, **variables):
        self.site = Site(folder, {"SECONDTHOUGHT_RATE_LIMITS": "off", **variables})
        self.tokens = json.loads(self.shell(SET_UP))
        self.boss = self.tokens.pop("boss")
        self.processes = {}

    def shell(self, code):
        return self.site.run("shell", "--no-imports", "--command", code)

    def call(self, method, path, body=None):
        client = ApiClient(self.ports[0])
        with closing(client.connection):
            return client.call(method, path, self.boss, body)

    def query(self, statement):
        with closing(self.connect()) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def wait_for_web(self):
        wait_until(lambda: all(get(port, "/about/")[0] == 200 for port in self.ports), "the site answers")

    def kill(self, name):
        process = self.processes.pop(name)
        if process.poll() is None:
            kill(family(process))
        process.wait()

    def close(self):
        for name in list(self.processes):
            self.kill(name)


class Embedded(Stack):
    @property
    def ports(self):
        return [self.site.port]

    def start(self):
        self.processes["serve"] = self.site.start("serve", "--port", self.site.port, "--workers", 2)
        self.wait_for_web()

    def service(self, name):
        [process] = (
            child for child in psutil.Process(self.processes["serve"].pid).children() if name in child.cmdline()
        )
        return process

    def connect(self):
        return sqlite3.connect(self.site.folder / "data" / "site.sqlite3", timeout=PATIENCE, isolation_level=None)


class Production(Stack):
    """Two web servers, two workers and one beat, started as deploy/ starts them."""

    def __init__(self, folder, postgresql, redis):
        super().__init__(folder, DATABASE_URL=postgresql.url, REDIS_URL=redis.url)
        self.postgresql, self.redis, self.ports = postgresql, redis, [self.site.port, free_port()]

    def start(self):
        """Starts whatever is not running, as systemd would."""
        webs = {f"web{number}": ["web", "--workers", 1, "--port", port] for number, port in enumerate(self.ports)}
        for name, arguments in {**webs, "worker0": ["worker"], "worker1": ["worker"], "beat": ["beat"]}.items():
            if name not in self.processes or self.processes[name].poll() is not None:
                self.processes[name] = self.site.start("run", *arguments)
        self.wait_for_web()

    def start_with_limits(self):
        """One more web server, with rate limits on. Returns its port."""
        site = replace(self.site, variables=self.site.variables | {"SECONDTHOUGHT_RATE_LIMITS": "on"}, port=free_port())
        self.processes["limited"] = site.start("run", "web", "--workers", 1, "--port", site.port)
        wait_until(lambda: get(site.port, "/about/")[0] == 200, "the site answers")
        return site.port

    def connect(self):
        return psycopg.connect(self.postgresql.url, autocommit=True)
