from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from common.page_cache import cached_for_guests


@require_safe
@cached_for_guests
def about(request: HttpRequest) -> HttpResponse:
    return render(request, "discussions/about.jinja")
