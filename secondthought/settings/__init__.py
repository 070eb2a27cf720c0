"""Settings, a module for each subject. docs/configuration.md lists the environment variables."""

from secondthought.settings.accounts import *
from secondthought.settings.admin import *
from secondthought.settings.api import *
from secondthought.settings.core import *
from secondthought.settings.environment import *
from secondthought.settings.security import *
from secondthought.settings.storage import *
from secondthought.settings.tasks import *
