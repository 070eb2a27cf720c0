from django.http import HttpRequest
from django.utils.translation import gettext as _

from common.errors import InputError


def posted_number(request: HttpRequest, name: str) -> int:
    text = request.POST.get(name, "")
    if not (text.isdecimal() and len(text) <= 15):
        raise InputError(_("The site could not understand that request."))
    return int(text)
