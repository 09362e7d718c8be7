"""A player who gives orders at random, and notes beforehand what the page says that they are.

What he reads and what the umpire got are both put as facts, such as `("cap", "Wasp", "F4F")`.
"""

import re
from collections import Counter

from kubosen.model.actions import END
from kubosen.model.terms import ENEMY

_STRIKE = re.compile(r"(.+): (\d+) units? against (?:ships at )?(.+?)(?:, (\w+) first)?\.")
_ORDERS = re.compile(r"New battle orders for (.+): (\w+) · (\w+) first( · bombard)?\.")
_MOVES = {"Place": "place", "Move": "move", "Attack": "move", "Dash": "dash"}
_DECKS = """(all) => all.map((deck) => ({
  home: deck.querySelector("h3").firstChild.textContent,
  count: deck.querySelectorAll("[aria-pressed=true]").length,
  note: deck.querySelector(".given")?.textContent ?? "",
}))"""


def name_of(umpire, side, piece):
    battle, marker = umpire.battle, umpire.table.state.forces[side].markers.get(piece)
    if marker is None:
        return (battle.ships.get(piece) or battle.bases[piece]).entry.name
    if marker.dummy:
        return f"Dummy {marker.label}"
    card = battle.markers[side].get(piece)
    return card.fleet.name if card else f"Detachment {piece[1:]}"


def target_of(umpire, side, target):
    route = umpire.battle.routes.get(target)
    if base := umpire.battle.bases.get(route.target if route else target):
        return base.entry.name
    if route:
        return f"hex {target.partition(':')[2]}"
    return f"{'US' if ENEMY[side] == 'us' else 'Japanese'} marker {target}"


def facts(umpire, orders):
    """What these orders come to, from this position."""
    side, after, found = umpire.to_move, umpire.clone(), Counter()
    for order in orders:
        if order != END:
            after.play(order)
    strikes = after.table.state.forces[side].strikes
    for order in orders:
        verb, piece, target = order.verb, order.piece, order.target
        if verb in ("strike", "send"):
            (strike,) = [s for s in strikes if piece in s.units]
            priority = strike.priority if strike.kind in ("fleet", "shipping") else ""
            names = name_of(umpire, side, strike.home), target_of(umpire, side, target)
            found["strike", *names, priority] += 1
        elif verb == "aim":
            if not any(each.target == target and each.verb != "aim" for each in orders):
                names = name_of(umpire, side, piece), target_of(umpire, side, target)
                found["aim", *names, order.option] += 1
        elif verb == "cap":
            home = umpire.table.state.forces[side].air[piece].home
            found["cap", name_of(umpire, side, home)] += 1
        elif verb != "end":
            words = [word for word in (target, order.option, order.extra) if word]
            found[verb, name_of(after if verb == "search" else umpire, side, piece), *words] += 1
    return found


