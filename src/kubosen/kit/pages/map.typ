// The map with its panel of tracks, whole or in tiles.

#import "chart.typ": *

#let (map-wide, map-tall) = mm-of(kit.chart.size)
#let panel-wide = kit.chart.track * sizes.box

#let track(boxes) = grid(
  columns: (sizes.box,) * kit.chart.track,
  rows: sizes.box,
  ..boxes.map(((fill, body)) => grid.cell(fill: fill, stroke: hair, inset: 1.4mm, body)),
)
#let arriving(sides) = box(stack(dir: ltr, spacing: 0.4mm, ..sides.map(side => emblem(side, 3.2mm))))
#let turn-box(number, turn) = (
  if turn.night { tint.sea } else { white },
  {
    place(top + left, text(17pt, font: serif, weight: 700, str(number)))
    place(top + right, sign(if turn.night { "night" } else { "day" }, 4.5mm, tint.ink-soft))
    place(bottom + left, text(7pt, turn.hour + "\n" + turn.day))
    if turn.arrivals != () {
      place(top + right, dy: 6mm, grid(columns: 2, align: horizon, text(16pt, weight: 600, "+"), arriving(turn.arrivals)))
    }
  },
)
#let phase-box(name, figure) = (
  if figure == none { tint.paper } else { white },
  align(center + horizon, {
    if figure != none { text(15pt, font: serif, weight: 700, str(figure)) + linebreak() }
    fit(name, 17mm, 6mm, if ja { 7pt } else { 8pt })
  }),
)

#let swatch(look, side, path: "M1 3H11") = svg("0 0 12 6", inked(((look, side, path),)), width: 12mm)
#let both(draw) = stack(dir: ltr, spacing: 1mm, ..kit.cardboard.keys().map(draw))
#let pair(look) = stack(spacing: -3mm, ..kit.cardboard.keys().map(side => swatch(look, side)))
#let map-key = grid(
  columns: (14mm, 1fr) * if kit.chart.foot { 2 } else { 1 },
  column-gutter: 2mm,
  row-gutter: 1.4mm,
  align: (center + horizon, horizon),
  ..(
    (both(side => base-sign("runway", side)), t("kit.key.airfield")),
    (both(side => base-sign("search", side)), t("kit.key.seaplane")),
    (swatch("closed", ""), t("kit.key.closed")),
    (swatch("land", "", path: "M4 .4H8L10 3 8 5.6H4L2 3z"), t("kit.key.land")),
    (pair("zone"), t("kit.key.zone")),
    (pair("station"), t("kit.key.station")),
    (pair("beach"), t("kit.key.beach")),
    (pair("route"), t("kit.key.route")),
    (both(side => emblem(side, 3.5mm)), t("kit.key.sides")),
  )
    .map(((picture, meaning)) => (picture, text(7.5pt, meaning)))
    .flatten(),
)

#let title = align(center, {
  text(24pt, weight: 700, tracking: 0.1em, "空母戦")
  parbreak()
  caps("Kubosen", size: 9pt)
  line(length: 100%, stroke: 1pt + tint.ink)
  text(font: serif, weight: 700, fit(kit.name, 3 * sizes.box, 13mm, 19pt))
  parbreak()
  kit.dates
})
#let tracks = {
  subhead(t("kit.map.turns"))
  track(kit.turns.enumerate(start: 1).map(each => turn-box(..each)))
  subhead(t("kit.map.phases"))
  track((
    phase-box(t("page.step.reorganise"), none),
    phase-box(t("page.step.cap"), none),
    ..range(kit.terms.chits.len()).map(n => phase-box(t("kit.map.action"), n + 1)),
    phase-box(t("kit.map.return"), none),
  ))
}
#let legend = {
  subhead(t("kit.key.title"))
  map-key
  v(2mm)
  note(t("kit.map.scale", miles: kit.miles) + if kit.turns.any(turn => turn.arrivals != ()) { space + t("kit.map.arrivals") })
}
#let panel = {
  set par(leading: 0.45em, spacing: 1.5mm)
  if kit.chart.foot {
    let widths = (3 * sizes.box, panel-wide, 1fr)
    block(width: map-wide, inset: (x: sizes.rim, top: 2mm), {
      grid(columns: widths, column-gutter: 8mm, pad(top: 8mm, title), tracks, legend)
    })
  } else { block(width: panel-wide, inset: (top: sizes.rim), title + tracks + legend) }
}

