"""Reads survey responses from a tidy table or a survey tool's export."""

from surveys.response_file.cells import PredictionSplitter, means_dont_know, split_predictions
from surveys.response_file.reading import TIDY_COLUMNS, Question, ResponseFile, read_responses

__all__ = [
    "TIDY_COLUMNS",
    "PredictionSplitter",
    "Question",
    "ResponseFile",
    "means_dont_know",
    "read_responses",
    "split_predictions",
]
