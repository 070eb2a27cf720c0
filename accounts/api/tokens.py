from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import limits
from accounts.access import member_of
from accounts.actions.tokens import make_token, revoke_token
from accounts.api.proof import MemberView, ProofSerializer
from accounts.queries.account import tokens_of
from common.api.serializers import PageQuerySerializer, Serializer, page_response, page_serializer, requested_page


class TokenSerializer(Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    created_at = serializers.DateTimeField()


class NewTokenSerializer(ProofSerializer):
    name = serializers.CharField(max_length=limits.MAX_LABEL)


class IssuedTokenSerializer(TokenSerializer):
    token = serializers.CharField(help_text="Shown only this once.")


class Tokens(MemberView):
    @extend_schema(parameters=[PageQuerySerializer], responses=page_serializer(TokenSerializer))
    def get(self, request: Request) -> Response:
        return page_response(request, requested_page(request, tokens_of(member_of(request))), TokenSerializer)

    @extend_schema(request=NewTokenSerializer, responses={201: IssuedTokenSerializer})
    def post(self, request: Request) -> Response:
        token, secret = make_token(member_of(request), **NewTokenSerializer.proven(request))
        return Response({**TokenSerializer(token).data, "token": secret}, 201)


class OneToken(MemberView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, token_id: int) -> Response:
        revoke_token(member_of(request), token_id)
        return Response(status=204)
