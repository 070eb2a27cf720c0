from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from common.api.serializers import Serializer
from discussions.api.serializers import InformedSerializer, TallySerializer


class EffectSerializer(Serializer):
    reply = serializers.IntegerField(source="reply.pk")
    level = serializers.IntegerField(help_text="1 for a direct reply.")
    posted_at = serializers.DateTimeField(source="reply.created_at")
    informed = TallySerializer()
    uninformed_method_1 = TallySerializer()
    uninformed_method_3 = TallySerializer()
    p = serializers.FloatField(help_text="The chance of an upvote, having considered the reply and those below it.")
    q = serializers.FloatField(help_text="Having considered its parent, but not the reply.")
    r = serializers.FloatField(help_text="Having considered the reply, and nothing below it.")
    weight = serializers.FloatField()


class TopReplyGapSerializer(Serializer):
    reply = serializers.IntegerField(source="reply.pk")
    total = serializers.FloatField(help_text="The informed tally's share of upvotes less the uninformed tally's.")
    persuasion = serializers.FloatField(help_text="The part that is minds changed.")
    selection = serializers.FloatField(help_text="The part that is who chose to read the reply.")


class MomentSerializer(Serializer):
    time = serializers.DateTimeField()
    tally = TallySerializer()


class AnalysisSerializer(Serializer):
    post = serializers.IntegerField(source="post.pk")
    estimator = serializers.CharField(help_text="The one that the site shows, and that `effects` comes from.")
    raw = TallySerializer()
    classic = InformedSerializer()
    adjusted = InformedSerializer()
    effects = EffectSerializer(many=True, help_text="The weightiest replies that count, in reading order.")
    gap = TopReplyGapSerializer(allow_null=True)
    timeline = MomentSerializer(many=True, help_text="The raw tally, in steps of several voters.")


class PostAnalysis(APIView):
    @extend_schema(responses=AnalysisSerializer)
    def get(self, request: Request, post_id: int) -> Response:
        """How a post came by its score: its tallies, each reply's effect, and how opinion moved."""
        # Imported here so that a web process loads numpy only if someone asks for an analysis.
        from scoring.queries.analysis import analyse

        return Response(AnalysisSerializer(analyse(post_id)).data)
