from django.urls import include, path

from scoring.views import analysis

urlpatterns = [
    path("p/<id:post_id>/analysis/", analysis.analysis_page, name="analysis"),
    path("", include("scoring.contributor_urls")),
]
