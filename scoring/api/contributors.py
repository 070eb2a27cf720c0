from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.access import viewer_of
from common.api.serializers import PageQuerySerializer, Serializer, page_response, page_serializer, requested_page
from common.errors import NotFoundError
from common.models import SiteSettings
from common.site import site_of
from discussions.access import get_member
from scoring.data_points import DATA_POINTS
from scoring.models.contributions import Part
from scoring.queries import contributions


class ContributorSerializer(Serializer):
    username = serializers.CharField(source="member.username")
    rank = serializers.IntegerField(help_text="Equal scores share a rank.")
    members = serializers.IntegerField(source="run.members", help_text="How many were scored.")
    percentile = serializers.FloatField()
    multiple = serializers.FloatField(help_text="The score, as a multiple of the average.")
    score = serializers.FloatField(help_text="All members' scores sum to 1.")
    as_of = serializers.DateTimeField(source="run.as_of")


class DataPointSerializer(Serializer):
    data_point = serializers.ChoiceField([point.name for point in DATA_POINTS], source="point.name")


class ContributionPartSerializer(DataPointSerializer):
    amount = serializers.SerializerMethodField(help_text="Before any guard. Null for all but the member.")
    added = serializers.FloatField(help_text="What it added to the multiple.")

    @extend_schema_field(serializers.FloatField(allow_null=True))
    def get_amount(self, part: Part) -> float | None:
        return part.amount if self.context["is_own"] else None


class TrendPointSerializer(Serializer):
    as_of = serializers.DateTimeField()
    multiple = serializers.FloatField()
    rank = serializers.IntegerField(allow_null=True, help_text="Null where the member was not scored.")


class ContributionSerializer(ContributorSerializer):
    parts = ContributionPartSerializer(many=True)
    trend = serializers.SerializerMethodField(help_text="The oldest first.")

    @extend_schema_field(TrendPointSerializer(many=True))
    def get_trend(self, _current: object) -> Any:
        return TrendPointSerializer(self.context["trend"], many=True).data


class WeightSerializer(DataPointSerializer):
    holders = serializers.IntegerField(help_text="Members who have any of it.")
    gain = serializers.FloatField()
    weight = serializers.FloatField(help_text="The weights of all periods sum to 1.")


class ScoredPeriodSerializer(Serializer):
    start = serializers.DateTimeField()
    end = serializers.DateTimeField()
    weight = serializers.FloatField()
    weights = WeightSerializer(many=True)


class ContributionRunSerializer(Serializer):
    as_of = serializers.DateTimeField()
    formula = serializers.ChoiceField(SiteSettings.ContributionFormula.values)
    members = serializers.IntegerField()
    periods = ScoredPeriodSerializer(many=True, help_text="The latest first.")


class Leaderboard(APIView):
    @extend_schema(parameters=[PageQuerySerializer], responses=page_serializer(ContributorSerializer))
    def get(self, request: Request) -> Response:
        """The highest score first. Members who left the leaderboard keep their ranks, and are not listed."""
        rows = contributions.leaderboard(contributions.current_run(), site_of(request._request))
        return page_response(request, requested_page(request, rows), ContributorSerializer)


class Weights(APIView):
    @extend_schema(responses=ContributionRunSerializer)
    def get(self, request: Request) -> Response:
        """The weight of each data point in each period, and the gain that it came from."""
        if (run := contributions.current_run()) is None:
            raise NotFoundError(_("Nobody has been scored yet."))
        return Response(ContributionRunSerializer(run).data)


class MemberContribution(APIView):
    @extend_schema(responses=ContributionSerializer)
    def get(self, request: Request, username: str) -> Response:
        """A score that is not on the leaderboard is shown only to its member and to admins."""
        member, viewer = get_member(username), viewer_of(request)
        standing = contributions.shown_contribution(member, viewer, site_of(request._request))
        context = {"trend": standing.trend, "is_own": viewer == member}
        return Response(ContributionSerializer(standing.current, context=context).data)
