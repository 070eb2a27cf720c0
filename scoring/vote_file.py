"""Reads a file of vote events in GlobalBrain.jl's format, JSON Lines."""

import codecs
import gzip
import hashlib
import reprlib
import zlib
from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import orjson

from common.arrays import Ints
from common.errors import InputError
from common.text import normalize
from scoring.informed.evidence import Forest
from scoring.informed.recount import History

MAX_LINE_BYTES = 65_536
MAX_DEPTH = 2_000
# Each pair has a tally, so a short file of deep threads could fill the memory.
MAX_PAIRS = 2_500_000
MAX_PAIRS_A_POST = 64
YEAR_3000 = 32_503_680_000_000
WHOLE_NUMBER = range(-(2**63), 2**63)
ONE_A_LINE = "each line must hold one event and nothing else"


@dataclass(frozen=True)
class VoteFile:
    """Posts are in order of their first event, and an event's moment is its row."""

    forest: Forest
    history: History
    members: list[str]
    milliseconds: Ints
    line_numbers: Ints

    @property
    def digest(self) -> str:
        """The same for the same events, however the file was saved."""
        digest = hashlib.sha256(orjson.dumps(self.members))
        for column in (self.forest.ids, self.forest.parent, self.milliseconds, *vars(self.history).values()):
            digest.update(column.astype("<i8").tobytes())
        return digest.hexdigest()

    def refuse_deeper_than(self, limit: int) -> None:
        for post in np.flatnonzero(self.forest.depth > limit)[:1]:
            line = self.line_numbers[self.forest.posted_at[post]]
            raise InputError(f"line {line}: post {self.forest.ids[post]} is nested more than {limit:,} replies deep")


def read_lines(path: Path) -> Iterator[bytes]:
    try:
        with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
            while line := file.readline(MAX_LINE_BYTES + 1):
                yield line
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{path}: not a whole gzip file ({error})") from error


def parse_votes(lines: Iterable[bytes]) -> VoteFile:
    reader = _Reader()
    for number, line in enumerate(lines, 1):
        try:
            if len(line) > MAX_LINE_BYTES:
                raise InputError(f"longer than {MAX_LINE_BYTES:,} bytes; {ONE_A_LINE}")
            if text := line.removeprefix(codecs.BOM_UTF8).strip():
                reader.add(_decode(text), number)
        except InputError as error:
            raise InputError(f"line {number}: {error}") from None
    votes = reader.finish()
    votes.refuse_deeper_than(MAX_DEPTH)
    if (pairs := int(votes.forest.depth.sum())) > max(MAX_PAIRS, MAX_PAIRS_A_POST * len(votes.forest)):
        raise InputError(
            f"Its threads are so deep that they have {pairs:,} pairs of a post and a reply below it. "
            f"The limit is {MAX_PAIRS:,}, or {MAX_PAIRS_A_POST} for each post if that is more."
        )
    return votes


def _decode(text: bytes) -> dict[str, Any]:
    try:
        event = orjson.loads(text)
    except orjson.JSONDecodeError as error:
        raise InputError(f"not JSON in UTF-8 ({error.msg}); {ONE_A_LINE}") from None
    if not isinstance(event, dict):
        raise InputError(f"not a JSON object; {ONE_A_LINE}")
    return event


def _integer(event: dict[str, Any], field: str, allowed: range = WHOLE_NUMBER, meaning: str = "a whole number") -> int:
    value = event.get(field)
    # Data frames write a column of whole numbers that has gaps as 2.0.
    if type(value) is float and value.is_integer():
        value = int(value)
    if type(value) is int and value in allowed:
        return value
    raise InputError(
        f"{field} is missing" if value is None else f"{field} must be {meaning}, not {reprlib.repr(value)}"
    )


class _Reader:
    def __init__(self) -> None:
        self.members: dict[str, int] = {}
        self.posts: dict[int, int] = {}
        self.parents: list[int | None] = []
        self.posted_at: list[int] = []
        self.shortcuts: dict[int, int] = {}
        self.events = array("q")
        self.count = 0
        self.last_id: int | None = None

    def add(self, event: dict[str, Any], line_number: int) -> None:
        event_id = _integer(event, "vote_event_id")
        if self.last_id is not None and event_id <= self.last_id:
            raise InputError(f"vote_event_id {event_id} follows {self.last_id}; the ids must rise")
        time = _integer(event, "vote_event_time", range(YEAR_3000), "milliseconds since 1970")
        value = _integer(event, "vote", range(-1, 2), "1, -1 or 0")
        self.events.extend((self._member(event), self._post(event), value, time, line_number))
        self.last_id = event_id
        self.count += 1

    def _member(self, event: dict[str, Any]) -> int:
        name = event.get("user_id")
        if type(name) not in (str, int) or name == "":
            raise InputError("user_id must be a name or a whole number")
        return self.members.setdefault(normalize("NFC", str(name)), len(self.members))

    def _post(self, event: dict[str, Any]) -> int:
        post_id = _integer(event, "post_id")
        parent_id = None if event.get("parent_id") is None else _integer(event, "parent_id")
        post = self.posts.setdefault(post_id, len(self.posts))
        if post == len(self.parents):
            self.parents.append(parent_id)
            self.posted_at.append(self.count)
            if parent_id is not None:
                self._attach(post_id, parent_id)
        elif self.parents[post] != parent_id:
            raise InputError(
                f"post {post_id} has parent_id {parent_id} here and {self.parents[post]} on an earlier line"
            )
        return post

    def _attach(self, post_id: int, parent_id: int) -> None:
        """Refuse a loop. `shortcuts` leads from each reply to the highest post known to be above it."""
        passed, top = [post_id], parent_id
        while top in self.shortcuts:
            passed.append(top)
            top = self.shortcuts[top]
        if top == post_id:
            raise InputError(f"post {post_id} would be a reply to itself")
        self.shortcuts.update(dict.fromkeys(passed, top))

    def finish(self) -> VoteFile:
        member, post, value, time, line_numbers = np.array(self.events, np.int64).reshape(-1, 5).T
        # A reply whose parent never appears starts a thread of its own.
        parent = [-1 if above is None else self.posts.get(above, -1) for above in self.parents]
        ids, parents, posted_at = (np.array(column, np.int64) for column in (list(self.posts), parent, self.posted_at))
        forest = Forest(ids, parents, posted_at, author=member[posted_at])
        return VoteFile(
            forest, History(member, post, value, np.arange(self.count)), list(self.members), time, line_numbers
        )
