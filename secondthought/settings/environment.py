"""Where the site keeps its data, and which services it has."""

from pathlib import Path

import environ
import platformdirs

env = environ.Env()

DEBUG = env.bool("SECONDTHOUGHT_DEBUG", False)
DEMO = env.bool("SECONDTHOUGHT_DEMO", False)
RATE_LIMITS = env.str("SECONDTHOUGHT_RATE_LIMITS", "on").lower() != "off"
SITE_URL = env.str("SECONDTHOUGHT_URL", "http://127.0.0.1:8000").rstrip("/")

_folder = Path(env.str("SECONDTHOUGHT_DATA_DIR", "") or platformdirs.user_data_dir("secondthought")).expanduser()
_folder.mkdir(mode=0o700, parents=True, exist_ok=True)

# The demo has its own folder and no services, so that made-up content never reaches a real site.
DATA_DIR = _folder.resolve() / "demo" if DEMO else _folder.resolve()
DATABASE_URL = "" if DEMO else env.str("DATABASE_URL", "")
REDIS_URL = "" if DEMO else env.str("REDIS_URL", "")

DATA_DIR.mkdir(mode=0o700, exist_ok=True)
