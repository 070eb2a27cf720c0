# Loaded with Django, so that tasks bind to this app.
from secondthought.celery import app as celery_app

__all__ = ["celery_app"]
