"""The tables as they stand after a given set of migrations, which need not be this version's latest."""

from collections.abc import Collection

from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from common.errors import InputError
from secondthought.backups.columns import Table

Step = tuple[str, str]


class Schema:
    def __init__(self) -> None:
        self.loader = MigrationLoader(connection)
        self.applied = sorted(set(self.loader.applied_migrations) & set(self.loader.graph.nodes))

    def require_known(self, steps: Collection[Step], whose: str) -> None:
        """Steps of an app that is no longer installed do not matter."""
        replaced = {step for squashed in self.loader.replacements.values() for step in squashed.replaces}
        for app, name in set(steps) - set(self.loader.graph.nodes) - replaced:
            if app in self.loader.migrated_apps:
                raise InputError(f"{whose} is from a later version of Second Thought ({app}.{name}). Upgrade first.")

    def tables_after(self, steps: Collection[Step]) -> dict[str, Table]:
        known = [step for step in steps if step in self.loader.graph.nodes]
        tables = self.loader.project_state(known).apps.get_models(include_auto_created=True) if known else []
        return {table._meta.db_table: table for table in tables if table._meta.managed and not table._meta.proxy}

    def move_to(self, steps: Collection[Step]) -> None:
        """Undo the migrations that are not among `steps`, and apply those that are."""
        graph, executor = self.loader.graph, MigrationExecutor(connection)
        order = [migration for migration, _ in executor.migration_plan(graph.leaf_nodes(), clean_start=True)]
        surplus, missing = set(self.applied) - set(steps), set(steps) - set(self.applied)
        undo = [(migration, True) for migration in reversed(order) if (migration.app_label, migration.name) in surplus]
        apply = [(migration, False) for migration in order if (migration.app_label, migration.name) in missing]
        for plan in filter(None, (undo, apply)):
            MigrationExecutor(connection).migrate([], plan=plan)
