import json
import shutil
import zipfile
from contextlib import ExitStack, suppress
from pathlib import Path

import psycopg
import pytest
from django.db.migrations.loader import MigrationLoader

from benchmarks.site import ApiClient, Site
from benchmarks.stacks import scratch_database

# Backups of the made-up demo, one by each release that changed what is stored.
RELEASED = Path(__file__).parent / "released"
FILL = r"""
from datetime import UTC, datetime
from accounts.models import Member
from discussions.actions.posts import create_reply, create_topic
from discussions.actions.votes import cast_vote
from discussions.models import Post
from surveys.models import Picture, Question, Response, Survey
ann, bob = Member.objects.order_by("pk")
topic = create_topic(ann, title="Élan vital", body="A tab\t, a \\N, 100%s, 'quotes',\na line and 🙂", tags=["ideas"])
reply = create_reply(bob, topic.pk, "A second thought")
cast_vote(bob, topic.pk, -1)
Post.objects.filter(pk=topic.pk).update(created_at=datetime(2026, 3, 1, tzinfo=UTC), hot=0.1 + 0.2)
Post.objects.filter(pk=reply.pk).update(created_at=datetime(2026, 3, 1, 1, 2, 3, 4500, UTC), gap=float("-inf"))
survey = Survey.objects.create(owner=ann, title="A survey")
survey.co_teachers.add(bob)
question = Question.objects.create(survey=survey, position=1, prompt="What?")
Picture.objects.create(question=question, webp=bytes(range(256)) * 40)
Response.objects.create(question=question, participant="p", answer="", predictions=["½", "\\", "null"])
"""
# Every value as the ORM reads it, and whether a time on the second can still be found by comparing.
DUMP = """
import json
from datetime import UTC, datetime
from django.apps import apps
from django.conf import settings
from discussions.models import Post
tables = {model._meta.db_table: model._base_manager for model in apps.get_models(include_auto_created=True)}
rows = {name: sorted(map(repr, table.values_list())) for name, table in tables.items()}
found = Post.objects.filter(created_at=datetime(2026, 3, 1, tzinfo=UTC)).count()
print(json.dumps({**rows, "found": found, "secret": settings.SECRET_KEY}))
"""


def shell(site, code):
    return site.run("shell", "--no-imports", "--command", code)


def contents(site):
    return json.loads(shell(site, DUMP))


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("original"))
    site.tokens, site.backup = site.add_members(["ann", "bob"]), site.folder / "site.zip"
    shell(site, FILL)
    site.run("backup", site.backup)
    site.contents = contents(site)
    return site


@pytest.fixture
def empty_site(tmp_path_factory):
    with ExitStack() as stack:

        def make(database="sqlite", **variables):
            if database == "postgresql":
                variables["DATABASE_URL"] = stack.enter_context(scratch_database())
            return Site(tmp_path_factory.mktemp("restored"), variables)

        yield make


def rewritten(backup, path, name, change):
    with zipfile.ZipFile(backup) as old, zipfile.ZipFile(path, "w") as new:
        for member in old.namelist():
            new.writestr(member, change(old.read(member)) if member == name else old.read(member))
    return path


def indexes_and_constraints(site):
    with psycopg.connect(site.variables["DATABASE_URL"]) as connection:
        names = "SELECT indexname FROM pg_indexes UNION ALL SELECT conname FROM pg_constraint ORDER BY 1"
        return connection.execute(names).fetchall()


EITHER = pytest.mark.parametrize("database", ["sqlite", pytest.param("postgresql", marks=pytest.mark.postgresql)])


@EITHER
def test_a_restored_site_is_the_same_and_can_be_searched_and_written_to(original, empty_site, database):
    site = empty_site(database)
    site.run("restore", original.backup)
    assert contents(site) == original.contents
    assert original.contents["found"] == 1
    with site.serving("--workers", "1"):
        client, token = ApiClient(site.port), original.tokens["ann"]
        assert client.call("PUT", "/posts/2/vote/", token, {"vote": 1})["votes"] == 2
        assert client.call("POST", "/posts/", token, {"title": "More élan"})["id"] == 3
        assert client.call("POST", "/surveys/", token, {"title": "Another"})["id"] == 2
        assert {hit["post"]["id"] for hit in client.call("GET", "/search/?q=%C3%A9lan", token)["results"]} == {1, 3}
    site.run("check_tallies")


@pytest.mark.postgresql
def test_a_site_moves_to_postgresql_and_back(original, empty_site, tmp_path):
    there, back = empty_site("postgresql"), empty_site()
    there.run("migrate")
    as_migrated = indexes_and_constraints(there)
    there.run("restore", original.backup)
    assert indexes_and_constraints(there) == as_migrated
    there.run("backup", tmp_path / "there.zip")
    back.run("restore", tmp_path / "there.zip")
    assert contents(back) == original.contents


