from scoring.tasks import threads

__all__ = ["threads"]
