"""Base classes for the admin's lists. Every staff member is an admin, so Django's permissions play no part."""

import unicodedata
from collections.abc import Sequence
from typing import Any

from django.contrib.admin import ShowFacets, SimpleListFilter
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.db.models import Field, Model, Q, QuerySet
from django.http import HttpRequest
from django.utils.functional import cached_property
from unfold.admin import ModelAdmin

MAX_COUNTED = 10_000
MAX_RELATED_MATCHES = 100


class CappedPaginator(Paginator):  # type: ignore[type-arg]
    """Stops counting at a depth that nobody pages to. Search and filters reach the rows beyond."""

    template_name = "admin/capped_pagination.html"

    @cached_property
    def count(self) -> int:
        rows: Any = self.object_list
        return int(rows.order_by().values("pk")[:MAX_COUNTED].count())

    @property
    def is_capped(self) -> bool:
        return self.count == MAX_COUNTED


class ListAdmin(ModelAdmin):
    """A list that stays quick at a million rows.

    `search_fields` are matched whole, as typed or case-folded, so that an index finds them. Name indexed fields,
    such as "id" or "author__username_key". Add only indexed columns to `sortable_by`.
    """

    paginator = CappedPaginator
    show_full_result_count = False
    show_facets = ShowFacets.NEVER
    list_per_page = 25
    ordering: Sequence[str] = ("-pk",)
    sortable_by: Sequence[str] = ()
    search_fields: Sequence[str] = ("pk",)

    def __init__(self, model: type[Model], admin_site: Any) -> None:
        super().__init__(model, admin_site)
        # A dropdown would load every row of the other table.
        self.raw_id_fields = [field.name for field in model._meta.fields if field.is_relation]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        if not (term := search_term.strip()):
            return queryset, False
        matches = Q(pk__in=[])
        for path in self.get_search_fields(request):
            matches |= _equals(queryset.model, path, term)
        return queryset.filter(matches), False

    def has_module_permission(self, request: HttpRequest) -> bool:
        return bool(self.admin_site.has_permission(request))

    def has_view_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return self.has_module_permission(request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.has_module_permission(request)

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return self.has_module_permission(request)

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return self.has_module_permission(request)


class ReadOnlyAdmin(ListAdmin):
    """For rows that are derived from others, or that only the site's own actions may change."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False


class SealedAdmin(ReadOnlyAdmin):
    """For rows with columns that admins may not see. Django would let an address filter on any of them."""

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest) -> bool:
        return False


def condition_filter(parameter: str, label: Any, **choices: tuple[Any, Q]) -> type[SimpleListFilter]:
    """A filter with a choice for each labelled condition."""

    class ConditionFilter(SimpleListFilter):
        title, parameter_name = label, parameter

        def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
            return [(name, text) for name, (text, _condition) in choices.items()]

        def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
            chosen = choices.get(self.value() or "")
            return queryset.filter(chosen[1]) if chosen else queryset

    return ConditionFilter


def _equals(model: type[Model], path: str, term: str) -> Q:
    name, _, rest = path.partition("__")
    field: Any = model._meta.pk if name == "pk" else model._meta.get_field(name)
    if not rest:
        return Q(**{f"{name}__in": _values_for(field, term)})
    # Finding the related rows first spares a join, which would defeat the indexes under an OR.
    related = field.related_model._default_manager.filter(_equals(field.related_model, rest, term))
    return Q(**{f"{name}__in": list(related.values_list("pk", flat=True)[:MAX_RELATED_MATCHES])})


def _values_for(field: "Field[Any, Any]", term: str) -> set[Any]:
    """Empty when the field could not hold the term, as with a word for an id."""
    target = getattr(field, "target_field", field)
    try:
        values = {target.to_python(text) for text in (term, unicodedata.normalize("NFKC", term).casefold())}
        for value in values:
            target.run_validators(value)
    except ValidationError:
        return set()
    return values
