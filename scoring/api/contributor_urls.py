from django.urls import path

from scoring.api import contributors

urlpatterns = [
    path("contributors/", contributors.Leaderboard.as_view(), name="leaderboard"),
    path("contributors/weights/", contributors.Weights.as_view(), name="contribution_weights"),
    path("members/<str:username>/contribution/", contributors.MemberContribution.as_view(), name="contribution"),
]
