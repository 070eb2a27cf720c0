"""Faults under `serve`, on SQLite."""

import resource
from contextlib import contextmanager, suppress

import psutil
import pytest

from benchmarks.site import Site
from tests.faults.contention import vote_on_one_chain_through_a_ban
from tests.faults.load import Load
from tests.faults.stacks import family, get, is_alive, kill, wait_until


def test_serve_brings_back_whatever_is_killed(embedded):
    with Load(embedded) as load:
        load.go_on()
        kill(embedded.service("web").children()[:1])
        load.go_on()
        doomed = family(embedded.service("web"))
        kill([embedded.service(name) for name in ("web", "worker")])
        wait_until(lambda: not any(map(is_alive, doomed)), "the dead server's processes are gone")
        load.go_on()
    assert load.statuses.keys() == {None}


@pytest.mark.parametrize("along_with", [[], ["web"]], ids=["alone", "with the web server"])
def test_killing_serve_leaves_no_orphan(embedded, along_with):
    with Load(embedded) as load:
        load.go_on()
        everything = family(embedded.processes["serve"])
        try:
            kill([everything[0], *map(embedded.service, along_with)])
            embedded.processes["serve"].wait()
            wait_until(lambda: not any(map(is_alive, everything)), "every process has stopped")
        finally:
            kill(everything)
        embedded.start()
        load.go_on()
    assert load.statuses.keys() == {None}


@contextmanager
def full_disk(stack):
    """A limit on the size of files makes the kernel refuse writes much as a full disk does, and needs no privileges."""

    def limit(size):
        for process in family(stack.processes["serve"]):
            with suppress(psutil.NoSuchProcess):
                process.rlimit(resource.RLIMIT_FSIZE, (size, hard))

    usual, hard = resource.getrlimit(resource.RLIMIT_FSIZE)
    # Not a whole number of pages, so that one write is torn.
    limit((stack.site.folder / "data" / "site.sqlite3-wal").stat().st_size // 2 + 1001)
    try:
        yield lambda: limit(0)
    finally:
        limit(usual)


@pytest.mark.skipif(not psutil.LINUX, reason="only Linux can limit a running process")
def test_a_full_disk_gives_a_clear_error_and_corrupts_nothing(embedded):
    with Load(embedded) as load:
        load.go_on()
        with full_disk(embedded) as fill_last_gaps:
            wait_until(lambda: load.failures, "a write fails")
            fill_last_gaps()
            wait_until(lambda: len(load.failures) > 100, "many writes have failed")
            assert get(embedded.site.port, f"/p/{load.chain[0]}/")[0] == 200
            assert get(embedded.site.port, "/healthz")[0] == 503
        load.go_on()
    assert load.statuses.keys() == {507}
    assert "disk is full" in load.failures[0][1]
    assert embedded.query("PRAGMA integrity_check") == [("ok",)]


def test_a_backup_of_a_busy_site_is_of_one_instant(embedded, tmp_path):
    with Load(embedded) as load:
        load.go_on()
        embedded.site.run("backup", tmp_path / "live.zip")
    assert load.failures == []
    Site(tmp_path).run("restore", tmp_path / "live.zip")
    Site(tmp_path).run("check_tallies")


def test_32_voters_on_one_chain_through_a_ban(embedded):
    vote_on_one_chain_through_a_ban(embedded)
