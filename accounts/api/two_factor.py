from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import member_of
from accounts.actions import two_factor
from accounts.api.proof import MemberView, ProofSerializer
from common.api.serializers import Serializer


class TotpSecretSerializer(Serializer):
    secret = serializers.CharField()
    url = serializers.CharField(help_text="The otpauth: address that an authenticator app scans.")


class TotpProofSerializer(ProofSerializer):
    secret = serializers.RegexField(r"^[A-Z2-7]{32}$")
    code = serializers.RegexField(r"^[0-9]{6}$", help_text="What the authenticator app shows for that secret.")


class RecoveryCodesSerializer(Serializer):
    recovery_codes = serializers.ListField(child=serializers.CharField())


class Secret(MemberView):
    @extend_schema(request=None, responses=TotpSecretSerializer)
    def post(self, request: Request) -> Response:
        """A fresh secret for an authenticator app. Nothing changes until you turn two-factor on with it."""
        return Response(two_factor.new_secret(member_of(request)))


class TurnOn(MemberView):
    @extend_schema(request=TotpProofSerializer, responses=RecoveryCodesSerializer)
    def post(self, request: Request) -> Response:
        codes = two_factor.turn_on(member_of(request), **TotpProofSerializer.proven(request))
        return Response({"recovery_codes": codes})


class TurnOff(MemberView):
    @extend_schema(request=ProofSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        ProofSerializer.proven(request)
        two_factor.turn_off(member_of(request))
        return Response(status=204)


class RecoveryCodes(MemberView):
    @extend_schema(request=ProofSerializer, responses=RecoveryCodesSerializer)
    def post(self, request: Request) -> Response:
        """Replace your recovery codes."""
        ProofSerializer.proven(request)
        return Response({"recovery_codes": two_factor.renew_recovery_codes(member_of(request))})
