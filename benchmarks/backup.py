"""Backs up and restores a site of many votes, and prints the time and memory that each takes.

The site starts on SQLite. With DATABASE_URL, it also moves to a new database there, and is backed up from that.
"""

import argparse
import os
import time
from pathlib import Path

from benchmarks.site import Site, new_site
from benchmarks.stacks import scratch_database

POSTS = 2000
# Everyone votes on everything. The tallies are left out, since only the number of rows matters here.
MAKE_VOTES = """
    PRAGMA cache_size = -500000;
    INSERT INTO discussions_voteevent (thread_id, member_id, post_id, value, moment, cast_at)
    SELECT thread_id, member.id, post.id, random() % 2, post.id,
        datetime(1700000000 + abs(random()) % 99999999, 'unixepoch') || '.' || (100000 + abs(random()) % 900000)
    FROM discussions_post post, accounts_member member;
    INSERT INTO discussions_vote (thread_id, member_id, post_id, value, moment, cast_at, first_value, first_moment)
    SELECT thread_id, member_id, post_id, value, moment, cast_at, value, moment FROM discussions_voteevent;
"""
FILL = f"""
from django.db import connection
from accounts.models import Member
from discussions.models import Post, Thread
author, threads = Member.objects.first(), Thread.objects.bulk_create(Thread() for _ in range({POSTS}))
Post.objects.bulk_create(Post(thread=thread, author=author, title="A topic", fingerprint=0) for thread in threads)
connection.connection.executescript({MAKE_VOTES!r})
"""


def measure(label: str, site: Site, command: str, file: Path) -> None:
    started = time.perf_counter()
    _pid, status, used = os.wait4(site.start(command, file).pid, 0)
    if status:
        raise RuntimeError(site.log.read_text())
    seconds, processor = time.perf_counter() - started, used.ru_utime + used.ru_stime
    print(f"{label}: {seconds:.1f} s, {processor:.1f} s of its own processor time, {used.ru_maxrss / 1024:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--votes", type=int, default=2_000_000)
    votes = parser.parse_args().votes
    with new_site() as site, new_site() as restored, scratch_database() as address:
        site.add_members([f"member{number}" for number in range(votes // POSTS)])
        site.run("shell", "--command", FILL)
        file = site.folder / "site.zip"
        measure("backup from SQLite", site, "backup", file)
        print(f"{votes:,} votes and as many events make a file of {file.stat().st_size / 2**20:.0f} MB")
        measure("restore to SQLite", restored, "restore", file)
        if address:
            restored.variables["DATABASE_URL"] = address
            measure("restore to PostgreSQL", restored, "restore", file)
            measure("backup from PostgreSQL", restored, "backup", file)


if __name__ == "__main__":
    main()
