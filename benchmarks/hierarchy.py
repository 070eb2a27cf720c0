"""Times ranking, and measures how far its verdicts can be trusted.

python -m benchmarks.hierarchy [RESPONSES KEY]

KEY has the columns question and correct, spelled as in RESPONSES.
"""

import argparse
import time
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from common.tables import read_table
from surveys.hierarchy import Response, Verdict
from surveys.hierarchy.ranking import rank
from surveys.response_file import read_responses

SIMULATIONS = 1_000
# Algorithm, answers, people, and the chance of predicting a higher answer against that of a lower one (1 is noise).
CROWDS = [
    ("default", 6, 1_000, 0.4),
    ("default", 12, 1_000, 0.4),
    ("default", 12, 100_000, 0.4),
    ("default", 33, 1_320, 0.4),
    ("default", 33, 1_320, 1),
    ("variant", 10, 1_000, 0.1),
    ("variant", 12, 1_000, 0.1),
    ("variant", 33, 1_320, 0.1),
]


def time_crowds(generator: np.random.Generator) -> None:
    for algorithm, answers, people, upward in CROWDS:
        responses = []
        for person in range(people):
            chances = np.where(np.arange(answers) > person % answers, 1, upward)
            predictions = generator.choice(answers, 2, p=chances / chances.sum())
            responses.append(Response(str(person % answers), list(map(str, predictions))))
        start, cpu_start = time.perf_counter(), time.process_time()
        proven = "proven" if rank(responses, algorithm).optimal else "best found"
        print(
            f"{algorithm}, {answers} answers, {people:,} people{', pure noise' if upward == 1 else ''}: "
            f"{time.perf_counter() - start:.2f} s ({time.process_time() - cpu_start:.2f} s CPU), {proven}"
        )


def random_question(generator: np.random.Generator, by_popularity: bool) -> list[Response]:
    answers, people = int(generator.integers(2, 8)), int(generator.choice([15, 30, 60, 150, 400]))
    popularity = generator.dirichlet(np.full(answers, 2))
    given = generator.choice(answers, people, p=popularity)
    shape = people, int(generator.integers(1, 4))
    predicted = generator.choice(answers, shape, p=popularity if by_popularity else None)
    return [Response(str(answer), list(map(str, row))) for answer, row in zip(given, predicted, strict=True)]


def shuffled(responses: list[Response], generator: np.random.Generator) -> list[Response]:
    others = generator.permutation(len(responses))
    return [Response(own.answer, responses[other].predictions) for own, other in zip(responses, others, strict=True)]


def report_false_alarms(label: str, questions: Iterable[list[Response]]) -> None:
    overruled = [rank(responses).verdict == Verdict.OVERRULES for responses in questions]
    print(f"Predictions {label}: {np.mean(overruled):.1%} of {len(overruled):,} questions clearly overruled")


def report_accuracy(questions: dict[str, list[Response]], key_path: Path) -> None:
    key = read_table(key_path, required=["question", "correct"])
    asked: Counter[str] = Counter()
    right: Counter[str] = Counter()
    for title, correct in zip(key.column("question"), key.column("correct"), strict=True):
        hierarchy = rank(questions[title])
        picks = {
            "plurality": hierarchy.plurality,
            "surprisingly popular": (hierarchy.surprisingly_popular,),
            "default": hierarchy.top,
            "variant": rank(questions[title], "variant").answers[:1],
            f"verdict {hierarchy.verdict}, top": hierarchy.top,
            f"verdict {hierarchy.verdict}, plurality": hierarchy.plurality,
        }
        asked.update(picks.keys())
        right.update(name for name, pick in picks.items() if pick == (correct,))
    for name in sorted(asked):
        print(f"{name}: right on {right[name]} of {asked[name]} ({right[name] / asked[name]:.0%})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("responses", type=Path, nargs="?")
    parser.add_argument("key", type=Path, nargs="?")
    arguments = parser.parse_args()
    if arguments.responses and not arguments.key:
        parser.error("responses need a key")

    generator = np.random.default_rng(2022)
    time_crowds(generator)
    for label, by_popularity in (("drawn evenly", False), ("drawn by popularity", True)):
        report_false_alarms(label, (random_question(generator, by_popularity) for _ in range(SIMULATIONS)))
    if arguments.responses:
        real = {each.title: list(each.responses.values()) for each in read_responses(arguments.responses).questions}
        dealt_again = (shuffled(responses, generator) for responses in list(real.values()) * 10)
        report_false_alarms("shuffled among real respondents", dealt_again)
        report_accuracy(real, arguments.key)


if __name__ == "__main__":
    main()
