"""Gzipped JSON, made and read a piece at a time.

Each phase's view is nearly the last one's, so a long game's hundreds of megabytes shrink to a few.
"""

import gzip
from collections.abc import Callable, Iterator, Mapping, Sequence
from io import BytesIO
from typing import Any, Final, Generic, TypeVar

from msgspec import json

T = TypeVar("T")

_PIECE_BYTES: Final = 256_000


class Lazy(Sequence[T], Generic[T]):
    """A list whose items are made when they are asked for, and not kept."""

    def __init__(self, make: Callable[[Any], T], sources: Sequence[Any]) -> None:
        self._make, self._sources = make, sources

    def __len__(self) -> int:
        return len(self._sources)

    def __getitem__(self, index: Any) -> Any:
        chosen = self._sources[index]
        return Lazy(self._make, chosen) if isinstance(index, slice) else self._make(chosen)


def packed(data: Mapping[str, object]) -> bytes:
    """`data` may have `Lazy` lists, in dictionaries of any depth."""
    buffer = BytesIO()
    with gzip.GzipFile(fileobj=buffer, mode="wb", compresslevel=6, mtime=0) as file:
        file.writelines(_pieces(data))
    return buffer.getvalue()


def unpacked(data: bytes) -> Iterator[bytes]:
    with gzip.GzipFile(fileobj=BytesIO(data)) as file:
        while piece := file.read(_PIECE_BYTES):
            yield piece


def _pieces(value: object) -> Iterator[bytes]:
    if isinstance(value, Lazy):
        yield b"["
        for number, item in enumerate(value):
            yield b"," * bool(number) + json.encode(item)
        yield b"]"
    elif isinstance(value, Mapping):
        yield b"{"
        for number, (key, item) in enumerate(value.items()):
            yield b"," * bool(number) + json.encode(str(key)) + b":"
            yield from _pieces(item)
        yield b"}"
    else:
        yield json.encode(value)
