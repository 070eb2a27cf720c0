"""What `serve` runs: a supervisor, and under it the web server, a Celery worker and beat."""
