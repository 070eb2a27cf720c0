"""The web server, a Celery worker and beat: one at a time for `run`, or all under a supervisor for `serve`."""
