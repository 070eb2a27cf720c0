"""Draws a phone's screen."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import get_language

from common.pages import is_htmx
from surveys import charts, limits
from surveys.models import Question, Survey
from surveys.queries.phones import Card, OwnResponse


def screen(
    request: HttpRequest, survey: Survey, cards: Sequence[Card], wanted: str | None, **extras: Any
) -> HttpResponse:
    context = {
        "survey": survey,
        "cards": cards,
        "card": _card_to_show(survey, cards, wanted),
        "own_result": _own_result,
        "limits": limits,
        **dict.fromkeys(["keeps_typing", "saved", "problem", "draft"]),
        **extras,
    }
    return render(request, "surveys/_screen.jinja" if is_htmx(request) else "surveys/phone.jinja", context)


def _card_to_show(survey: Survey, cards: Sequence[Card], wanted: str | None) -> Card | None:
    """The one asked for, or else the teacher's, or else the first that is still to answer."""
    choices = [
        *(card for card in cards if str(card.question.pk) == wanted),
        *(card for card in cards if card.question.pk == survey.current_id and not survey.is_at_own_speed),
        *(card for card in cards if card.question.takes_answers and not card.response),
        *cards,
    ]
    return choices[0] if choices else None


def _own_result(card: Card) -> str:
    survey = card.question.survey
    return _drawn_result(card.question, card.own_label or "", survey.key, survey.version, get_language())


@lru_cache(maxsize=256)
def _drawn_result(question: Question, label: str, key: str, version: int, language: str) -> str:
    """The whole hall asks for it at the reveal, and it is the same for all who gave one answer."""
    card = Card(question, OwnResponse("", label, []))
    return render_to_string("surveys/_own_result.jinja", {"card": card, "charts": charts})
