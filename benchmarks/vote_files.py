"""score_votes on 1,000,000 events, and import_votes on 173,000: python -m benchmarks.vote_files."""

import os
import random
import subprocess
import sys
import time

from benchmarks.site import COMMAND, Site
from benchmarks.stacks import scratch_site, stack_name
from benchmarks.streams import site_events, write_events

# The threads of each file, as (posts, events).
SCORED = {
    "100,000 events in 500 threads": [(10, 200)] * 500,
    "1,000,000 events in 5,000 threads": [(10, 200)] * 5_000,
    "1,000,000 events in one thread of 20,000 posts": [(20_000, 1_000_000)],
}
IMPORTED = [(1, 40)] * 2_900 + [(12, 570)] * 100


def timed(site: Site, *arguments: object) -> str:
    began = time.perf_counter()
    command = [*COMMAND, *map(str, arguments)]
    child = subprocess.Popen(command, env=site.environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _pid, child.returncode, usage = os.wait4(child.pid, 0)
    if child.returncode:
        raise RuntimeError(f"{arguments[0]} failed")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return f"{time.perf_counter() - began:.1f} s, {megabytes:.0f} MB"


def main() -> None:
    rng = random.Random(11)
    with scratch_site() as site:
        path = site.folder / "events.jsonl"
        for name, threads in SCORED.items():
            write_events(path, list(site_events(rng, threads, members=20_000)))
            print(f"score_votes, {name}: {timed(site, 'score_votes', path)}", flush=True)
        events = list(site_events(rng, IMPORTED, members=11_000))
        write_events(path, events)
        site.run("migrate")
        print(f"import_votes into {stack_name()}, {len(events):,} events: {timed(site, 'import_votes', path)}")


if __name__ == "__main__":
    main()
