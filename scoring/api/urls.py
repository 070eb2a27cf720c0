from django.urls import include, path

urlpatterns = [
    path("", include("scoring.api.contributor_urls")),
]
