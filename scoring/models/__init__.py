from scoring.models.tallies import InformedTally, VoteImport

__all__ = ["InformedTally", "VoteImport"]
