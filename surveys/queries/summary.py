"""A whole survey's results, marked against its right answers."""

from dataclasses import dataclass
from typing import NamedTuple

from surveys.models import Question, Survey
from surveys.queries.results import results_of
from surveys.result import Result


class QuestionResult(NamedTuple):
    question: Question
    result: Result


@dataclass(frozen=True)
class Misconception:
    question: Question
    answer: str
    supporters: int
    share: float
    rank: int | None


@dataclass(frozen=True)
class Summary:
    """`marked` counts the questions that have both a right answer and responses."""

    results: list[QuestionResult]
    marked: int
    plurality_right: int
    hierarchy_right: int
    misconceptions: list[Misconception]  # wrong answers that are common enough to rank, the most widely held first


def summary_of(survey: Survey) -> Summary:
    results = [QuestionResult(*each) for each in results_of(survey).items()]
    marked = [(question, result) for question, result in results if result.right_answer and result.hierarchy.plurality]
    misconceptions = [
        Misconception(question, answer, people, people / result.hierarchy.respondents, result.rank_of(answer))
        for question, result in marked
        for answer, people in result.hierarchy.supporters.items()
        if answer != result.right_label
    ]
    return Summary(
        results,
        marked=len(marked),
        plurality_right=sum(result.plurality_is_right for _question, result in marked),
        hierarchy_right=sum(result.hierarchy_is_right for _question, result in marked),
        misconceptions=sorted(misconceptions, key=lambda each: -each.share),
    )
