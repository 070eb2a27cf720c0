from django.urls import include, path

from scoring.api import analysis

urlpatterns = [
    path("posts/<id:post_id>/analysis/", analysis.PostAnalysis.as_view(), name="analysis"),
    path("", include("scoring.api.contributor_urls")),
]
