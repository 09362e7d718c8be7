"""Damage as a failing disk does it."""

import sqlite3
from contextlib import closing


def first_page(path, name):
    """The offset and size of the first page of a table or an index."""
    with closing(sqlite3.connect(path)) as connection:
        (size,) = connection.execute("PRAGMA page_size").fetchone()
        query = "SELECT rootpage FROM sqlite_master WHERE name = ?"
        return (connection.execute(query, (name,)).fetchone()[0] - 1) * size, size


def spoil(path, name):
    offset, size = first_page(path, name)
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(b"\xff" * size)
