"""Shapes that several apps' calls share."""

from functools import cache
from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from common.jinja import with_query
from common.paging import PAGE_SIZE, M, Page, page_of

MAX_PAGE_SIZE = 100


class Serializer(serializers.Serializer[Any]):
    """Describes and checks a shape. Saving belongs to the actions, which the pages share."""

    @classmethod
    def checked(cls, data: Any) -> dict[str, Any]:
        return dict(_checker(cls).run_validation(data))


@cache
def _checker(shape: type[Serializer]) -> Serializer:
    """Building a serializer's fields costs more than checking data against them, and checking keeps no state."""
    return shape()


class IdField(serializers.IntegerField):
    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=1, max_value=10**15 - 1, **options)


class PageQuerySerializer(Serializer):
    cursor = serializers.CharField(default="", allow_blank=True, help_text="Taken from the `next` of the page before.")
    limit = serializers.IntegerField(default=PAGE_SIZE, min_value=1, max_value=MAX_PAGE_SIZE)


class ProblemSerializer(Serializer):
    code = serializers.CharField()
    message = serializers.CharField()

    def get_fields(self) -> dict[str, Any]:
        # A class attribute of this name would hide the serializer's own.
        by_field = serializers.DictField(child=serializers.ListField(child=serializers.CharField()))
        return {**super().get_fields(), "fields": by_field}


class ErrorSerializer(Serializer):
    error = ProblemSerializer()


@cache
def page_serializer(item: type[serializers.BaseSerializer[Any]]) -> type[Serializer]:
    """For the schema: the shape that `page_response` gives."""
    fields = {"results": item(many=True), "next": serializers.URLField(allow_null=True)}
    return type(item.__name__.replace("Serializer", "PageSerializer"), (Serializer,), fields)


def requested_page(request: Request, rows: QuerySet[M]) -> Page[M]:
    query = PageQuerySerializer.checked(request.query_params)
    return page_of(rows, query["cursor"], query["limit"])


def next_page_url(request: Request, cursor: str | None) -> str | None:
    return request.build_absolute_uri(with_query(request._request, cursor=cursor)) if cursor else None


def page_response(
    request: Request, page: Page[Any], item: type[serializers.BaseSerializer[Any]], **context: Any
) -> Response:
    results = item(page.items, many=True, context=context).data
    return Response({"results": results, "next": next_page_url(request, page.next_cursor)})
