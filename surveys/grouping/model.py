"""Finds the sentence model for a question's answers, downloading it on first use."""

import logging
import os
import re
import time
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from surveys.grouping.caveats import Caveat

if TYPE_CHECKING:
    from surveys.grouping.bert import Encoder

SETTING = "SECONDTHOUGHT_MEANING_MODEL"
ENGLISH = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"

# The thresholds were measured on these revisions.
_REVISIONS = {
    ENGLISH: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    MULTILINGUAL: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
}
_RETRY_SECONDS = 300
_MIN_ENGLISH_SHARE = 0.75

logger = logging.getLogger(__name__)
_retry_at: dict[str, float] = {}


class NoModelError(Exception):
    def __init__(self, caveat: Caveat) -> None:
        super().__init__(caveat)
        self.caveat = caveat


def model_for(texts: Sequence[str]) -> "Encoder":
    """The admin's model, or else the English one for English answers and the multilingual one for any others."""
    named = os.environ.get(SETTING)
    if named == "off":
        raise NoModelError(Caveat.SWITCHED_OFF)
    model = _load_or_wait(named or ENGLISH)
    if model.is_multilingual or _is_english(texts, model):
        return model
    if named:
        raise NoModelError(Caveat.ONLY_ENGLISH)
    return _load_or_wait(MULTILINGUAL)


def _is_english(texts: Sequence[str], model: "Encoder") -> bool:
    """Whether the English vocabulary holds most of the words whole. It holds short words of many languages."""
    words = [word for text in texts for word in re.findall(r"[^\W\d_]+", text) if len(word) > 3 or not word.isascii()]
    known = sum(word.isascii() and model.has_word(word) for word in words)
    return known >= _MIN_ENGLISH_SHARE * len(words)


def _load_or_wait(source: str) -> "Encoder":
    """Remember a failure for a while, so that an unreachable hub does not hold up every question."""
    if time.monotonic() < _retry_at.get(source, 0):
        raise NoModelError(Caveat.NOT_LOADED)
    try:
        return _load(source)
    except ImportError as error:
        raise NoModelError(Caveat.NO_EXTRA) from error
    except Exception as error:  # the hub's client and the tokenizer have no common base for their errors
        logger.warning("Cannot load the language model %s: %s", source, error)
        _retry_at[source] = time.monotonic() + _RETRY_SECONDS
        raise NoModelError(Caveat.NOT_LOADED) from error


@cache
def _load(source: str) -> "Encoder":
    from surveys.grouping.bert import Encoder

    return Encoder(_download(source) if source in _REVISIONS else Path(source).expanduser())


def _download(name: str) -> Path:
    """With the revision pinned, the client answers from its cache without asking the hub."""
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"  # read when the client is imported
    from huggingface_hub import hf_hub_download

    files = ("config.json", "tokenizer.json", "model.safetensors")
    paths = [hf_hub_download(name, file, revision=_REVISIONS[name]) for file in files]
    return Path(paths[0]).parent
