from scoring.tasks import contributors, jobs, threads

__all__ = ["contributors", "jobs", "threads"]
