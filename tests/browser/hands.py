"""Giving one's own orders with keys alone, or with a finger alone."""

from math import dist
from time import monotonic

MOST_PRESSES = 80
DOUBLE_TAP_PIXELS = 30
DOUBLE_TAP_MS = 500
# The key that brings the focus nearer to an element, or Enter once it is there.
_KEY_TOWARD = """(wanted) => {
  const now = document.activeElement;
  if (now === wanted) return "Enter";
  if (wanted.matches(".plot :is(.able, .target, .picked)")) return "n";
  const middle = (each) => {
    const { x, y, width, height } = each.querySelector("path").getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  };
  if (wanted.matches(".lit") && now.matches(".lit, .picked") && !wanted.tried?.has(now)) {
    (wanted.tried ??= new Set()).add(now);
    const [x, y] = middle(wanted).map((end, axis) => end - middle(now)[axis]);
    if (Math.abs(x) > 2) return x > 0 ? "ArrowRight" : "ArrowLeft";
    return y > 0 ? "ArrowDown" : "ArrowUp";
  }
  const before = now.compareDocumentPosition(wanted) & Node.DOCUMENT_POSITION_PRECEDING;
  return before ? "Shift+Tab" : "Tab";
}"""
# A point at which a finger would land on the element, if there is one.
_TOUCHABLE = """(wanted) => {
  const { x, y, width, height } = (wanted.querySelector("path, circle, rect") ?? wanted)
    .getBoundingClientRect();
  const shares = [0.5, 0.3, 0.7, 0.15, 0.85];
  const points = shares.flatMap((a) => shares.map((b) => [x + a * width, y + b * height]));
  const lands = ([x, y], slip) => wanted.contains(document.elementFromPoint(x + slip, y + slip));
  return { middle: points[0], point: points.find((p) => [-2, 2].every((slip) => lands(p, slip))) };
}"""
_MIDDLE = """(wanted) => {
  wanted.scrollIntoViewIfNeeded();
  const { x, y, width, height } = wanted.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}"""


class Keys:
    def __init__(self, page):
        self.page, self.presses = page, []

    def use(self, selector):
        wanted = self.page.wait_for_selector(selector, state="attached")
        for count in range(1, MOST_PRESSES):
            key = self.page.locator(selector).first.evaluate(_KEY_TOWARD)
            if key == "Enter":
                assert wanted.evaluate(_TOUCHABLE)["middle"][0] > 0, "The focus is out of sight."
            self.page.keyboard.press(key)
            if key == "Enter":
                self.presses.append(count)
                return
        raise AssertionError(f"The keys do not reach {selector}")

    def end_step(self):
        self.page.keyboard.press("e")


class Finger:
    def __init__(self, page):
        self.page = page
        self._screen = page.context.new_cdp_session(page)
        self._point, self._time = (0, 0), 0.0

    def use(self, selector):
        wanted = self.page.locator(selector).first
        if not selector.startswith(".plot"):
            self._part_from_last(wanted.evaluate(_MIDDLE))
            wanted.tap()
            self._time = monotonic()
            return
        before = wanted.get_attribute("class")
        # The first tap on a stack only spreads it.
        for _ in range(3):
            point = self._bring_to_hand(wanted)
            self._part_from_last(point)
            self.page.touchscreen.tap(*point)
            self._time = monotonic()
            if "counter" not in before or wanted.get_attribute("class") != before:
                return
        raise AssertionError(f"A tap does nothing to {selector}")

    def end_step(self):
        self.use('button[data-key="end"]')

    def _part_from_last(self, point):
        """The page ignores the second half of a double tap, and no person is this quick."""
        if dist(point, self._point) < DOUBLE_TAP_PIXELS:
            self.page.wait_for_timeout(max(0, DOUBLE_TAP_MS - 1000 * (monotonic() - self._time)))
        self._point = point

    def _bring_to_hand(self, wanted):
        """Drag the chart until the piece can be touched. If it is buried, touch its stack."""
        chart = self.page.locator(".glass").bounding_box()
        size = (chart["width"], chart["height"])
        middle = (chart["x"] + size[0] / 2, chart["y"] + size[1] / 2)
        for _ in range(20):
            found = wanted.evaluate(_TOUCHABLE)
            way = [to - at for to, at in zip(middle, found["middle"], strict=True)]
            if found.get("point") or max(map(abs, way)) < 60:
                return found.get("point") or found["middle"]
            way = [max(-0.4 * s, min(0.4 * s, d)) for d, s in zip(way, size, strict=True)]
            self._drag(
                *([m + sign * d for m, d in zip(middle, way, strict=True)] for sign in (0, 1))
            )
        raise AssertionError("Dragging does not bring it into sight.")

    def _drag(self, start, end):
        half = [(a + b) / 2 for a, b in zip(start, end, strict=True)]
        for kind, points in (("Start", [start]), ("Move", [half]), ("Move", [end]), ("End", [])):
            touches = [{"x": x, "y": y} for x, y in points]
            self._screen.send(
                "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches}
            )


