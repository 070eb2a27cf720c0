from django.urls import path

from scoring.views import analysis, contributors

urlpatterns = [
    path("p/<id:post_id>/analysis/", analysis.analysis_page, name="analysis"),
    path("contributors/", contributors.leaderboard, name="leaderboard"),
    path("contributors/weights/", contributors.weights, name="contribution_weights"),
]
