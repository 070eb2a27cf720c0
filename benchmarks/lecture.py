"""Survey writes and cold reads, from a class to the largest hall: python -m benchmarks.lecture."""

import orjson

from benchmarks.stacks import scratch_site, stack_name

TIME = "import json; from benchmarks.lecture_timings import time_surveys; print(json.dumps(time_surveys()))"


def main() -> None:
    with scratch_site() as site:
        site.run("migrate")
        columns: dict[str, dict[str, float]] = orjson.loads(site.run("shell", "--verbosity", "0", "--command", TIME))
    print(f"| {stack_name()}, median ms | {' | '.join(columns)} |\n|---|{'--:|' * len(columns)}")
    for name in next(iter(columns.values())):
        print(f"| {name} | {' | '.join(f'{column[name]:,.0f}' for column in columns.values())} |")


if __name__ == "__main__":
    main()
