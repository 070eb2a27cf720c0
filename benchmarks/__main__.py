"""Runs the benchmarks named, or all of them: python -m benchmarks [NAME ...]."""

import subprocess
import sys

ALL = (
    "load",
    "votes",
    "vote_files",
    "wide",
    "classroom",
    "lecture",
    "contributors",
    "backup",
    "hierarchy",
    "grouping",
    "estimator",
)

failed = []
for name in sys.argv[1:] or ALL:
    print(f"\n## {name}\n", flush=True)
    if subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=False).returncode:
        failed.append(name)
sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)
