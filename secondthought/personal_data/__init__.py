"""Exporting and deleting all that the site holds of one member, which spans the apps."""
