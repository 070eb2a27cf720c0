from collections.abc import Iterator

from django.urls import URLPattern, URLResolver


def named_routes(patterns: list[URLPattern | URLResolver], prefix: str = "") -> Iterator[tuple[str, list[str]]]:
    """Each route outside the admin, with the names of its parameters."""
    for pattern in patterns:
        if isinstance(pattern, URLPattern):
            yield f"{prefix}{pattern.name}", list(pattern.pattern.regex.groupindex)
        elif pattern.namespace != "admin":
            yield from named_routes(pattern.url_patterns, f"{pattern.namespace}:" if pattern.namespace else prefix)
