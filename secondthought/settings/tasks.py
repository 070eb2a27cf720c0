"""Celery: the broker and the schedule."""

from typing import Any

from secondthought.settings.environment import DATA_DIR, REDIS_URL

CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any]
if REDIS_URL:
    CELERY_BROKER_URL = REDIS_URL
    CELERY_BROKER_TRANSPORT_OPTIONS = {"socket_connect_timeout": 1, "socket_timeout": 2}
else:
    _queue = DATA_DIR / "queue"
    _queue.mkdir(exist_ok=True)
    CELERY_BROKER_URL = "filesystem://localhost"
    CELERY_BROKER_TRANSPORT = "secondthought.file_queue:Transport"
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        "data_folder_in": str(_queue),
        "data_folder_out": str(_queue),
        "control_folder": str(_queue / "control"),
        "polling_interval": 0.1,
    }

# A message is only a hint that the database holds work, so a request never waits for the broker to come back.
CELERY_TASK_PUBLISH_RETRY = False
CELERY_BROKER_TRANSPORT_OPTIONS["max_retries"] = 0
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
# Threads share one copy of numpy, and a long task does not hold up rescoring.
CELERY_WORKER_POOL = "threads"
CELERY_WORKER_CONCURRENCY = 3
CELERY_WORKER_PREFETCH_MULTIPLIER = 32
# Tasks import these late, to spare web processes. Here they load first: threads that import numpy at once can break it.
CELERY_IMPORTS = [
    "scoring.actions.contributions",
    "scoring.actions.jobs",
    "scoring.actions.rescoring",
    "surveys.actions.meaning",
]

CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"
CELERY_BEAT_SCHEDULE = {
    task: {"task": task, "schedule": seconds, "options": {"expires": seconds}}
    for task, seconds in {
        "scoring.tasks.threads.sweep_threads": 10,
        "scoring.tasks.contributors.update_contributions": 15,
        "scoring.tasks.jobs.run_jobs": 60,
        "secondthought.tasks.update_summary": 15,
        "discussions.tasks.send_notification_mail": 60,
        "discussions.tasks.void_votes": 60,
        "surveys.tasks.sweep_surveys": 60,
        "common.tasks.forget_expired": 3600,
    }.items()
}

# Changed threads are rescored together, this often.
RESCORE_SECONDS = 1.0
