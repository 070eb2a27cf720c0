from django.apps import AppConfig
from django.urls import register_converter

from common.converters import IdConverter


class CommonConfig(AppConfig):
    name = "common"
    verbose_name = "Site"

    def ready(self) -> None:
        register_converter(IdConverter, "id")
