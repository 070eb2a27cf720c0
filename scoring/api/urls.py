from django.urls import path

from scoring.api import analysis, contributors

urlpatterns = [
    path("posts/<id:post_id>/analysis/", analysis.PostAnalysis.as_view(), name="analysis"),
    path("contributors/", contributors.Leaderboard.as_view(), name="leaderboard"),
    path("contributors/weights/", contributors.Weights.as_view(), name="contribution_weights"),
    path("members/<str:username>/contribution/", contributors.MemberContribution.as_view(), name="contribution"),
]
