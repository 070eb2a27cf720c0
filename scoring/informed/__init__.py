"""Informed votes as plain functions on numpy arrays. See docs/informed-votes.md."""
