from collections.abc import Callable, Iterable
from pathlib import Path

from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.db import DataError, IntegrityError
from django.utils import timezone

from common import bulk, sql
from common.errors import ConflictError, InputError
from secondthought.backups import archive, columns, loading
from secondthought.backups.archive import Manifest
from secondthought.backups.schema import Schema

Progress = Callable[[Iterable[str]], Iterable[str]]

# A site that nobody has used may have rows in these.
INCIDENTAL = {"auth_permission", "common_ratecounter", "common_taskrun", "django_content_type", "django_session"}


def back_up(path: Path, progress: Progress) -> Manifest:
    """Of one instant, without holding up any writer."""
    # A secret from the environment is the admin's to keep, and they may not want it copied.
    secret = settings.SECRET_KEY if settings.SECRET_IS_GENERATED else None
    with archive.writing(path) as writer, sql.snapshot():
        made_at, schema = timezone.now().isoformat(timespec="seconds"), Schema()
        schema.require_known(schema.loader.applied_migrations, "The database")
        if not (tables := schema.tables_after(schema.applied)):
            raise InputError("The database is empty. Check SECONDTHOUGHT_DATA_DIR and DATABASE_URL.")
        rows = {name: writer.add_table(name, columns.read_batches(tables[name])) for name in progress(tables)}
        manifest = Manifest(made_at, [list(step) for step in schema.applied], _layout(tables), rows, secret)
        writer.add_manifest(manifest)
    return manifest


def restore(path: Path, progress: Progress) -> Manifest:
    """Into the tables as they were when the backup was made. Migrations then bring the data up to date."""
    schema = Schema()
    _require_no_data(schema)
    with archive.reading(path) as reader:
        manifest = reader.manifest
        steps = [(app, name) for app, name in manifest.migrations]
        schema.require_known(steps, "That backup")
        tables = schema.tables_after(steps)
        if _layout(tables) != manifest.columns:
            raise InputError("That backup's tables are not those of any released version of Second Thought.")
        schema.move_to(steps)
        try:
            with loading.replacing_rows(tables.values()):
                for name in progress(tables):
                    # Django's connections are in UTC, as the file's times are.
                    for batch in columns.prepared(tables[name], reader.batches(name)):
                        bulk.insert(name, manifest.columns[name], batch)
        except (DataError, IntegrityError) as error:
            reason = str(error).splitlines()[0]
            raise InputError(f"Nothing was restored, since the database refused the data: {reason}") from error
    if manifest.secret and settings.SECRET_IS_GENERATED:
        with archive.private_file(settings.SECRET_FILE) as file:
            file.write(manifest.secret.encode())
    ContentType.objects.clear_cache()
    call_command("migrate", verbosity=0)
    return manifest


def _layout(tables: dict[str, columns.Table]) -> dict[str, list[str]]:
    return {name: columns.columns_of(table) for name, table in tables.items()}


def _require_no_data(schema: Schema) -> None:
    for name, table in schema.tables_after(schema.applied).items():
        if name not in INCIDENTAL and table._base_manager.exists():
            raise ConflictError(
                f"This site already has data ({name}). Restore into a new SECONDTHOUGHT_DATA_DIR or an empty database."
            )
