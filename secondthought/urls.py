from django.contrib import admin
from django.urls import include, path
from drf_spectacular.views import SpectacularSwaggerSplitView

from secondthought.api_schema import SchemaView
from secondthought.monitoring import views as monitoring
from secondthought.personal_data import urls as personal_data

admin.autodiscover()

api = [
    path("", include("discussions.api.urls")),
    path("", include("surveys.api.urls")),
    path("", include("scoring.api.urls")),
    path("", include("accounts.api.urls")),
    path("", include(personal_data.api_urlpatterns)),
]

urlpatterns = [
    path("api/v1/", include((api, "api"))),
    path("", include("discussions.urls")),
    path("", include("surveys.urls")),
    path("", include("scoring.urls")),
    path("", include("accounts.urls")),
    path("", include(personal_data)),
    path("api/schema/", SchemaView.as_view(), name="api_schema"),
    path("api/docs/", SpectacularSwaggerSplitView.as_view(url_name="api_schema"), name="api_docs"),
    path("healthz", monitoring.healthz, name="healthz"),
    path("metrics", monitoring.metrics, name="metrics"),
    path("admin/", admin.site.urls),
]

handler400 = "common.views.bad_request"
handler403 = "common.views.forbidden"
handler404 = "common.views.not_found"
handler500 = "common.views.server_error"