#let map-window(x, y, wide, tall, numbers: true) = box(width: wide, height: tall, clip: true, {
  if x < sea-wide and y < sea-tall { place(chart(x, y, wide, tall, numbers: numbers)) }
  let (west, north) = if kit.chart.foot { (0mm, sea-tall) } else { (sea-wide, 0mm) }
  if x + wide > west and y + tall > north {
    place(top + left, dx: west - x, dy: north - y, box(height: map-tall - north, panel))
  }
})

#let (across, down, landscape) = kit.tiling
#let (tile-wide, tile-tall) = mm-of((kit.tiling.width, kit.tiling.height))
#let (step-x, step-y) = (tile-wide - sizes.overlap, tile-tall - sizes.overlap)

#let tile(column, row) = {
  let (x, y, number) = (column * step-x, row * step-y, row * across + column + 1)
  let (wide, tall) = (calc.min(tile-wide, map-wide - x), calc.min(tile-tall, map-tall - y))
  let cut = (paint: black, thickness: 0.3pt)
  let join = (paint: tint.ink-soft, thickness: 0.3pt, dash: "dashed")
  let upright(at, pen) = place(dx: at, dy: -2mm, line(angle: 90deg, length: tall + 5mm, stroke: pen))
  let level(at, pen) = place(dx: -3mm, dy: at, line(length: wide + 6mm, stroke: pen))
  if number == 1 { part-mark("map") }
  block(height: sizes.heading, below: 0mm, pad(x: 2mm, grid(
    columns: (auto, auto, 1fr, auto),
    column-gutter: 2.5mm,
    align: horizon,
    grid(
      columns: (1.9mm,) * across,
      rows: (4mm / calc.max(down, 2),) * down,
      stroke: 0.3pt,
      fill: (x, y) => if (x, y) == (column, row) { tint.ink },
    ),
    text(9pt, weight: 700, t("kit.map.sheet", number: number, count: across * down)),
    text(7pt, tint.ink-soft, t("kit.map.join")),
    context text(7pt, weight: 600, str(here().page())),
  )))
  box(width: wide, height: tall, {
    place(map-window(x, y, wide, tall))
    if column > 0 { upright(0mm, cut) }
    if row > 0 { level(0mm, cut) }
    if column + 1 < across { upright(step-x, join) }
    if row + 1 < down { level(step-y, join) }
  })
}

#let map-sheets = for row in range(down) {
  for column in range(across) {
    sheet(landscape: landscape, margin: sizes.margin, footer: none, tile(column, row))
  }
}

// How the tiles go together.
#let assembly(wide, tall) = {
  let factor = calc.min(wide / map-wide, tall / map-tall)
  box(stroke: hair, {
    place(shrunk(factor, map-window(0mm, 0mm, map-wide, map-tall, numbers: false)))
    box(width: map-wide * factor, height: map-tall * factor, for n in range(across * down) {
      let (x, y) = (calc.rem(n, across) * step-x, calc.quo(n, across) * step-y)
      let (w, h) = (calc.min(step-x, map-wide - x), calc.min(step-y, map-tall - y))
      place(top + left, dx: x * factor, dy: y * factor, {
        rect(width: w * factor, height: h * factor, stroke: 0.7pt + tint.ink, inset: 0mm, {
          box(fill: tint.ink, inset: 1.3mm, text(10pt, white, weight: 700, str(n + 1)))
        })
      })
    })
  })
}