class Commander:
    """Ignores the staff, and gives an order of his own in every step that has one."""

    def __init__(self, hands, player, server, client):
        self.hands, self.player, self.server, self.client = hands, player, server, client
        self.page = player.page
        self.verbs = set()

    def play_to_the_end(self):
        ordered = None
        while (waiting := self.player.settled()) != "result":
            if waiting == "dialog":
                self._close()
                continue
            now = self.client.view()
            if self.page.locator(".table").get_attribute("data-version") != str(now["version"]):
                continue
            step = tuple(now["view"][part] for part in ("turn", "phase", "step"))
            if step != ordered and (action := self._choose(now)):
                self.give(action, now)
            else:
                self.hands.end_step()
                self._await_change(now)
            ordered = step

    def give(self, action, now):
        verb, text, side = action["verb"], action["text"], now["side"]
        own = self._key(now["view"], action["piece"])
        clicks = [f'button[data-key="{text}"]']
        if verb in ("place", "move"):
            clicks = [own, f'.plot [data-key="hex {action["target"]}"]']
        elif verb == "search":
            clicks = [own, *clicks]
        elif verb == "split":
            clicks = [own, ".prompt .controls button", *clicks]
        elif verb in ("strike", "send"):
            key = " ".join(filter(None, ("strike", action["target"], action.get("option"))))
            clicks = [f'button[data-key="{key}"]']
        if verb in ("strike", "send") or action.get("meets") or action.get("encounter"):
            clicks.append("dialog footer .primary")
        for selector in clicks:
            if selector != own or "picked" not in self.page.locator(own).get_attribute("class"):
                self.hands.use(selector)
        self._await_change(now)
        umpire = self.server.umpire(self.client)
        given = [*(each for who, each in umpire.history.orders if who == side), *umpire.pending]
        if verb in ("strike", "send"):
            assert (verb, action["target"]) in {(each.verb, each.target) for each in given}
        else:
            assert text in map(str, given)
        self.verbs.add(verb)

    def _close(self):
        dialog = self.page.wait_for_selector("dialog[open]")
        self.hands.use("dialog[open] footer .primary")
        dialog.wait_for_element_state("hidden")

    def _await_change(self, now):
        table = f'.table:not([data-version="{now["version"]}"], [data-state="busy"])'
        self.page.locator(f"{table}, dialog.report").first.wait_for()

    def _choose(self, now):
        """He splits once, and otherwise makes for the enemy."""
        view = now["view"]
        verbs = {"place", "cap", "search", "move", "strike", "send"} | ({"split"} - self.verbs)
        enemy = [tuple(m["hex"]) for m in view["markers"] if m["side"] != now["side"]]

        def apart(action):
            q, r = action.get("hex") or (0, 0)
            gaps = [max(abs(q - a), abs(r - b), abs(q - a + r - b)) for a, b in enemy]
            return min(gaps, default=0) if action["verb"] == "move" else 0

        def wanted(action):
            escort = (
                action["verb"] in ("strike", "send") and units[action["piece"]].role == "fighter"
            )
            return action["verb"] in verbs and not escort

        units = self.server.umpire(self.client).battle.units
        return min(filter(wanted, now["actions"]), key=apart, default=None)

    def _key(self, view, piece):
        piece = view["own"]["air"].get(piece, {}).get("home", piece)
        ids = [m["id"] for m in view["markers"] if piece in (m.get("id"), *m.get("ships", ()))]
        key = f"{view['side']} #{ids[0]}" if ids else f"base {piece}"
        return f'.plot [data-key="{key}"]'