class Gambler:
    """Each method makes ready one order, and returns its control and the facts that it promises."""

    def __init__(self, page, rng):
        self.page, self.rng = page, rng

    def any_of(self, selector):
        found = self.page.locator(selector).all()
        return self.rng.choice(found) if found else None

    def next_order(self, step):
        own = {"setup": self.move, "fleet": self.move, "cap": self.cap, "search": self.search}
        ways = [own[step]] * 4 if step in own else [self.strike] * 4 + [self.aim, self.hold]
        for way in self.rng.choices([*ways, self.battle_orders], k=50):
            self.tidy()
            if order := way():
                return order
        raise AssertionError("The page offers no order.")

    def pick(self, selector=".plot .able"):
        piece = self.any_of(selector)
        if piece:
            piece = self.page.locator(f'.plot [data-key="{piece.get_attribute("data-key")}"]')
            piece.press("Enter")
        return piece and self.page.locator(".card.open h3 b, .dummies [aria-pressed=true] .unseen")

    def move(self):
        name = self.pick()
        if lit := self.any_of(".lit:not(.meet, .risky)"):
            verb, number = re.match(r"(\w+) \D+(\d+)", lit.get_attribute("aria-label")).groups()
            return lit, {(_MOVES[verb], name.text_content(), number): 1}
        return None

    def cap(self):
        if control := self.any_of(".controls .row button"):
            row = control.locator("..")
            count = row.locator(".unit").count() if control.text_content() == "All" else 1
            return control, {("cap", row.locator("> b").text_content()): count}
        return None

    def search(self):
        name = self.pick()
        if offer := self.any_of(".controls .offer"):
            label, how = re.search(r"marker (\w+): (by air|fleet)", offer.text_content()).groups()
            return offer, {("search", name.text_content(), label, how.split()[-1]): 1}
        return None

    def strike(self):
        offer = self.any_of(".controls .offer")
        if not offer:
            return None
        offer.click()
        dialog = self.page.locator("dialog.strike")
        for selector in ["dialog .unit[aria-pressed=true]"] * 2 + [
            "dialog .unit:enabled",
            "dialog .choice label",
        ]:
            if self.rng.random() < 0.7 and (control := self.any_of(selector)):
                control.click()
        title = dialog.locator("h2").text_content()
        target = re.sub(r"^(Strike|Long-range strike on( ships at)?) ", "", title)
        chosen = "".join(dialog.locator(".choice input:checked + span").all_text_contents())
        promised = {}
        for deck in dialog.locator(".deck").evaluate_all(_DECKS):
            fixed = re.search(r"(\w+) first", deck["note"])
            promised["strike", deck["home"], target, (fixed[1] if fixed else chosen).lower()] = (
                deck["count"]
            )
        return (dialog.locator("footer .primary"), promised) if any(promised.values()) else None

    def aim(self):
        if control := self.any_of(".controls .given button"):
            line = control.locator("../../p").text_content()
            home, _, target, _ = _STRIKE.fullmatch(line).groups()
            return control, {("aim", home, target, control.text_content().lower()): 1}
        return None

    def hold(self):
        control = self.any_of(".controls > .row button")
        return control and (control, {("hold", control.text_content()): 1})

    def battle_orders(self):
        name = self.pick(".plot .counter:has(.piece.fleet)")
        change = self.any_of(".card.open .battle-orders button")
        if not change:
            return None
        change.click()
        self.any_of("dialog label:not(:has(:checked))").click()
        words = self.page.locator("dialog .choice input:checked + span").all_text_contents()
        words += ["bombard"] * self.page.locator("dialog .check :checked").count()
        promised = {("orders", name.text_content(), *map(str.lower, words)): 1}
        return self.page.locator("dialog footer .primary"), promised

    def plan(self):
        """The staff's strikes and battle orders. Its moves and searches are drawn."""
        promised = {}
        for line in self.page.locator(".staff li").all_text_contents():
            if strike := _STRIKE.fullmatch(line):
                home, count, target, priority = strike.groups("")
                promised["strike", home, target, priority.lower()] = int(count)
            elif orders := _ORDERS.fullmatch(line):
                words = [word.lower().strip(" ·") for word in orders.groups()[1:] if word]
                promised |= {
                    ("orders", name, *words): 1 for name in re.split(r", (?![^(]*\))", orders[1])
                }
        return self.page.locator("button.accept"), promised

    def press(self, control, between):
        """Once or twice, by mouse or key. The page has answered the first before the second."""
        twice = self.rng.random() < 0.7
        if self.rng.random() < 0.5:
            control.press("Enter")
            between()
            if twice:
                self.page.keyboard.press("Enter")
        else:
            control.click()
            between()
            if twice:
                self.page.mouse.down(click_count=2)
                self.page.mouse.up(click_count=2)

    def tidy(self):
        """Close any dialog, and put down any piece."""
        while self.page.locator("dialog[open], .plot .picked").count():
            self.page.keyboard.press("Escape")
