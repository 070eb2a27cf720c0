"""The admin's theme."""

UNFOLD = {"SITE_TITLE": "Second Thought", "SITE_HEADER": "Second Thought"}
