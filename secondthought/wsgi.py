import gc
import os

from django.core.wsgi import get_wsgi_application
from django.urls import reverse

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "secondthought.settings")

application = get_wsgi_application()

# Load every view now, rather than during someone's first request, and spare the collector from walking them all again.
reverse("feed")
gc.collect()
gc.freeze()
