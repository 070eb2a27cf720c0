from typing import Any

from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.permissions import IsAuthenticated
from rest_framework.views import APIView


class TeacherView(APIView):
    permission_classes = [IsAuthenticated]


class FileNegotiation(DefaultContentNegotiation):
    """For calls that answer with a file: a client that accepts only the file's type is not refused."""

    def select_renderer(self, request: Any, renderers: Any, format_suffix: str | None = None) -> Any:
        return renderers[0], renderers[0].media_type
