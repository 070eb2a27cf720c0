"""Results. Each process keeps them under the question's revision, so a hall of phones costs one ranking."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from django.db.models import QuerySet

from surveys.explanation import VERDICTS, explain
from surveys.hierarchy import Hierarchy
from surveys.limits import MAX_QUESTIONS
from surveys.models import Figure, Question, Survey
from surveys.queries.groups import board_of


@dataclass(frozen=True)
class Tally:
    """The first step of the reveal. Nothing in it, not even its order, hints at the hierarchy."""

    counts: dict[str, int]  # every answer's supporters, most first
    common: list[str]  # what one or two people typed is left out, unless there is little else
    plurality: tuple[str, ...]
    dont_know: int


@dataclass(frozen=True)
class Result:
    hierarchy: Hierarchy
    right_answer: str  # as the teacher typed it
    right_label: str | None  # the answer that it is grouped with, if anyone gave it

    @cached_property
    def tally(self) -> Tally:
        found = self.hierarchy
        counts = dict(sorted({**found.supporters, **found.rare}.items(), key=lambda item: (-item[1], item[0])))
        common = [answer for answer in counts if answer in found.supporters]
        return Tally(counts, common if len(common) > 1 else list(counts), found.plurality, found.dont_know)

    @property
    def is_ranked(self) -> bool:
        return self.hierarchy.shortfall is None

    @property
    def verdict(self) -> str:
        return str(VERDICTS[self.hierarchy.verdict])

    @property
    def explanation(self) -> str:
        return explain(self.hierarchy)

    def rank_of(self, label: str | None) -> int | None:
        return self.hierarchy.rank_of(label) if label and self.is_ranked else None

    @property
    def last_rank(self) -> int:
        return max((self.rank_of(answer) or 0 for answer in self.hierarchy.answers), default=0)

    @property
    def plurality_is_right(self) -> bool:
        """A tie is not a right answer, here or for the hierarchy."""
        return self.hierarchy.plurality == (self.right_label,)

    @property
    def hierarchy_is_right(self) -> bool:
        """With too little to rank, the most given answer stands."""
        return self.hierarchy.top == (self.right_label,) if self.is_ranked else self.plurality_is_right


def result_of(question: Question) -> Result:
    return result_at(question.pk, question.revision, question.survey.algorithm, question.right_answer)


@lru_cache(maxsize=2 * MAX_QUESTIONS)
def result_at(question_id: int, revision: int, algorithm: str, right_answer: str) -> Result:
    # Imported here so that a web process loads numpy only once someone wants a result.
    from surveys.hierarchy.ranking import rank

    board = board_of(Question(pk=question_id, revision=revision))
    right_label = board.label_of(right_answer) if right_answer else None
    return Result(rank(board.grouped_responses(), algorithm), right_answer, right_label)


def shown_figures() -> QuerySet[Figure]:
    return Figure.objects.filter(topic__deleted_at=None, topic__removed_at=None)


def topic_id_of(question: Question) -> int | None:
    """The forum topic that discusses its result."""
    return shown_figures().filter(question=question).values_list("topic", flat=True).last()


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
    results = [QuestionResult(question, result_of(question)) for question in survey.questions.all()]
    marked = [(question, result) for question, result in results if result.right_answer and result.tally.counts]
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
