from scoring.models.analyses import TopicAnalysis
from scoring.models.contributions import Contribution, ContributionRun, Standing
from scoring.models.jobs import Job
from scoring.models.tallies import InformedTally, VoteImport

__all__ = ["Contribution", "ContributionRun", "InformedTally", "Job", "Standing", "TopicAnalysis", "VoteImport"]
