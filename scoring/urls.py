from django.urls import include, path

urlpatterns = [
    path("", include("scoring.contributor_urls")),
]
