"""Measures the estimators against the known truth of simulated worlds: python -m benchmarks.estimator [SEED]."""

import sys

import numpy as np

from benchmarks.worlds import Discussion, World, simulate
from scoring.informed import adjusted, classic
from scoring.informed.estimate import overall_probability
from scoring.informed.evidence import Evidence, Forest
from scoring.informed.recount import History, recount

WORLDS = {
    "One argument, two idle replies": World(),
    "Nobody selects what to read": World(avoidance=1),
    "Echo: nobody is swayed": World(arguments=0, avoidance=10),
    "Few people return": World(returning=0.1),
    "Few return, and few vote before reading": World(returning=0.1, vote_first=0.05),
    "Half of the convinced keep their vote": World(updating=0.5),
    "A brigade arrives late": World(arguments=0, brigade=0.3),
    "Many change their mind unprompted": World(fickle=0.15),
    "Three arguments": World(arguments=3),
    "An argument and its rebuttal": World(answers=1),
    "A rebuttal is itself rebutted": World(answers=2),
    "The argument is below an idle reply": World(buried=True),
    "A tree of 60 idle replies": World(arguments=0, idle=60, nested=0.7, reach=0.25),
    "5 voters": World(voters=5),
    "30 voters": World(voters=30),
    "5,000 voters": World(voters=5000),
    "200 replies, 2 of them arguments": World(voters=1000, arguments=2, idle=198, reach=0.08),
}
WATCHED = {
    "Idle replies": World(arguments=0, avoidance=1),
    "Echo": World(arguments=0, avoidance=10),
    "A brigade arrives late": World(arguments=0, brigade=0.3),
    "Idle replies, many change their mind unprompted": World(arguments=0, fickle=0.15),
    "One argument, two idle replies": World(),
}
THREADS, WATCHED_THREADS, MIN_VOTERS = 400, 200, 5
ROW = "| {} | {:.3f} | {:.3f} | {:.3f} | {:.0%} | {:.0%} |"


def shown(forest: Forest, history: History) -> Evidence:
    """The evidence that the site scores."""
    return recount(forest, history, method=3).fit_to_show(MIN_VOTERS, np.zeros(len(forest), np.bool_))


def accuracy(discussion: Discussion) -> list[float]:
    """The errors of the raw ratio and both estimators, then whether each estimator's interval holds the truth."""
    evidence, truth = shown(discussion.forest, discussion.history), discussion.truth
    estimates = classic.estimate(evidence), adjusted.estimate(evidence)
    errors = [abs(p[0] - truth) for p in (overall_probability(evidence), *(estimate.p for estimate in estimates))]
    return errors + [estimate.low[0] <= truth <= estimate.high[0] for estimate in estimates]


def ever_convincing(discussion: Discussion) -> bool:
    """Whether any reply to the post is called convincing after any vote. Each prefix is scored as its own thread."""
    forest, history = discussion.forest, discussion.history
    prefix, event = np.tril_indices(len(history.post))
    offset = np.repeat(np.arange(len(history.post)) * len(forest), len(forest))
    row = np.arange(len(offset)) - offset
    parent = np.where(forest.parent[row] >= 0, forest.parent[row] + offset, -1)
    prefixes = History(history.member[event], history.post[event] + prefix * len(forest), history.value[event], event)
    evidence = shown(Forest(row + offset, parent, forest.posted_at[row], forest.author[row]), prefixes)
    return bool(adjusted.estimate(evidence).convincing[parent[evidence.tallies.target] < 0].any())


def main(seed: int) -> None:
    rng = np.random.default_rng(seed)
    print("| World | Raw error | Classic error | Adjusted error | Classic coverage | Adjusted coverage |")
    print("|---|--:|--:|--:|--:|--:|")
    means = []
    for name, world in WORLDS.items():
        means.append(np.mean([accuracy(simulate(world, rng)) for _ in range(THREADS)], axis=0))
        print(ROW.format(name, *means[-1]), flush=True)
    print(ROW.format("All worlds", *np.mean(means, axis=0)))
    print("\n| World | Posts with a reply ever called convincing |\n|---|--:|")
    for name, world in WATCHED.items():
        alarms = np.mean([ever_convincing(simulate(world, rng)) for _ in range(WATCHED_THREADS)])
        print(f"| {name} | {alarms:.0%} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1)
