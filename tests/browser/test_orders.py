"""Every kind of order can be given with the mouse."""

import pytest
from playwright.sync_api import expect

from kubosen.fog.choices import describe
from tests.browser.positions import new_game, offering
from tests.support.positions import fleet, position, ship

pytestmark = pytest.mark.browser


class Sitting:
    """A player at a prepared game, whose opponent never moves."""

    def __init__(self, player, server, umpire):
        self.player, self.page, self.server = player, player.page, server
        self.side = str(umpire.to_move)
        self.client = server.seat_both(umpire)[self.side == "us"]
        player.sit(self.client)
        if player.settled() == "dialog":
            player.press("To the chart")

    def legal(self, verb):
        return [action for action in self.client.view()["actions"] if action["verb"] == verb]

    def pick(self, piece):
        """Pick up the marker or base that is, or holds, a piece."""
        view = self.client.view()["view"]
        piece = view["own"]["air"].get(piece, {}).get("home", piece)
        ids = [m["id"] for m in view["markers"] if piece in (m.get("id"), *m.get("ships", ()))]
        self.player.piece(f"{self.side} #{ids[0]}" if ids else f"base {piece}")

    def enemy(self, label):
        self.player.piece(f"{'us' if self.side == 'japan' else 'japan'} {label}")

    def control(self, key):
        self.player.click(f'button[data-key="{key}"]')

    def given(self, do):
        """The orders that the server got from these clicks."""
        before, wait = self._orders(), self.next_change()
        do()
        wait()
        return self._orders()[len(before) :]

    def next_change(self):
        """A function that waits until the page has moved on from now."""
        version = self.client.view()["version"]
        table = self.page.locator(f'.table:not([data-version="{version}"], [data-state="busy"])')
        return table.or_(self.page.locator("dialog.report")).wait_for

    def _orders(self):
        umpire = self.server.umpire(self.client)
        return [str(a) for a in [a for _, a in umpire.history.orders] + umpire.pending]


def test_placing_undo_battle_orders_and_why_not(player, server):
    me = Sitting(player, server, new_game())
    place = me.legal("place")[0]
    me.pick(place["piece"])
    hexes = {f"hex {a['target']}" for a in me.legal("place") if a["piece"] == place["piece"]}
    lit = me.page.locator(".lit").evaluate_all("all => all.map((each) => each.dataset.key)")
    assert set(lit) == hexes
    assert me.given(lambda: player.piece(f"hex {place['target']}")) == [place["text"]]
    me.given(lambda: player.press("Undo"))
    assert place in me.legal("place")

    me.pick("F1")
    me.page.locator(".glass").click(position={"x": 60, "y": 200})
    expect(me.page.locator(".notice")).to_contain_text("set-up zone of Main Body (Nagumo)")

    me.pick("F1")
    player.press("Battle orders")
    for label in ("Press", "Cripples", "Bombard an enemy airfield"):
        me.page.get_by_role("dialog").get_by_label(label).click()
    orders = me.given(lambda: player.press("Give these orders"))
    assert orders == ["orders F1 press cripples bombard"]


def test_split_transfer_merge_and_scuttle(player, server):
    japan = offering("split", "scuttle", where=lambda umpire: umpire.to_move == "japan")
    me = Sitting(player, server, japan)
    me.pick("kinryu-maru")
    player.press("Split, trade, merge or scuttle")
    assert me.given(lambda: me.control("split jintsu")) == ["split jintsu"]
    new = next(m for m in me.client.view()["view"]["markers"] if m.get("ships") == ["jintsu"])
    merge = next(a["text"] for a in me.legal("merge") if a["piece"] == new["id"])
    for text in (f"transfer kagero {new['id']}", "scuttle kinryu-maru", merge):
        assert me.given(lambda text=text: me.control(text)) == [text]


def test_cap(player, server):
    me = Sitting(player, server, offering("cap"))
    first, *rest = (action["text"] for action in me.legal("cap"))
    assert me.given(lambda: me.control(first)) == [first]
    same_deck = [text for text in rest if text.split(".")[0] == first.split(".")[0]]
    every = me.page.get_by_role("button", name="Put all of").first
    assert me.given(every.click) == same_deck
    expect(me.page.locator(".box.cap .unit")).to_have_count(1 + len(same_deck))


