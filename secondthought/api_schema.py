"""Serves the OpenAPI schema. It changes only with the code, so each process writes it once."""

from functools import cache
from typing import Any

from django.http import HttpResponse
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import OpenApiJsonRenderer, OpenApiYamlRenderer
from drf_spectacular.utils import extend_schema
from drf_spectacular.views import SpectacularAPIView
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.request import Request


class SchemaView(SpectacularAPIView):
    # Unlike the calls, this comes in two formats: YAML and JSON.
    content_negotiation_class = DefaultContentNegotiation

    @extend_schema(exclude=True)
    def get(self, request: Request, *args: Any, **kwargs: Any) -> HttpResponse:
        renderer = request.accepted_renderer
        return HttpResponse(_rendered(renderer.format), content_type=f"{renderer.media_type}; charset=utf-8")


@cache
def _rendered(spelling: str) -> Any:
    renderer = OpenApiJsonRenderer() if spelling == "json" else OpenApiYamlRenderer()
    return renderer.render(SchemaGenerator().get_schema(public=True), renderer_context={})
