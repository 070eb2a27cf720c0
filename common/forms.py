from collections.abc import Iterator
from contextlib import contextmanager

from django import forms

from common.errors import RefusalError


@contextmanager
def refusals_shown_on(form: forms.BaseForm) -> Iterator[None]:
    """Turns an action's refusal into the form's error, so that the page comes back with what was typed."""
    try:
        yield
    except RefusalError as refusal:
        form.add_error(None, str(refusal))
