"""What the tables of who may use which route have in common."""

import io
from typing import NamedTuple

from django.db import transaction
from django.urls import reverse

PARTICIPANT = "t" * 32


class Call(NamedTuple):
    """In `arguments` and `body`, a key of the test's `world` stands for its value."""

    allowed: set[str]
    method: str = "get"
    arguments: tuple[str, ...] = ()
    body: dict | None = None


def is_let_in(client, name, call, world):
    """Makes the call, and takes back whatever it changed."""
    address = reverse(name, args=[world.get(argument, argument) for argument in call.arguments])
    body = {field: world.get(str(value), value) for field, value in (call.body or {}).items()}
    files = [value.seek(0) for value in body.values() if isinstance(value, io.BytesIO)]
    options = {"format": "multipart"} if files and name.startswith("api:") else {}
    client.cookies["participant"] = PARTICIPANT
    with transaction.atomic():
        response = getattr(client, call.method)(address, body, headers={"Participant-Token": PARTICIPANT}, **options)
        transaction.set_rollback(True)
    assert response.status_code in (200, 201, 204, 302, 401, 403, 404), response.content
    is_sent_to_sign_in = response.get("Location", "").startswith((reverse("account_login"), reverse("admin:login")))
    is_form_again = call.method == "post" and b"<form" in response.content.split(b"<main")[-1]
    return response.status_code < 400 and not is_sent_to_sign_in and not is_form_again


def roles_let_in(people, api, visit, name, call, world):
    client_for = api if name.startswith("api:") else visit
    with transaction.atomic():
        roles = {role for role, member in people.items() if is_let_in(client_for(member), name, call, world)}
        # Takes back the tokens and sessions too, of which a member may have only so many.
        transaction.set_rollback(True)
    return roles
