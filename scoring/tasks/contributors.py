from celery import shared_task

from common.site import current_site
from scoring.actions.contribution_history import prune_runs
from scoring.queries.contributions import is_run_due


@shared_task
def update_contributions() -> None:
    """Asked often, so that a new site or a changed setting does not wait, but scores only when a run is due."""
    if is_run_due(current_site()):
        # Imported here so that a web process, which only sends this task, never loads numpy.
        from scoring.actions.contributions import score_members

        score_members()
        prune_runs()