@EITHER
def test_a_backup_of_an_earlier_version_is_restored_and_migrated(original, empty_site, database, tmp_path):
    earlier, site = empty_site(), empty_site(database)
    shutil.copytree(original.folder / "data", earlier.folder / "data")
    earlier.run("migrate", "surveys", "zero")
    earlier.run("backup", tmp_path / "earlier.zip")
    site.run("migrate")
    site.run("restore", tmp_path / "earlier.zip")
    restored = contents(site)
    assert restored["surveys_survey"] == []
    assert restored["discussions_vote"] == original.contents["discussions_vote"]


def stored_rows(backup, columns=None):
    """Each table's rows as text, in all of its columns or in those given."""
    with zipfile.ZipFile(backup) as archive:
        tables = json.loads(archive.read("manifest.json"))["columns"]
        rows = {}
        for table, wanted in (columns or tables).items():
            batches = map(json.loads, archive.read(f"{table}.jsonl").splitlines())
            whole = (dict(zip(tables[table], row, strict=True)) for batch in batches for row in batch)
            rows[table] = {tuple(plain(row[column]) for column in wanted) for row in whole}
    return tables, rows


def plain(value):
    """PostgreSQL respells JSON."""
    with suppress(TypeError, ValueError):
        return json.dumps(json.loads(value), sort_keys=True)
    return value


@EITHER
@pytest.mark.parametrize("released", sorted(RELEASED.glob("*.zip")), ids=lambda path: path.stem)
def test_a_backup_made_by_each_release_opens_whole(released, empty_site, database, tmp_path):
    site = empty_site(database)
    site.run("restore", released)
    site.run("backup", tmp_path / "again.zip")
    columns, then = stored_rows(released)
    _columns, now = stored_rows(tmp_path / "again.zip", columns)
    assert len(then["discussions_vote"]) > 100
    assert [table for table in then if not then[table] <= now[table]] == []
    site.run("check_tallies")


def test_migrations_can_be_undone_as_restoring_an_earlier_version_needs():
    for migration in MigrationLoader(None).graph.nodes.values():
        assert all(operation.reversible for operation in migration.operations), migration


def test_the_file_is_private_and_replaces_only_a_backup(original, tmp_path):
    assert original.backup.stat().st_mode & 0o777 == 0o600
    original.run("backup", shutil.copy(original.backup, tmp_path))
    with pytest.raises(RuntimeError, match="is not a backup"):
        original.run("backup", original.folder / "data" / "site.sqlite3")


def test_a_backup_of_nothing_is_refused(empty_site, tmp_path):
    with pytest.raises(RuntimeError, match="database is empty"):
        empty_site().run("backup", tmp_path / "site.zip")
    assert list(tmp_path.iterdir()) == []


def test_a_secret_from_the_environment_stays_out_of_the_file(original, tmp_path):
    Site(original.folder, {"SECONDTHOUGHT_SECRET_KEY": "kept elsewhere"}).run("backup", tmp_path / "site.zip")
    assert json.loads(zipfile.ZipFile(tmp_path / "site.zip").read("manifest.json"))["secret"] is None


def test_a_site_with_data_is_left_alone(original):
    with pytest.raises(RuntimeError, match="already has data"):
        original.run("restore", original.backup)
    assert contents(original) == original.contents


@pytest.mark.parametrize("damage", ["cut short", "changed"])
def test_a_damaged_file_is_refused(original, empty_site, tmp_path, damage):
    data = bytearray(original.backup.read_bytes())
    if damage == "changed":
        data[zipfile.ZipFile(original.backup).getinfo("discussions_post.jsonl").header_offset + 150] ^= 1
    (tmp_path / "site.zip").write_bytes(data[:-100] if damage == "cut short" else data)
    with pytest.raises(RuntimeError, match="is damaged"):
        empty_site().run("restore", tmp_path / "site.zip")


def test_a_backup_of_a_later_version_is_refused(original, empty_site, tmp_path):
    def later(text):
        return text.replace(b'"migrations": [', b'"migrations": [["surveys", "9999_later"],')

    with pytest.raises(RuntimeError, match="later version"):
        empty_site().run("restore", rewritten(original.backup, tmp_path / "later.zip", "manifest.json", later))


@EITHER
def test_a_restore_that_fails_at_the_end_leaves_nothing(original, empty_site, database, tmp_path):
    site = empty_site(database)
    orphaned = rewritten(original.backup, tmp_path / "site.zip", "accounts_member.jsonl", lambda rows: b"")
    with pytest.raises(RuntimeError, match="Nothing was restored"):
        site.run("restore", orphaned)
    site.run("restore", original.backup)
    assert contents(site) == original.contents
