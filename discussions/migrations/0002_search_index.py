"""Indexes SearchEntry.words. On SQLite, a later change that rebuilds that table must create the triggers again."""

from typing import Any

from django.db import migrations

CREATE = {
    "sqlite": [
        """
        CREATE VIRTUAL TABLE discussions_search USING fts5(
            words, content='discussions_searchentry', content_rowid='post_id', tokenize='ascii', detail='none'
        )
        """,
        """
        CREATE TRIGGER discussions_search_insert AFTER INSERT ON discussions_searchentry BEGIN
            INSERT INTO discussions_search (rowid, words) VALUES (new.post_id, new.words);
        END
        """,
        """
        CREATE TRIGGER discussions_search_delete AFTER DELETE ON discussions_searchentry BEGIN
            INSERT INTO discussions_search (discussions_search, rowid, words) VALUES ('delete', old.post_id, old.words);
        END
        """,
    ],
    "postgresql": [
        """
        CREATE INDEX discussions_search ON discussions_searchentry
        USING gin (array_to_tsvector(string_to_array(words, ' ')))
        """
    ],
}
DROP = {
    "sqlite": [
        "DROP TRIGGER discussions_search_insert",
        "DROP TRIGGER discussions_search_delete",
        "DROP TABLE discussions_search",
    ],
    "postgresql": ["DROP INDEX discussions_search"],
}


def run(statements: dict[str, list[str]]) -> Any:
    def operation(apps: Any, editor: Any) -> None:
        for statement in statements[editor.connection.vendor]:
            editor.execute(statement)

    return operation


class Migration(migrations.Migration):
    dependencies = [("discussions", "0001_initial")]
    operations = [migrations.RunPython(run(CREATE), run(DROP))]
