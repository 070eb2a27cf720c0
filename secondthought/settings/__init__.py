SECRET_KEY = ""
INSTALLED_APPS = ["common", "scoring", "surveys"]
