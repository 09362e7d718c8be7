"""How well a chart reads, measured from what the browser has drawn."""

from random import Random

from kubosen.bots.captain import Captain
from kubosen.model.terms import US
from kubosen.umpire.runner import play_step
from tests.browser.positions import new_game
from tests.support.positions import base, dummy, fleet, position, ship

SCREENS = ((1440, 900), (1280, 720), (390, 800))
# Hex numbers are the chart's ground, and a buried counter shows only its letter. All other
# lettering must be clear of every word, counter, base and slip that is not its own.
MEASURE = """() => {
  const chart = document.querySelector(".chart");
  const frame = chart.getBoundingClientRect();
  const all = (selector) => [...chart.querySelectorAll(selector)];
  const boxed = (node) => ({ node, box: node.getBoundingClientRect() });
  const shared = (a, b, low, high) =>
    Math.min(a[high], b[high], frame[high]) - Math.max(a[low], b[low], frame[low]);
  const meet = (a, b) => shared(a, b, "left", "right") > 1 && shared(a, b, "top", "bottom") > 1;
  const holds = (box, { left, right, top, bottom }) =>
    box.left < (left + right) / 2 && (left + right) / 2 < box.right &&
    box.top < (top + bottom) / 2 && (top + bottom) / 2 < box.bottom;
  const panels = all(".dispatches li, .estimate > *, .chart-tools, .scale, .slip:not(rect)");
  const covers = panels.map(boxed);
  const shows = ({ box }) => holds(frame, box) && !covers.some((cover) => holds(cover.box, box));
  const counters = all(".counter .face").map(boxed);
  const bases = all(".base .face").map(boxed).filter(shows);
  const slips = all(".tag, .gauges, .note-slip, .bearing").map(boxed);

  const words = [];
  const walk = document.createTreeWalker(chart.querySelector(".glass"), NodeFilter.SHOW_TEXT);
  while (walk.nextNode()) {
    const [text, range] = [walk.currentNode, new Range()];
    const node = text.parentElement;
    range.selectNode(text);
    const { x, y, width, height } = range.getBoundingClientRect();
    // A line's box has space above and below its letters.
    const box = new DOMRect(x, y + 0.2 * height, width, 0.6 * height);
    if (!text.data.trim() || !meet(box, frame)) continue;
    const size = parseFloat(getComputedStyle(node).fontSize) * (node.getScreenCTM?.().a ?? 1);
    words.push({ node, box, size, text: text.data });
  }
  const counterOf = ({ node }) => node.closest(".counter");
  const read = words.filter(({ node }) =>
    !node.closest(".numbers") && (!node.closest(".counter") || node.matches(".label")));
  const over = (word, other) => {
    const own = other.node.contains(word.node) || word.node.contains(other.node);
    if (own || !meet(word.box, other.box)) return false;
    if (!counterOf(word)) return true;
    const later = word.node.compareDocumentPosition(other.node) & Node.DOCUMENT_POSITION_FOLLOWING;
    return !panels.includes(other.node) && counterOf(other) !== counterOf(word) && later;
  };
  const things = [...read, ...counters, ...bases, ...slips, ...covers];
  const hexOf = (counter) => counterOf(counter).ariaLabel.match(/\\d{4}/)[0];
  const pointedAt = (counter) => {
    const side = counterOf(counter).dataset.key.split(" ")[0];
    const letter = counterOf(counter).querySelector(".label").textContent.trim();
    return all(`.bearing.${side}`).some((each) => each.textContent.split(" ").includes(letter));
  };
  const gauged = all(".gauges").flatMap((each) => each.textContent.match(/[A-Z]/g));
  const named = (name) => words.some(({ text }) => text === name);
  return {
    words: read.length,
    markers: counters.length,
    smallest: Math.min(...words.map(({ size }) => size)),
    covered_words: read.filter((a) => things.some((b) => over(a, b))).map(({ text }) => text),
    covered_bases: bases
      .filter((base) => [...counters, ...slips].some(({ box }) => meet(base.box, box)))
      .map(({ node }) => node.parentNode.dataset.key),
    covered_counters: counters
      .filter((a) => slips.some((b) => meet(a.box, b.box)) ||
        counters.some((b) => hexOf(a) !== hexOf(b) && meet(a.box, b.box)))
      .map(hexOf),
    lost_markers: counters.filter((each) => !shows(each) && !pointedAt(each)).map(hexOf),
    // Leaving words out is no way to make room.
    left_out: [
      ...bases.map(({ node }) => node.parentNode.ariaLabel).filter((name) => !named(name)),
      ...counters
        .filter((each) => shows(each) && each.node.closest(".unknown, .sighted"))
        .map((each) => counterOf(each).dataset.key.split(" ")[1])
        .filter((letter) => chart.querySelector(".estimate table") && !gauged.includes(letter)),
    ],
  };
}"""
FAULTS = ("covered_words", "covered_bases", "covered_counters", "lost_markers", "left_out")


def mid_game(scenario, seed, step):
    """The captain against itself, stopped at the first such step after a third of the battle."""
    umpire, captain, rng = new_game(scenario, seed), Captain(), Random(seed)
    while umpire.to_move:
        view = umpire.view(umpire.to_move)
        if 3 * view.turn > umpire.battle.scenario.turns and view.step == step and view.actions[1:]:
            return umpire
        play_step(umpire, captain, rng)
    return None


def measure(player, width, height):
    """On a screen of this size, after "Show the action"."""
    player.page.set_viewport_size({"width": width, "height": height})
    player.page.get_by_role("button", name="Show the action").dispatch_event("click")
    return player.page.evaluate(MEASURE)


def melee():
    """24 carriers in 40 markers, all within five hexes of an airfield, at the US's Search."""
    rng = Random(1)

    def near():
        return f"{rng.randint(8, 13):02}{rng.randint(12, 17):02}"

    def side(places, plane):
        carriers = [ship(f"{plane}{n} CV", **{plane: 18}) for n in range(12)]
        return [fleet(rng.choice(places), each) for each in carriers] + [
            dummy(rng.choice(places)) for _ in range(8)
        ]

    places = sorted({near() for _ in range(40)})
    airfield = base("Henderson Field", places[-4], F4F=18)
    sea = position(side(places[:12], "A6M"), [*side(places[12:], "F4F"), airfield])
    return sea.chits(us="search", first="us").until(US, "search").umpire
