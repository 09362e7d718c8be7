// The rulebook's pictures, by the rule that each follows. Their numbers come from the rules.

#import "faces.typ": *

#let figured(key, body) = block(width: 100%, breakable: false, above: 3mm, below: 3.5mm, {
  set text(7.5pt, font: sans)
  set par(justify: false, leading: 0.45em)
  align(center, body)
  block(above: 2mm, text(tint.ink-soft, t("kit.figure." + key)))
})
#let shown(..pairs) = grid(
  columns: (1fr,) * pairs.pos().len(),
  row-gutter: 1.5mm,
  column-gutter: 1mm,
  ..pairs.pos().map(pair => pair.at(0)),
  ..pairs.pos().map(pair => pair.at(1)),
)
#let faces = kit.sheets.flatten().map(each => each.fronts + each.backs).flatten()
#let first-of(..kinds) = kinds.pos().map(kind => faces.find(face => face.kind == kind)).filter(face => face != none)
#let gallery(..kinds) = shown(..first-of(..kinds).map(face => (cut-out(face), t("kit.figure.face." + face.kind))))

#let hexagon(size, fill, body) = box(width: size / calc.cos(30deg), height: size, {
  place(polygon.regular(vertices: 6, size: size / calc.cos(30deg), fill: fill, stroke: 0.4pt + tint.figures))
  place(center + horizon, body)
})
// Hexes in a line from a piece, each with the number that is needed there.
#let reach(numbers, origin) = {
  let size = calc.min(10mm, 88mm / numbers.len())
  box(width: size * (0.866 * numbers.len() + 0.3), height: size * 1.5 + 3.5mm, {
    for (n, need) in numbers.enumerate() {
      let x = size * (0.577 + 0.866 * n)
      pin(x, size * (0.5 + 0.5 * calc.rem(n, 2)), hexagon(size, tint.sea.lighten(100% - need * 16%), {
        if n == 0 { sign(origin, size * 0.55, tint.ink) } else { text(11pt, weight: 700, str(need)) }
      }))
      pin(x, size * 1.5 + 2mm, text(tint.ink-soft, str(n)))
    }
  })
}
#let clearance = {
  let span = 2 * calc.max(..kit.ranges.clearance.map(each => each.at(1))) + 1
  let size = 38mm / span
  box(width: 40mm, height: 38mm, for (x, y, barred) in kit.ranges.clearance {
    pin(20mm + x * size, 19mm + y * size, hexagon(size, if barred { tint.paper-dark } else { white }, {
      if (x, y) == (0, 0) { outline-of("us", size * 0.7, fill: card("us", "face")) } else if barred [×]
    }))
  })
}

#let stage(name, fill: white) = box(width: 100%, height: 8mm, fill: fill, stroke: hair, radius: 1mm, inset: 0.6mm, {
  align(center + horizon, text(weight: 600, name))
})
#let chain(..stages) = grid(
  columns: stages.pos().map(_ => 1fr).intersperse(3.5mm),
  align: center + horizon,
  ..stages.pos().intersperse([→]),
)
#let air(state) = stage(t("page.air." + state), fill: if state == "ready" { tint.paper } else { white })

#let table-plan = {
  let room(body, ..look) = box(width: 100%, inset: 1.7mm, stroke: hair, ..look, body)
  let seat(side, back) = room(t("kit.figure.behind"), fill: ground(side), stroke: (rest: 1.6pt + hue(side)) + back)
  let open(side) = room(height: 18mm, align(horizon, emblem(side, 3mm) + linebreak() + t("kit.part.contacts")))
  stack(
    spacing: 1.5mm,
    seat("japan", (top: none)),
    grid(columns: (1fr, 2.5fr, 1fr), column-gutter: 1.5mm, open("japan"), {
      room(height: 18mm, fill: tint.sea.lighten(50%), align(horizon, t("kit.part.map")))
    }, open("us")),
    seat("us", (bottom: none)),
  )
}

#let diagrams = (
  "1.2": figured("markers", gallery("marker", "contacted", "tag", "ship")),
  "1.5": figured("units", gallery("information", "blank", "air", "reduced")),
  "2.3": figured("chits", shown(..kit.terms.chits.map(chit => (sample("chit", "us", shape: chit), t("page.step." + chit))))),
  "4.4": figured("aircraft", chain(..("ready", "strike", "landing", "unserviced", "ready").map(air))),
  "5.4": figured("search", reach(kit.ranges.search, "search")),
  "6.3": figured("clearance", clearance),
  "8.1": figured("strike", reach(kit.ranges.strike, "carrier")),
  "13.1": figured("table", table-plan),
  "13.7": figured("strikes", gallery("strike", "target", "runway")),
)
