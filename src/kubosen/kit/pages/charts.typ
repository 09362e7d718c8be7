// Each side's sheets that counters lie on, and its screen.

#import "faces.typ": *

#let slot(name) = box(width: edge + 1mm, height: edge + 1mm, radius: 1mm, stroke: (
  paint: tint.ink-soft,
  thickness: 0.5pt,
  dash: "dashed",
), align(center + horizon, note(name)))
#let titled(form, key) = t("kit.of_side", side: side-name(form.side), part: t("kit.part." + key))
#let head(side, body) = grid.cell(fill: ground(side), align: center + horizon, body)
#let choice(name) = box(tick(size: 2.3mm) + h(0.8mm) + text(7pt, name))
// On as few sheets as hold them, and about as many on each.
#let evenly(all, most) = if all == () { () } else {
  all.chunks(calc.ceil(all.len() / calc.ceil(all.len() / most)))
}

#let column(side, number) = grid(
  columns: 100%,
  rows: (7mm, edge + 4mm, 21mm, 1fr),
  stroke: (x, y) => (top: faint),
  inset: 1.3mm,
  head(side, text(13pt, hue(side), font: serif, weight: 700, t("kit.chart.column", number: number))),
  grid(columns: (auto, 1fr), column-gutter: 1mm, align: horizon, slot(t("kit.chart.tag")), {
    choice(t("kit.chart.stopped"))
  }),
  grid(
    columns: (1fr, 1fr),
    row-gutter: 1.9mm,
    ..kit.terms.stances.map(stance => choice(t("page.stance." + stance))),
    ..kit.terms.priorities.map(priority => choice(t("page.priority." + priority))),
    grid.cell(colspan: 2, choice(t("kit.chart.bombard"))),
  ),
  align(center, caps(t("kit.chart.ships"), fill: tint.rule)),
)
#let spare-boxes(side) = grid(
  columns: 100%,
  rows: (7mm, 5fr, 7mm, 2fr, 7mm, 2fr),
  stroke: (x, y) => (top: 0.7pt + hue(side)),
  ..("dummies", "removed", "free").map(key => (head(side, caps(t("kit.chart." + key), fill: hue(side))), [])).flatten(),
)

#let organisation(form) = {
  let columns = range(form.columns).map(n => column(form.side, n + 1)) + (spare-boxes(form.side),)
  for (n, some) in evenly(columns, 7).enumerate() {
    sheet(landscape: true, {
      if n == 0 { part-mark(form.side) }
      banner(titled(form, "organisation"), side: form.side, aside: t("kit.chart.advice"))
      block(height: 1fr, grid(columns: (1fr,) * some.len(), rows: 100%, stroke: 0.7pt + hue(form.side), ..some))
    })
  }
}

#let states = ("ready", "cap", "strike", "landing", "unserviced")
#let air-display(form) = for homes in evenly(form.homes, if form.arming { 6 } else { 7 }) {
  sheet(landscape: true, {
    banner(titled(form, "air"), side: form.side, aside: t("kit.air.advice"))
    let home(each) = grid.cell(align: center + horizon, {
      set par(spacing: 1.2mm)
      if each.type == "" { sign("runway", 6mm, hue(form.side)) } else { hull(each.type, 20mm, hue(form.side)) }
      parbreak()
      text(font: serif, weight: 700, fit(each.name, 31mm, 6mm, 11pt))
      parbreak()
      text(7pt, t("kit.air.limits", launch: each.launch, capacity: each.capacity))
      if form.arming {
        parbreak()
        choice(t("kit.air.for_land"))
        linebreak()
        text(7pt, t("kit.air.rearmed")) + h(1mm) + box(width: 7mm, height: 2.3mm, stroke: (bottom: hair))
      }
    })
    let title(state) = head(form.side, {
      caps(t("page.air." + state), size: 10pt, fill: hue(form.side))
      linebreak()
      text(6.5pt, t("kit.air.next." + state))
    })
    block(height: 1fr, grid(
      columns: (34mm, 4fr, 2fr, 3fr, 2.5fr, 2.5fr),
      rows: (12mm, ..(1fr,) * homes.len()),
      stroke: (x, y) => (x: hair, y: 0.7pt + hue(form.side)),
      head(form.side, []),
      ..states.map(title),
      ..homes.map(each => (home(each), ..states.map(_ => []))).flatten(),
    ))
  })
}

#let contacts(form) = for numbers in range(1, form.columns + 1).chunks(12) {
  sheet({
    banner(titled(form, "contacts"), side: form.side, aside: t("kit.contacts.advice"))
    let titles = ("column", "label", "turn", "surprised", "blanks", "seen")
    block(height: 1fr, grid(
      columns: (12mm, 12mm, 15mm, 14mm, 14mm, 1fr),
      rows: (9mm, ..(1fr,) * numbers.len()),
      stroke: (x, y) => (x: hair, y: 0.7pt + hue(form.side)),
      align: center + horizon,
      ..titles.map(key => head(form.side, text(7.5pt, weight: 600, t("kit.contacts." + key)))),
      ..numbers
        .map(n => (text(15pt, hue(form.side), font: serif, weight: 700, str(n)), [], [], tick(), [], []))
        .flatten(),
    ))
  })
}

// Two sheets, each with a wing that folds back. The print faces the enemy.
#let wing = 75mm
#let screen-half(form, wing-at, body, flap) = sheet(landscape: true, footer: none, margin: sizes.margin, {
  let fold = (paint: tint.ink-soft, thickness: 0.4pt, dash: "dashed")
  let parts = (align(center + horizon, flap), align(center + horizon, body))
  let widths = (wing - sizes.margin, 1fr)
  block(height: 1fr, stroke: (y: 2.5pt + hue(form.side)), grid(
    columns: if wing-at == left { widths } else { widths.rev() },
    rows: 100%,
    inset: 6mm,
    grid.vline(x: 1, stroke: fold),
    ..if wing-at == left { parts } else { parts.rev() },
  ))
  v(2mm, weak: true)
  context note(titled(form, "screen") + " · " + t("kit.screen.advice") + " · " + str(here().page()))
})
#let screen(form) = {
  let (side, colour) = (form.side, hue(form.side))
  screen-half(form, left, {
    box(width: 52mm, height: 52mm, {
      place(outline-of(side, 52mm, stroke: colour, fill: ground(side), weight: 1))
      place(center + horizon, emblem(side, 36mm))
    })
    parbreak()
    text(38pt, colour, font: serif, weight: 700, t("kit.screen." + side))
    parbreak()
    text(font: serif, fit(kit.name, 160mm, 14mm, 20pt))
    parbreak()
    text(11pt, kit.dates)
  }, text(40pt, colour, weight: 700, stack(spacing: 7mm, .."空母戦".clusters())))
  let across = calc.max(2, calc.ceil(calc.sqrt(form.types.len() / 1.5)))
  let wide = calc.min(66mm, 165mm / across)
  let recognised((code, name, count)) = stack(spacing: 1.5mm, hull(code, wide, colour), {
    text(weight: 600, fit(name + " × " + str(count), wide, 5mm, 12pt))
  })
  screen-half(form, right, {
    caps(t("kit.screen.recognition"), size: 13pt, fill: colour)
    v(3mm)
    grid(columns: across, column-gutter: 10mm / across * 2, row-gutter: wide / 9, ..form.types.map(recognised))
  }, stack(spacing: 9mm, ..kit.terms.chits.map(chit => {
    stack(spacing: 2.5mm, sign(chit, 15mm, colour), text(11pt, weight: 600, t("page.step." + chit)))
  })))
}
