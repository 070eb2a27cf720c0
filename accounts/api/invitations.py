from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import limits
from accounts.access import member_of
from accounts.actions.joining import invite, revoke_invitation
from accounts.api.proof import MemberView
from accounts.models import Invitation
from accounts.queries.account import invitations_of
from common.api.serializers import PageQuerySerializer, Serializer, page_response, page_serializer, requested_page


class InvitationSerializer(Serializer):
    id = serializers.IntegerField(read_only=True)
    note = serializers.CharField(default="", allow_blank=True, max_length=limits.MAX_LABEL)
    state = serializers.ChoiceField(Invitation.State.choices, read_only=True)
    invitee = serializers.CharField(source="invitee_name", read_only=True, allow_null=True)
    created_at = serializers.DateTimeField(read_only=True)
    expires_at = serializers.DateTimeField(read_only=True)


class IssuedInvitationSerializer(InvitationSerializer):
    link = serializers.CharField(help_text="Shown only this once.")


class Invitations(MemberView):
    @extend_schema(parameters=[PageQuerySerializer], responses=page_serializer(InvitationSerializer))
    def get(self, request: Request) -> Response:
        return page_response(request, requested_page(request, invitations_of(member_of(request))), InvitationSerializer)

    @extend_schema(request=InvitationSerializer, responses={201: IssuedInvitationSerializer})
    def post(self, request: Request) -> Response:
        invitation, link = invite(member_of(request), **InvitationSerializer.checked(request.data))
        return Response({**InvitationSerializer(invitation).data, "link": link}, 201)


class OneInvitation(MemberView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, invitation_id: int) -> Response:
        revoke_invitation(member_of(request), invitation_id)
        return Response(status=204)
