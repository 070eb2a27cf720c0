from importlib import import_module

from django.apps import AppConfig


class SecondThoughtConfig(AppConfig):
    name = "secondthought"

    def ready(self) -> None:
        # Tasks bind to the Celery app, so it must exist before the first is sent.
        import_module("secondthought.celery")
