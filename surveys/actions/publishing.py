"""Takes a revealed question to the forum, so that the class can argue it out."""

import textwrap

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Member
from common.errors import ConflictError
from common.markdown import plain_text
from discussions.actions.posts import create_topic
from discussions.limits import MAX_TITLE
from discussions.models import Post
from surveys import charts
from surveys.access import changing_question
from surveys.literal import as_markdown
from surveys.models import Figure, Question, Stage, new_key
from surveys.queries.results import result_of, topic_id_of
from surveys.result import Result


def publish(member: Member, question_id: int) -> Post:
    """A question that has a topic already keeps it."""
    with changing_question(member, question_id) as question:
        if question.stage != Stage.REVEALED:
            raise ConflictError(_("Reveal the result to the class first."))
        if topic_id := topic_id_of(question):
            return Post.objects.get(pk=topic_id)
        result, key = result_of(question), new_key()
        if not result.tally.counts:
            raise ConflictError(_("There are no answers to discuss."))
        chart = charts.ladder(result)
        bars = "; ".join(f"{bar.label} ({bar.people})" for bar in chart.bars)
        topic = create_topic(
            member,
            title=_title(question),
            body=_body(question, result),
            tags=["survey"],
            figure_url=reverse("survey_figure", args=[key]),
            figure_alt=_("%(chart)s, with each answer’s supporters: %(bars)s") % {"chart": chart.title, "bars": bars},
        )
        Figure.objects.create(key=key, topic=topic, question=question, svg=charts.chart_file(question, "hierarchy"))
    return topic


def _title(question: Question) -> str:
    """A long question usually builds up to the one sentence that asks."""
    text = plain_text(question.prompt_html)
    if "?" in text:
        text = text[: text.rindex("?") + 1]
    if len(text) > MAX_TITLE // 2 and text.endswith("?"):
        text = f"{question.survey.title}: {text.rpartition('. ')[2]}"
    return textwrap.shorten(text, MAX_TITLE, placeholder="…") or question.survey.title


def _body(question: Question, result: Result) -> str:
    paragraphs = [question.prompt, f"**{result.verdict}** {as_markdown(result.explanation)}"]
    if result.right_answer:
        paragraphs.append(as_markdown(_("The right answer is “%(answer)s”.") % {"answer": result.right_answer}))
    return "\n\n".join(paragraphs)
