"""Refusals that a person can act on. Pages, the API and commands each show them in their own way."""


class RefusalError(Exception):
    """The request was understood and declined. The message names the cause."""

    status = 400
    code = "invalid"


class InputError(RefusalError):
    """Something typed or uploaded cannot be used."""


class ForbiddenError(RefusalError):
    status = 403
    code = "forbidden"


class NotFoundError(RefusalError):
    status = 404
    code = "not_found"


class ConflictError(RefusalError):
    """The request is fine, but not in the object's present state."""

    status = 409
    code = "conflict"


class RateLimitError(RefusalError):
    status = 429
    code = "rate_limited"

    def __init__(self, message: str, retry_after: int) -> None:
        super().__init__(message)
        self.retry_after = retry_after
