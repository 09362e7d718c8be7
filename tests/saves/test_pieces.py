import json

import pytest

from kubosen.saves import migrations, pieces, schema
from kubosen.saves.errors import SaveError
from kubosen.saves.file import dumps, loads
from tests.support.brawl import brawl, finished


def stored(scenario="savo-island"):
    """Yields the game and its pieces after each order, as a server would keep them."""
    chunks, mark = [], None
    for umpire in brawl(scenario):
        if chunk := pieces.chunk(umpire, mark):
            chunks.append(chunk)
        mark = pieces.mark(umpire)
        yield umpire, (pieces.fixed_part(umpire.battle), pieces.head(umpire), chunks)


def test_pieces_give_the_same_game_after_every_order():
    for umpire, parts in stored():
        assert dumps(pieces.assemble(*parts)) == dumps(umpire)


def test_a_pending_order_adds_no_chunk_and_the_head_stays_small():
    count = 0
    for umpire, (_, head, chunks) in stored("guadalcanal"):
        assert (len(chunks) == count) == bool(umpire.pending)
        assert len(head) < 20_000
        count = len(chunks)


def test_games_of_one_battle_share_its_fixed_part_and_its_object():
    games = [finished("savo-island", seed) for seed in (1, 2)]
    parts = [(pieces.fixed_part(g.battle), pieces.head(g), [pieces.chunk(g)]) for g in games]
    assert parts[0][0] == parts[1][0]
    assert pieces.assemble(*parts[0]).battle is pieces.assemble(*parts[1]).battle


def test_a_lost_or_broken_chunk_is_noticed():
    *_, (_, (fixed, head, chunks)) = stored()
    with pytest.raises(SaveError, match="history is missing"):
        pieces.assemble(fixed, head, chunks[:-1])
    with pytest.raises(SaveError, match="damaged"):
        pieces.assemble(fixed, head, [*chunks[:-1], chunks[-1][:-9]])


def test_a_piece_from_a_newer_version_says_so():
    _, (fixed, head, chunks) = next(stored())
    newer = json.dumps(json.loads(head) | {"format": schema.FORMAT + 1}).encode()
    with pytest.raises(SaveError, match="newer version"):
        pieces.assemble(fixed, newer, chunks)


def test_files_and_pieces_of_an_older_format_go_through_each_step(monkeypatch):
    umpire, parts = next(stored())
    data, now = dumps(umpire), schema.FORMAT

    def script(head):
        head["dice"]["script"] = {"chit": [1]}
        return head

    def lengthen(head):
        head["dice"]["script"]["chit"].append(2)
        return head

    monkeypatch.setattr(schema, "FORMAT", now + 2)
    monkeypatch.setitem(migrations.STEPS, now, {"head": script})
    monkeypatch.setitem(migrations.STEPS, now + 1, {"head": lengthen})
    for game in (loads(data).umpire, pieces.assemble(*parts)):
        assert game.table.dice.script == {"chit": (1, 2)}
