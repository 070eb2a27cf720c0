from django.urls import path

from scoring.views import contributors

urlpatterns = [
    path("contributors/", contributors.leaderboard, name="leaderboard"),
    path("contributors/weights/", contributors.weights, name="contribution_weights"),
]
