"""Reads survey responses from a tidy table or a survey tool's export."""

from surveys.response_file.cells import means_dont_know, usual_titles
from surveys.response_file.reading import Question, ResponseFile, read_responses

__all__ = ["Question", "ResponseFile", "means_dont_know", "read_responses", "usual_titles"]
