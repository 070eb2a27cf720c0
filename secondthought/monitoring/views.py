from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from common.errors import ForbiddenError
from secondthought.monitoring.health import check_health
from secondthought.monitoring.metrics import exposition


@login_not_required
@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    checks = check_health()
    report = {name: "ok" if passes else "failing" for name, passes in checks.items()}
    return JsonResponse(report, status=200 if all(checks.values()) else 503)


@login_not_required
@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    offered, token = request.headers.get("Authorization", ""), settings.METRICS_TOKEN
    if not ((token and constant_time_compare(offered, f"Bearer {token}")) or request.user.is_staff):
        raise ForbiddenError(_("Only admins can see the metrics."))
    return HttpResponse("".join(exposition()), content_type="text/plain; version=0.0.4; charset=utf-8")
