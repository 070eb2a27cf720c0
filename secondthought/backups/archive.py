"""The file: a zip that holds `manifest.json`, and for each table a member whose lines are JSON arrays of rows."""

import io
import os
import tempfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import orjson

from common.errors import InputError

FORMAT = 1
MANIFEST = "manifest.json"
MARK = b"Second Thought backup"
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, OSError, RuntimeError, TypeError, ValueError)

Batch = Sequence[Sequence[Any]]


@dataclass
class Manifest:
    made_at: str
    migrations: list[list[str]]
    columns: dict[str, list[str]]
    rows: dict[str, int]
    secret: str | None
    format: int = FORMAT


class Writer:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self.archive = archive

    def add_table(self, name: str, batches: Iterable[Batch]) -> int:
        """Returns the number of rows."""
        rows = 0
        with self.archive.open(f"{name}.jsonl", "w", force_zip64=True) as member:
            for batch in batches:
                member.write(orjson.dumps(batch, option=orjson.OPT_APPEND_NEWLINE))
                rows += len(batch)
        return rows

    def add_manifest(self, manifest: Manifest) -> None:
        self.archive.writestr(MANIFEST, orjson.dumps(manifest, option=orjson.OPT_INDENT_2))


@contextmanager
def writing(path: Path) -> Iterator[Writer]:
    if path.exists() and not _is_backup(path):
        raise InputError(f"{path} exists and is not a backup, so it is left alone.")
    if not path.parent.is_dir():
        raise InputError(f"There is no folder {path.parent}.")
    with private_file(path) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.comment = MARK
        yield Writer(archive)


@contextmanager
def private_file(path: Path) -> Iterator[IO[bytes]]:
    """It appears whole or not at all, and only its owner can read it."""
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(handle, "wb") as draft:
            yield draft
            draft.flush()
            os.fsync(handle)
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)


def _is_backup(path: Path) -> bool:
    if not (path.is_file() and zipfile.is_zipfile(path)):
        return False
    with zipfile.ZipFile(path) as archive:
        return archive.comment == MARK


class Reader:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self.archive = archive
        fields = orjson.loads(archive.read(MANIFEST))
        if fields["format"] > FORMAT:
            raise InputError("That backup is from a later version of Second Thought. Upgrade first.")
        self.manifest = Manifest(**fields)

    def check(self) -> None:
        """Reading a member to its end compares it with its checksum."""
        for table in self.manifest.columns:
            with self.archive.open(f"{table}.jsonl") as member:
                while member.read(2**20):
                    pass

    def batches(self, table: str) -> Iterator[list[list[Any]]]:
        with self.archive.open(f"{table}.jsonl") as member:
            # A zip member finds the end of a long line slowly by itself.
            yield from map(orjson.loads, io.BufferedReader(member, 2**20))  # type: ignore[type-var]


@contextmanager
def reading(path: Path) -> Iterator[Reader]:
    """The whole file is checked before any of it is used."""
    with path.open("rb") as file:
        try:
            reader = Reader(zipfile.ZipFile(file))
            reader.check()
        except DAMAGE as error:
            raise InputError(f"{path} is damaged, or is not a backup of Second Thought.") from error
        yield reader
