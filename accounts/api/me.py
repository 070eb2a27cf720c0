from django.contrib.auth import update_session_auth_hash
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.authentication import SessionAuthentication
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import limits
from accounts.access import member_of
from accounts.actions.email import change_email, send_confirmation
from accounts.actions.passwords import require_password, set_password
from accounts.actions.profile import change_profile
from accounts.api.proof import MemberView, ProofSerializer
from accounts.models import Member
from accounts.queries.account import addresses_of, has_two_factor
from common.api.serializers import Serializer
from common.errors import RefusalError


class MeSerializer(Serializer):
    username = serializers.CharField(read_only=True)
    role = serializers.ChoiceField(Member.Role.choices, read_only=True)
    date_joined = serializers.DateTimeField(read_only=True)
    suspended_until = serializers.DateTimeField(read_only=True, allow_null=True)
    two_factor = serializers.SerializerMethodField()
    bio = serializers.CharField(required=False, allow_blank=True, max_length=limits.MAX_BIO)
    wants_email = serializers.BooleanField(required=False, help_text="Mail goes only to a confirmed address.")
    on_leaderboard = serializers.BooleanField(required=False)

    def get_two_factor(self, member: Member) -> bool:
        return has_two_factor(member)


class AddressesSerializer(Serializer):
    confirmed = serializers.CharField(allow_null=True)
    unconfirmed = serializers.CharField(allow_null=True, help_text="Replaces `confirmed` once its link is opened.")


class ChangedAddressesSerializer(AddressesSerializer):
    link_sent = serializers.BooleanField()


class NewAddressSerializer(ProofSerializer):
    email = serializers.EmailField(allow_blank=True, max_length=limits.MAX_EMAIL, help_text="Empty to have none.")


class NewPasswordSerializer(Serializer):
    password = serializers.CharField(trim_whitespace=False)
    new_password = serializers.CharField(trim_whitespace=False)


class Me(MemberView):
    @extend_schema(responses=MeSerializer)
    def get(self, request: Request) -> Response:
        return Response(MeSerializer(member_of(request)).data)

    @extend_schema(request=MeSerializer, responses=MeSerializer)
    def patch(self, request: Request) -> Response:
        change_profile(member_of(request), **MeSerializer.checked(request.data))
        return self.get(request)


class Email(MemberView):
    @extend_schema(responses=AddressesSerializer)
    def get(self, request: Request) -> Response:
        return Response(addresses_of(member_of(request))._asdict())

    @extend_schema(request=NewAddressSerializer, responses=ChangedAddressesSerializer)
    def put(self, request: Request) -> Response:
        member = member_of(request)
        change_email(member, NewAddressSerializer.proven(request)["email"])
        try:
            link_sent = bool(send_confirmation(member))
        except RefusalError:
            link_sent = False
        return Response({**addresses_of(member)._asdict(), "link_sent": link_sent})


class Confirmation(MemberView):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request) -> Response:
        """Mail the link for your unconfirmed address again."""
        send_confirmation(member_of(request))
        return Response(status=204)


class Password(MemberView):
    @extend_schema(request=NewPasswordSerializer, responses={204: None})
    def put(self, request: Request) -> Response:
        """Change your password. Other sessions end; tokens stay."""
        member, data = member_of(request), NewPasswordSerializer.checked(request.data)
        require_password(request._request, member, data["password"])
        set_password(member, data["new_password"])
        if isinstance(request.successful_authenticator, SessionAuthentication):
            update_session_auth_hash(request._request, member)
        return Response(status=204)
