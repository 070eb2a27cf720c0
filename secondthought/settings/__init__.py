"""Settings, a module for each subject. docs/configuration.md lists the environment variables."""

from secondthought.settings.accounts import *
from secondthought.settings.admin import *
from secondthought.settings.api import *
from secondthought.settings.cache import *
from secondthought.settings.core import *
from secondthought.settings.database import *
from secondthought.settings.environment import *
from secondthought.settings.logs import *
from secondthought.settings.middleware import *
from secondthought.settings.security import *
from secondthought.settings.tasks import *
