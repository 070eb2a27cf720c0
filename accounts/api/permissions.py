from rest_framework.permissions import SAFE_METHODS, BasePermission
from rest_framework.request import Request

from common.site import site_of


class ReadsFreelyUnlessPrivate(BasePermission):
    def has_permission(self, request: Request, view: object) -> bool:
        if request.user.is_authenticated:
            return True
        return request.method in SAFE_METHODS and not site_of(request._request).is_private
