from celery import shared_task

from secondthought.dashboard.summary import is_summary_due, summarize


@shared_task
def update_summary() -> None:
    if is_summary_due():
        summarize()
