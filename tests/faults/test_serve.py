import re
import socket

import pytest

from benchmarks.site import Site
from tests.faults.stacks import family, get, is_alive, wait_until

SIGN_IN = re.compile(r"Sign in as admin with the password (\w+)")


def test_serve_starts_from_nothing_and_sigterm_stops_everything(tmp_path):
    site = Site(tmp_path)
    with site.serving("--workers", "2") as server:
        wait_until(lambda: get(site.port, "/healthz")[0] == 200, "the site is healthy")
        everything = family(server)
    assert server.returncode == 0
    assert len(everything) >= 5
    wait_until(lambda: not any(map(is_alive, everything)), "every process has stopped")
    assert f"Second Thought is at {site.url}/" in site.log.read_text()
    [password] = SIGN_IN.findall(site.log.read_text())
    check = f"from accounts.models import Member; print(Member.objects.get().check_password({password!r}))"
    assert site.run("shell", "--no-imports", "--command", check) == "True\n"


def test_a_busy_port_is_refused(tmp_path):
    site = Site(tmp_path)
    with socket.create_server(("127.0.0.1", site.port), reuse_port=True), pytest.raises(RuntimeError, match="in use"):
        site.run("serve", "--port", site.port)


def test_run_refuses_a_database_that_is_not_migrated(tmp_path):
    with pytest.raises(RuntimeError, match="secondthought migrate"):
        Site(tmp_path).run("run", "worker")


def test_the_demo_keeps_its_own_data(tmp_path):
    real = tmp_path / "real.sqlite3"
    site = Site(tmp_path, {"DATABASE_URL": f"sqlite:///{real}"})
    with site.serving("--demo", "--workers", "1"):
        wait_until(lambda: "made-up" in get(site.port, "/")[1], "the demo shows")
    assert SIGN_IN.search(site.log.read_text())
    assert not real.exists()
    assert [path.name for path in (tmp_path / "data").rglob("*.sqlite3") if path.parent.name != "demo"] == []
