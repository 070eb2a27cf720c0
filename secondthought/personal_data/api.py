from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import member_of
from accounts.api.proof import MemberView, ProofSerializer
from secondthought.personal_data.actions import delete_member, export_member


class AccountDeletionSerializer(ProofSerializer):
    erase = serializers.BooleanField(help_text="True deletes your posts and votes too. False leaves them, unnamed.")


class Export(MemberView):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request) -> Response:
        """All that the site holds about you."""
        return Response(export_member(member_of(request)))


class Deletion(MemberView):
    @extend_schema(request=AccountDeletionSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Delete your account. This cannot be undone."""
        delete_member(member_of(request), **AccountDeletionSerializer.proven(request))
        return Response(status=204)
