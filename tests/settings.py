from secondthought.settings import *  # noqa: F403
