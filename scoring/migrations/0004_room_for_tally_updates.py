"""Leaves half of each page of tallies free on PostgreSQL.

One vote can rewrite every tally on a page. Where the new rows fit beside the old, no index has to change.
"""

from typing import Any

from django.db import migrations


def on_postgresql(change: str) -> Any:
    def operation(apps: Any, editor: Any) -> None:
        if editor.connection.vendor == "postgresql":
            editor.execute(f"ALTER TABLE scoring_informedtally {change}")

    return operation


class Migration(migrations.Migration):
    dependencies = [("scoring", "0003_topic_analysis")]
    operations = [migrations.RunPython(on_postgresql("SET (fillfactor = 50)"), on_postgresql("RESET (fillfactor)"))]
