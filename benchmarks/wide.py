"""Every page, call, admin list, task and command, on a large site and on a tenth of it: python -m benchmarks.wide."""

import orjson

from benchmarks.stacks import scratch_site, stack_name

SCALES = (0.1, 1)
BUILD = "from benchmarks.big_site import build; build({scale})"
TIME = "import json; from benchmarks.timings import time_everything; print(json.dumps(time_everything()))"


def timings_at(scale: float) -> dict[str, list[float]]:
    with scratch_site() as site:
        site.run("migrate")
        site.run("shell", "--verbosity", "0", "--command", BUILD.format(scale=scale))
        timings: dict[str, list[float]] = orjson.loads(site.run("shell", "--verbosity", "0", "--command", TIME))
    return timings


def main() -> None:
    small, large = map(timings_at, SCALES)
    print(f"| {stack_name()}, median ms | A tenth | Full size | Full size, cold |\n|---|--:|--:|--:|")
    for name, times in sorted(large.items(), key=lambda item: -max(item[1])):
        cold = f"{times[1]:,.0f}" if times[1:] else ""
        print(f"| {name} | {small.get(name, [float('nan')])[0]:,.0f} | {times[0]:,.0f} | {cold} |")


if __name__ == "__main__":
    main()
