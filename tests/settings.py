"""The real settings, with a throwaway data folder and tasks that run at once."""

import atexit
import os
import shutil
import tempfile

os.environ["SECONDTHOUGHT_DATA_DIR"] = tempfile.mkdtemp(prefix="secondthought-tests-")
atexit.register(shutil.rmtree, os.environ["SECONDTHOUGHT_DATA_DIR"], ignore_errors=True)

from secondthought.settings import *  # noqa: E402, F403
from secondthought.settings import DATA_DIR, DATABASE_URL, DATABASES  # noqa: E402

if not DATABASE_URL:
    # A file, not memory, so that threads lock each other out as processes do.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "tests.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
DATABASES["default"]["CONN_MAX_AGE"] = 0

CELERY_TASK_ALWAYS_EAGER = CELERY_TASK_EAGER_PROPAGATES = True
PAGE_CACHE_SECONDS = 0
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Indexing every static file for each test client is slow.
WHITENOISE_AUTOREFRESH = True
RESCORE_SECONDS = 1e-6
