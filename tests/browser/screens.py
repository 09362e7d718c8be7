"""A walk through every screen and dialog, in any language. Each leg yields the screens' names."""

import json
import re
from functools import cache

from kubosen.fog.choices import describe
from kubosen.model.terms import JAPAN, US
from kubosen.tutorial import script
from kubosen.words.messages import spoken
from tests.browser.positions import new_game, offering
from tests.support import campaigns
from tests.support.brawl import finished
from tests.tutorial.pupil import following, positions


class Walk:
    def __init__(self, player, server, language):
        self.player, self.page, self.server = player, player.page, server
        self.words = spoken(language)

    def press(self, key):
        self.page.get_by_role("button", name=self.words[key]).last.dispatch_event("click")

    def use(self, selector, until=None):
        self.page.locator(selector).first.dispatch_event("click")
        if until:
            self.wait(until)

    def wait(self, selector):
        self.page.locator(selector).first.wait_for(state="attached")

    def shut(self):
        self.page.evaluate("[...document.querySelectorAll('dialog[open]')].at(-1).close()")

    def visit(self, client, until=".table[data-state=orders]", screen="game"):
        """Go to a prepared game, whose log has been seen, without loading the page again."""
        if seen := client.view().get("log_length"):
            client.post("/api/seen", log_length=seen)
        seats = json.dumps({client.id: client.seat})
        self.page.evaluate(
            """([seats, place]) => new Promise((done) => {
              localStorage["kubosen.seats"] = seats;
              addEventListener("hashchange", () => done(), { once: true });
              location.hash = place;
            })""",
            [seats, f"{screen}={client.id}"],
        )
        self.wait(until)
        return client

    def sit(self, umpire):
        """As the side to move, against a person who never moves."""
        return self.visit(self.server.seat_both(umpire)[umpire.to_move is US])


def arriving(walk):
    walk.page.goto(walk.server.url)
    walk.wait(".backdrop .land")
    walk.use(".new-game summary")
    yield "start"
    host = walk.server.seat(new_game(), "japan")
    walk.page.goto(f"{walk.server.url}/#invite={host.invite}")
    walk.wait(".handover .primary")
    yield "invited"
    walk.visit(host, "dialog .link-box")
    yield "invitation"
    walk.shut()
    walk.wait("dialog.briefing")
    yield "briefing"
    walk.shut()
    walk.wait("[data-state=orders]")
    walk.use('.plot [data-key="japan #F1"]', ".lit")
    yield "setup"
    walk.use('[data-key="battle orders"]', "dialog")
    yield "battle-orders"
    walk.shut()
    walk.use(".bar .menu-button:last-child", "dialog .menu")
    yield "menu"
    walk.press("page.menu.resign")
    walk.wait("dialog:not(:has(.menu))")
    yield "resign"
    walk.shut()
    for item, sign in (
        ("page.rulebook.title", "dialog #rule-12"),
        ("page.rulebook.tables", "dialog table"),
        ("help.glossary", "dialog .glossary"),
        ("page.link.carry", "dialog .link-box"),
    ):
        walk.use(".bar .menu-button:last-child", "dialog .menu")
        walk.press(item)
        walk.wait(sign)
        yield item.replace(".", "-")
        walk.shut()
    walk.page.goto(f"{walk.server.url}/#")
    walk.wait(".games li")
    yield "games"
    walk.visit(walk.server.seat(new_game(), "japan", "hotseat"), "button.take")
    yield "hand-over"
    walk.page.goto(f"{walk.server.url}/#game=unknown")
    walk.wait(".ways-back")
    yield "no-seat"


def _can_meet(umpire):
    view = umpire.view(umpire.to_move)
    return any(action.get("meets") for action in describe(view, view.actions))


@cache
def _position(name):
    return {
        "reorganise": lambda: offering("split", "scuttle", where=lambda u: u.to_move is JAPAN),
        "cap": lambda: offering("cap", where=lambda u: u.to_move is JAPAN),
        "search": lambda: offering("search", where=lambda u: not u.table.state.night),
        "meet": lambda: offering("move", where=_can_meet),
        "strike": lambda: offering("strike", where=lambda u: u.table.state.step == "carrier"),
    }[name]()


