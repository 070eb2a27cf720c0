"""Streams a workbook's XML in bounded memory. ElementTree would keep a node for every element that it has passed."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO, NoReturn
from xml.parsers import expat

from common.tables.limits import MEGABYTE

CHUNK = 2**13  # few elements are then alive at once, which spares the garbage collector
MAX_DEPTH = 100


@dataclass(slots=True)
class Element:
    tag: str  # without its prefix
    attributes: dict[str, str]
    text: str = ""  # up to the next element


def elements(stream: IO[bytes]) -> Iterator[Element]:
    """In the order in which they open. XML such as no spreadsheet writes is a ValueError or an ExpatError."""
    opened: list[Element] = []
    closed: list[str] = []

    def add_text(text: str) -> None:
        opened[-1].text += text

    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler = lambda tag, attributes: opened.append(Element(tag.rpartition(":")[2], attributes))
    parser.EndElementHandler = closed.append
    parser.CharacterDataHandler = add_text
    parser.StartDoctypeDeclHandler = _refuse  # its entities would unpack a second time

    depth = element_size = 0
    while chunk := stream.read(CHUNK):
        parser.Parse(chunk)
        # The last one's text may go on in the next chunk.
        whole, opened[:-1] = opened[:-1], []
        depth += len(whole) - len(closed)
        closed.clear()
        element_size = 0 if whole else element_size + CHUNK
        if depth > MAX_DEPTH or element_size > MEGABYTE:
            _refuse()
        yield from whole
    parser.Parse(b"", True)
    yield from opened


def _refuse(*details: object) -> NoReturn:
    raise ValueError("no spreadsheet writes such XML")
