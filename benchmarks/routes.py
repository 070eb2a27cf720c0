from collections.abc import Iterator

from django.urls import URLPattern, URLResolver


def named_routes(patterns: list[URLPattern | URLResolver]) -> Iterator[tuple[str, list[str]]]:
    """Each route outside the admin, with the names of its parameters."""
    for pattern in patterns:
        parameters = list(pattern.pattern.regex.groupindex)
        if isinstance(pattern, URLPattern):
            yield str(pattern.name), parameters
        elif pattern.namespace != "admin":
            prefix = f"{pattern.namespace}:" if pattern.namespace else ""
            yield from ((prefix + name, parameters + inner) for name, inner in named_routes(pattern.url_patterns))