def ordering(walk):
    walk.sit(_position("cap"))
    yield "cap"
    search = walk.sit(_position("search")).view()["actions"]
    enemy = "us" if _position("search").to_move is JAPAN else "japan"
    target = next(action["target"] for action in search if action["verb"] == "search")
    walk.use(f'.plot [data-key="{enemy} {target}"]', ".offer")
    yield "search"
    walk.sit(_position("strike"))
    yield "strikes"
    walk.use(".offer", "dialog .odds li")
    yield "strike"
    now = walk.sit(_position("meet")).view()
    move = next(action for action in now["actions"] if action.get("meets"))
    walk.use(f'.plot [data-key="{now["side"]} #{move["piece"]}"]', ".lit")
    yield "move"
    walk.use(f'.plot [data-key="hex {move["target"]}"]', "dialog .odds li")
    yield "meet"
    now = walk.sit(_position("reorganise")).view()
    wreck = next(action["piece"] for action in now["actions"] if action["verb"] == "scuttle")
    fleet = next(m["id"] for m in now["view"]["markers"] if wreck in m.get("ships", ()))
    walk.use(f'.plot [data-key="japan #{fleet}"]', ".card.open")
    yield "damage"
    walk.press("page.reorganise.open")
    walk.wait("dialog.wide")
    yield "reorganise"
    walk.shut()
    walk.use(".ask-button", ".explanation")
    walk.use(".clock", ".explanation > b")
    yield "explanation"
    walk.use(".ask-button")
    walk.use(".estimate button", ".estimate table")
    walk.use("#tab-enemy")
    yield "enemy"
    walk.use(".estimate button")
    walk.use("#tab-chat", ".chat")
    yield "chat"


def by_mail(walk):
    walk.sit(_position("cap"))
    walk.press("mail.open")
    walk.wait("dialog.standing .service")
    yield "standing-orders"
    walk.shut()
    walk.press("mail.plot.open")
    walk.wait(".plotter")
    walk.use('.plot [data-key="japan #F1"]', ".plotter input")
    walk.page.locator(".plotter input").fill("3412")
    walk.page.keyboard.press("Enter")
    walk.wait(".plotter li")
    yield "plotter"
    walk.page.goto(f"{walk.server.url}/#stop=any")
    walk.wait(".handover .primary")
    yield "stop-mail"


def learning(walk):
    walk.page.evaluate("localStorage['kubosen.warnings'] = 'on'")
    lesson = next(u for u in positions() if u.to_move is US and u.table.state.step == "cap")
    walk.visit(walk.server.seat(lesson, "us", script.TUTOR), ".coach[data-topic]")
    yield "coach"
    walk.use('[data-key="end"]', "dialog .warning")
    yield "warning"
    *_, over = positions()
    walk.visit(walk.server.seat(over, "us", script.TUTOR), "dialog.graduation")
    yield "graduation"
    walk.press("puzzles.title")
    walk.wait("dialog.puzzles")
    yield "puzzles"
    puzzle = next(u for u in positions(following(), script.begin("escape")) if u.clock[1])
    walk.visit(walk.server.seat(puzzle, "japan", script.TUTOR), ".goal")
    walk.use(".goal summary")
    yield "puzzle"
    *_, over = positions(following(), script.begin("escape"))
    walk.visit(walk.server.seat(over, "japan", script.TUTOR), "dialog .stamp")
    yield "verdict"


def afterwards(walk):
    walk.visit(
        walk.server.seat(finished("eastern-solomons"), "japan", "random"), "dialog.result .grid"
    )
    yield "result"
    walk.shut()
    walk.use("#tab-log", ".log li")
    yield "log"
    for kind in ("raid", "surface_battle"):
        eventful = walk.page.locator(":scope > :first-child", has_text=re.compile("[3-9]"))
        line = walk.page.locator(f".log .{kind}").filter(has=eventful).last
        line.get_by_text(walk.words["page.log.report"], exact=True).dispatch_event("click")
        walk.wait("dialog.report")
        yield kind
        walk.shut()
    walk.press("page.result.show")
    walk.press("replay.open")
    walk.wait(".replay .counter")
    walk.use(".flags button", ".turning")
    yield "replay"
    walk.use(".afterwards > header [aria-pressed=false]")
    yield "after-action"


def campaigning(walk):
    walk.page.goto(f"{walk.server.url}/#campaigns")
    walk.wait(".campaign .new-game")
    yield "new campaign"
    japan = campaigns.begin(walk.server)
    us = walk.server.accept(japan.invite)
    damage = {"enterprise": 3, "vincennes": 5, "aoba": 2}
    campaigns.finish(walk.server, japan.id, sunk=["wasp"], damage=damage, landed={US: 60})
    japan.post("/api/campaign/plan", number=1, choices=["zuiho", "raids"])
    walk.visit(us, ".option-card", "campaign")
    walk.press("campaign.plan.staff")
    walk.wait(".proposal")
    walk.use(".planning summary")
    yield "plan"
    walk.press("campaign.plan.seal")
    walk.wait(".in-hand > .columns")
    yield "plans"
    campaigns.seat_at(japan, 1).post("/api/resign")
    walk.wait(".toll")
    yield "campaign report"


LEGS = (arriving, ordering, by_mail, learning, afterwards, campaigning)
