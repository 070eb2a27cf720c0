"""A token is not enough for what could hand over or end the account, since tokens leak."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.authentication import SessionAuthentication
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.views import APIView

from accounts.access import member_of
from accounts.actions.passwords import require_password, signed_in_recently
from common.api.serializers import Serializer
from common.errors import ForbiddenError


class MemberView(APIView):
    permission_classes = [IsAuthenticated]


class ProofSerializer(Serializer):
    password = serializers.CharField(
        required=False,
        trim_whitespace=False,
        help_text="Your password. Only a session that signed in within the last five minutes may leave it out.",
    )

    @classmethod
    def proven(cls, request: Request) -> dict[str, Any]:
        """The rest of the body, once the caller has shown that they are the member."""
        data = cls.checked(request.data)
        by_session = isinstance(request.successful_authenticator, SessionAuthentication)
        if "password" in data:
            require_password(request._request, member_of(request), data.pop("password"))
        elif not (by_session and signed_in_recently(request._request)):
            raise ForbiddenError(_("Send your password to do that."))
        return data
