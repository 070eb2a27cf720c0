"""A BERT sentence encoder in numpy, run on the publisher's own weights. It needs no torch and no other runtime."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

import numpy as np
import orjson
from numpy.typing import NDArray
from tokenizers import Tokenizer, Truncation

Vectors = NDArray[np.float32]

MAX_TOKENS = 64
_BATCH_TOKENS = 512  # keeps a batch's arrays in the processor's cache


class Encoder:
    """Loads a folder that holds config.json, tokenizer.json and model.safetensors."""

    def __init__(self, folder: Path) -> None:
        self._config = orjson.loads((folder / "config.json").read_bytes())
        if (self._config.get("model_type"), self._config.get("hidden_act")) != ("bert", "gelu"):
            raise ValueError("it is not a BERT model")
        self._weights = _map_weights(folder / "model.safetensors")
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()
        # English vocabularies hold about 30,000 pieces, and multilingual ones over 100,000.
        self.is_multilingual: bool = self._config["vocab_size"] > 100_000
        self.encode(["a"])  # a damaged model fails now, and not in use

    def has_word(self, word: str) -> bool:
        return len(self._tokenizer.encode(word, add_special_tokens=False, padding=None).ids) == 1

    def encode(self, texts: Sequence[str]) -> Vectors:
        """A unit vector for each text: the mean over its first MAX_TOKENS tokens."""
        ids = [self._tokenizer.encode(text, padding=None, truncation=Truncation(MAX_TOKENS)).ids for text in texts]
        vectors = np.empty((len(texts), self._config["hidden_size"]), np.float32)
        # Texts of one length need no padding, and so no attention mask.
        lengths = [len(each) for each in ids]
        for length, same in groupby(sorted(range(len(ids)), key=lengths.__getitem__), lengths.__getitem__):
            rows, step = list(same), _BATCH_TOKENS // length
            for start in range(0, len(rows), step):
                batch = rows[start : start + step]
                vectors[batch] = self._forward(np.array([ids[row] for row in batch])).mean(axis=1)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        return vectors

    def _forward(self, ids: NDArray[np.int64]) -> Vectors:
        texts, length = ids.shape
        states = (
            self._weights["embeddings.word_embeddings.weight"][ids]
            + self._weights["embeddings.position_embeddings.weight"][:length]
            + self._weights["embeddings.token_type_embeddings.weight"][0]
        )
        states = self._normalize(states.reshape(texts * length, -1), "embeddings")
        for number in range(self._config["num_hidden_layers"]):
            layer = f"encoder.layer.{number}"
            attended = self._attend(states, f"{layer}.attention.self", texts)
            states = self._add(states, attended, f"{layer}.attention.output")
            states = self._add(states, _gelu(self._linear(states, f"{layer}.intermediate.dense")), f"{layer}.output")
        return states.reshape(texts, length, -1)

    def _attend(self, states: Vectors, name: str, texts: int) -> Vectors:
        shape = (texts, len(states) // texts, self._config["num_attention_heads"], -1)
        query, key, value = (
            self._linear(states, f"{name}.{part}").reshape(shape).swapaxes(1, 2) for part in ("query", "key", "value")
        )
        scores = query @ key.swapaxes(2, 3) / query.shape[-1] ** 0.5
        shares = np.exp(scores - scores.max(axis=-1, keepdims=True))
        attended: Vectors = shares / shares.sum(axis=-1, keepdims=True) @ value
        return attended.swapaxes(1, 2).reshape(states.shape)

    def _add(self, states: Vectors, update: Vectors, name: str) -> Vectors:
        return self._normalize(states + self._linear(update, f"{name}.dense"), name)

    def _linear(self, states: Vectors, name: str) -> Vectors:
        result = states @ self._weights[f"{name}.weight"].T
        result += self._weights[f"{name}.bias"]
        return result

    def _normalize(self, states: Vectors, name: str) -> Vectors:
        states -= states.mean(axis=1, keepdims=True)
        states /= np.sqrt(np.square(states).mean(axis=1, keepdims=True) + self._config["layer_norm_eps"])
        states *= self._weights[f"{name}.LayerNorm.weight"]
        states += self._weights[f"{name}.LayerNorm.bias"]
        return states


def _gelu(values: Vectors) -> Vectors:
    """The usual tanh approximation, worked in place since these are the largest arrays."""
    gate = np.square(values)
    gate *= 0.0356774
    gate += 0.7978846
    gate *= values
    np.tanh(gate, out=gate)
    gate += 1
    gate *= values
    gate /= 2
    return gate


def _map_weights(path: Path) -> dict[str, Vectors]:
    """Map the file rather than read it: most of it is vocabulary that is never used, and workers share the rest."""
    data = np.asarray(np.memmap(path, mode="r"))
    start = 8 + int.from_bytes(data[:8].tobytes(), "little")
    return {
        name: data[start:][slice(*tensor["data_offsets"])].view(np.float32).reshape(tensor["shape"])
        for name, tensor in orjson.loads(data[8:start].tobytes()).items()
        if tensor.get("dtype") == "F32"
    }
