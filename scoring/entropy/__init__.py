"""Contribution scores by the entropy weight method. docs/contribution-score.md explains it."""
