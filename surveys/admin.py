"""The admin looks, and removes abuse. Surveys are written and run on their own pages."""

from typing import Any

from django.contrib import admin
from django.db.models import F, Model, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from common.admin import ListAdmin, ReadOnlyAdmin
from surveys.models import Figure, GroupingStep, Picture, Question, Response, Suggestions, Survey
from surveys.site_wide import delete_responses

BY_QUESTION = ("question", "question__survey__code")


class Lean(ReadOnlyAdmin):
    """For rows that belong to a question. Lists leave out their large columns."""

    large_fields: tuple[str, ...] = ()
    list_select_related: tuple[str, ...] = ("question",)
    search_fields: tuple[str, ...] = BY_QUESTION
    search_help_text = _("A question’s id, or a survey’s join code.")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        rows: QuerySet[Any] = super().get_queryset(request)
        return rows.defer(*self.large_fields)


@admin.register(Survey)
class SurveyAdmin(ListAdmin):
    list_display = ("title", "code", "owner", "state", "is_paced", "requires_sign_in", "created_at")
    list_filter = ("state", "is_paced", "requires_sign_in")
    list_select_related = ("owner",)
    search_fields = ("pk", "code", "owner__username_key")
    search_help_text = _("An id, a join code or the owner’s username.")
    fields = ("title", "owner", "co_teachers", "code", "state", "is_paced", "requires_sign_in", "algorithm")
    readonly_fields = fields[2:]
    view_on_site = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Survey, form: Any, change: bool) -> None:
        # A class may be running, so nothing else is written back.
        Survey.objects.filter(pk=obj.pk).update(title=obj.title, owner=obj.owner, version=F("version") + 1)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> tuple[Any, ...]:
        """Counts what goes with them. Django would list every response, and refuse for the read-only rows."""
        counts = {
            Survey._meta.verbose_name_plural: len(objs),
            Question._meta.verbose_name_plural: Question.objects.filter(survey__in=objs).count(),
            Response._meta.verbose_name_plural: Response.objects.filter(question__survey__in=objs).count(),
        }
        return [str(survey) for survey in objs], counts, set(), []


@admin.register(Question)
class QuestionAdmin(ReadOnlyAdmin):
    list_display = ("__str__", "id", "survey", "position", "stage")
    list_filter = ("stage",)
    list_select_related = ("survey",)
    search_fields = ("pk", "survey__code", "survey__owner__username_key")
    search_help_text = SurveyAdmin.search_help_text
    fields = ("survey", "position", "prompt", "right_answer", "picture_alt", "stage")
    view_on_site = False


@admin.register(Response)
class ResponseAdmin(Lean):
    """It does not show the member behind an anonymous response."""

    list_display = ("__str__", "predictions", "name", "question", "saved_at")
    list_filter = (("answer", admin.EmptyFieldListFilter),)
    list_per_page = 25
    list_select_related = ()
    fields = ("question", "name", "answer", "predictions", "saved_at")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Response]:
        # With a join, a search would sort a copy of the question for each of its responses.
        return super().get_queryset(request).prefetch_related("question")

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return self.has_module_permission(request)

    def delete_model(self, request: HttpRequest, obj: Response) -> None:
        delete_responses(Response.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Response]) -> None:
        delete_responses(queryset)


@admin.register(Picture)
class PictureAdmin(Lean):
    list_display = fields = ("question",)
    list_filter = ("question__survey__state",)
    large_fields = ("webp",)


@admin.register(GroupingStep)
class GroupingStepAdmin(Lean):
    list_display = ("created_at", "description", "question")
    list_filter = ("created_at",)
    large_fields = ("groups",)


@admin.register(Suggestions)
class SuggestionsAdmin(Lean):
    list_display = ("question", "warning", "wanted_at")
    list_filter = (("wanted_at", admin.EmptyFieldListFilter),)
    large_fields = ("merges",)


@admin.register(Figure)
class FigureAdmin(Lean):
    list_display = fields = ("key", "topic", "question", "created_at")
    list_filter = ("created_at",)
    list_select_related = ("question", "topic")
    search_fields = ("key", "topic", *BY_QUESTION)
    large_fields = ("svg",)