def test_search_from_either_end(player, server):
    me = Sitting(player, server, offering("search", where=lambda u: not u.table.state.night))
    search = max(me.legal("search"), key=lambda action: action["need"])
    me.pick(search["piece"])
    expect(me.page.locator(".tag.odds").first).to_contain_text("%")
    assert me.given(lambda: me.enemy(search["target"])) == [search["text"]]

    me.page.keyboard.press("Escape")
    search = me.legal("search")[-1]
    me.enemy(search["target"])
    assert me.given(lambda: me.control(search["text"])) == [search["text"]]


@pytest.mark.parametrize("verb", ["recall", "hold"])
def test_orders_that_are_one_button(player, server, verb):
    me = Sitting(player, server, offering(verb))
    text = me.legal(verb)[0]["text"]
    assert me.given(lambda: me.control(text)) == [text]


def test_move_and_dash(player, server):
    me = Sitting(player, server, offering("move", "dash"))
    for verb in ("dash", "move"):
        action = me.legal(verb)[0]
        me.pick(action["piece"])
        assert me.given(lambda a=action: player.piece(f"hex {a['target']}")) == [action["text"]]


def test_closing_with_the_enemy_is_asked_about_with_its_odds(player, server):
    def can_meet(umpire):
        view = umpire.view(umpire.to_move)
        return any(action.get("meets") for action in describe(view, view.actions))

    me = Sitting(player, server, offering("move", where=can_meet))
    action = next(a for a in me.client.view()["actions"] if a.get("meets"))
    me.pick(action["piece"])
    player.piece(f"hex {action['target']}")
    expect(me.page.locator("dialog .odds")).to_contain_text("you are surprised", timeout=60_000)
    assert me.given(lambda: player.press("Give the order")) == [action["text"]]


def test_a_strike_is_put_together_in_one_dialog(player, server):
    me = Sitting(
        player, server, offering("strike", where=lambda u: u.table.state.step == "carrier")
    )
    strike = next(action for action in me.legal("strike") if "need" in action)
    me.pick(strike["piece"])
    me.enemy(strike["target"])
    expect(me.page.locator("dialog .odds")).to_contain_text("the attack goes in", timeout=60_000)
    chosen = me.page.locator('dialog .unit[aria-pressed="true"]')
    expect(me.page.locator(".deck").first.locator('[aria-pressed="true"]')).to_have_count(
        strike["launches"]
    )
    chosen.last.click()
    units = chosen.evaluate_all("all => all.map((each) => each.dataset.key)")
    orders = me.given(lambda: player.press("Launch"))
    assert sorted(orders) == sorted(f"strike {unit} {strike['target']}" for unit in units)

    aim = me.legal("aim")[0]["text"]
    assert me.given(lambda: me.control(aim)) == [aim]


def test_a_strike_on_a_convoy_goes_for_the_transports_unless_told_otherwise(player, server):
    japan = [fleet("1010", "Jintsu CL", "Kinryu AP")]
    sea = position(japan, [fleet("1013", ship("Wasp CV", SBD=9))]).until("us", "carrier")
    sea.change("japan", "F1", contact=1, face_up=("jintsu", "kinryu"))
    me, label = Sitting(player, server, sea.umpire), sea.label("japan", "F1")
    me.enemy(label)
    assert me.given(lambda: player.press("Launch"))[-1] == f"aim wasp {label} transports"


def test_a_long_range_strike_with_a_priority(player, server):
    me = Sitting(player, server, offering("send", where=lambda umpire: umpire.to_move == "japan"))
    player.press("Long-range strike on ships at Henderson Field")
    me.page.get_by_role("dialog").get_by_label("Transports").click()
    *sent, aim = me.given(lambda: player.press("Launch"))
    assert {tuple(text.split()[::3]) for text in sent} == {("send", "shipping")}
    assert aim == "aim rabaul rabaul:henderson-field transports"
