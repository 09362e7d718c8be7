// The rulebook for the table, the battle's set-up, and the worked turn.

#import "blocks.typ": *
#import "chart.typ": chart, mm-of, sea-tall, sea-wide, shrunk
#import "diagrams.typ": diagrams
#import "faces.typ": cut-out

#let margins = (x: 14mm, top: 14mm, bottom: 16mm)
#let text-wide = paper.short - 28mm
#let booklet(body) = sheet(columns: 2, margin: margins, {
  set text(if ja { 8.3pt } else { 9.6pt }, font: serif)
  set par(justify: true, leading: if ja { 0.72em } else { 0.52em }, spacing: if ja { 1.1em } else { 0.85em })
  show heading.where(level: 2): it => block(width: 100%, above: 5.5mm, below: 2.5mm, inset: (bottom: 1.3mm), stroke: (bottom: 0.8pt + tint.japan), {
    text(12.5pt, tint.japan, font: sans, weight: 700, it.body)
  })
  show heading.where(level: 1): it => banner(it.body)
  body
})
#let across(where, body) = place(where, float: true, scope: "parent", clearance: 4mm, block(width: 100%, align(left, body)))

#let rules = for (n, each) in kit.book.enumerate() {
  if each.kind == "h1" {
    across(top, part-mark("book") + heading(runs(each.runs)))
    block(fill: tint.paper, inset: 2.5mm, text(0.92em, font: sans, t("kit.book.lead")))
  } else if each.kind in ("h2", "h3") {
    heading(level: 2, runs(each.runs))
  } else if each.kind == "list" {
    itemised(each)
  } else if each.kind == "table" {
    let short = each.rows.len() < 40
    if is-wide(each) and short {
      across(auto, block(below: 1.5mm, text(font: sans, weight: 700, each.rule + " " + each.at("caption", default: ""))) + tabled(each.rows))
    } else {
      block(breakable: not short, tabled(each.rows, size: if is-wide(each) { 4.5pt } else { 8pt }))
    }
  } else {
    par(runs(each.runs))
  }
  if kit.book.at(n + 1, default: (rule: "")).rule != each.rule { diagrams.at(each.rule, default: none) }
}

#let fleet-entry(fleet) = {
  let orders = (t("page.stance." + fleet.stance), t("page.priority." + fleet.priority))
  if fleet.bombard { orders.push(t("kit.chart.bombard")) }
  if fleet.reported { orders.push(t("kit.setup.reported")) }
  par(hanging-indent: 3mm, {
    strong(fleet.name) + h(1.5mm) + text(tint.ink-soft, "(" + listed(orders) + ")") + linebreak()
    listed(fleet.ships.map(ship => ship.type + " " + ship.name))
  })
}
#let deployment(form) = {
  set text(8.5pt, font: sans)
  set par(justify: false, spacing: 0.9em)
  let side = form.side
  heading(level: 2, text(hue(side), box(baseline: 12%, emblem(side, 4mm)) + " " + side-name(side)))
  t("kit.setup.general", count: form.spares, edge: t("kit.setup.edge." + form.edge))
  for (n, zone) in form.zones.enumerate(start: 1) {
    let title = t("kit.map.zone", side: side-name(side), number: n)
    block(sticky: true, above: 3.5mm, below: 2mm, {
      text(hue(side), weight: 700, title) + h(2mm) + t(if zone.radius > 0 { "kit.setup.zone" } else { "kit.setup.hex" }, hex: zone.centre, radius: zone.radius, dummies: zone.dummies)
    })
    zone.fleets.map(fleet-entry).join()
  }
  if form.bases != () { subhead(t("kit.setup.bases"), side: side) }
  for base in form.bases {
    let routes = form.routes.filter(route => route.base == base.name).map(route => route.hex)
    par({
      strong(base.name) + " "
      t(if base.airfield { "kit.setup.airfield" } else { "kit.setup.seaplane" }, hex: base.hex)
      if routes != () { " " + t("kit.setup.routes", hexes: listed(routes)) }
    })
  }
  if form.objectives != () {
    subhead(t("page.score.objectives"), side: side)
    enum(..form.objectives.map(each => each.text))
  }
}
#let set-up = {
  across(top, {
    part-mark("setup") + heading(t("kit.part.setup"))
    let factor = calc.min(105mm / sea-wide, 85mm / sea-tall)
    grid(columns: (1fr, auto), column-gutter: 6mm, {
      par(t("kit.setup.lead", count: kit.turns.len()))
      if kit.history != "" { subhead(t("kit.setup.history")) + kit.history }
    }, shrunk(factor, chart(0mm, 0mm, sea-wide, sea-tall, numbers: false)))
  })
  kit.forms.map(deployment).join()
}

#let example = kit.example
#let arrow(each) = {
  let ((x, y), (to-x, to-y)) = (each.start, each.end)
  let long = calc.sqrt(calc.pow(to-x - x, 2) + calc.pow(to-y - y, 2)) * 1mm
  let pen = (paint: hue(each.side), thickness: if each.flown { 1.3mm } else { 0.8mm }, dash: if each.flown { (2.5mm, 1.5mm) })
  place(top + left, dx: x * 1mm, dy: y * 1mm, rotate(calc.atan2(to-x - x, to-y - y), origin: top + left, box({
    place(line(length: long - 6mm, stroke: pen))
    place(polygon(fill: hue(each.side), (long - 2mm, 0mm), (long - 7mm, 2.2mm), (long - 7mm, -2.2mm)))
  })))
}
#let position = {
  let points = example.markers.map(each => each.at) + example.arrows.map(each => each.end)
  let span(axis, most) = {
    let all = points.map(point => point.at(axis) * 1mm)
    (calc.max(0mm, calc.min(..all) - 22mm), calc.min(most, calc.max(..all) + 22mm))
  }
  let ((west, east), (north, south)) = (span(0, sea-wide), span(1, sea-tall))
  let factor = calc.min(0.7, text-wide / (east - west), 150mm / (south - north))
  // As wide as the page, if the map is.
  let wide = calc.min(sea-wide, text-wide / factor)
  let start = calc.clamp(((west + east - wide) / 2).mm(), 0, (sea-wide - wide).mm()) * 1mm
  box(stroke: hair, shrunk(factor, chart(start, north, wide, south - north, over: {
    example.arrows.map(arrow).join()
    for (n, each) in example.markers.enumerate() {
      let (pile, below) = (example.markers, example.markers.slice(0, n)).map(all => all.filter(it => it.at == each.at).len())
      let face = (kind: if each.contacted { "contacted" } else { "marker" }, side: each.side, label: each.label)
      let (x, y) = mm-of(each.at)
      let abreast = calc.ceil(calc.sqrt(pile))
      let size = 0.9 / calc.pow(abreast, 0.65)
      let offset(n, count) = (n - (count - 1) / 2) * size * sizes.counter
      pin(
        x + offset(calc.rem(below, abreast), abreast),
        y + offset(calc.quo(below, abreast), calc.ceil(pile / abreast)),
        shrunk(size, cut-out(face)),
      )
    }
  })))
}
#let volleys(all) = {
  let plain(words) = (("plain", words),)
  let heads = ("stage", "fire", "need", "dice", "hits").map(key => t("kit.example.head." + key))
  let rows = all.map(each => (
    each.stage,
    each.by + " → " + each.at,
    each.need.map(str).join(" / ", default: ""),
    each.dice,
    str(each.hits),
  ))
  set text(7.5pt, font: sans)
  set par(justify: false)
  table(
    columns: (auto, 1fr, auto, 1fr, auto),
    inset: (x: 1mm, y: 0.9mm),
    fill: (x, y) => if y == 0 { tint.paper },
    stroke: (x, y) => (bottom: faint),
    table.header(..heads.map(strong)),
    ..rows.flatten(),
  )
}
#let worked-turn = {
  across(top, {
    part-mark("example") + heading(t("kit.part.example"))
    align(center, position)
    block(above: 2mm, note(t("kit.example.picture")))
  })
  par(t("kit.example.lead", turn: example.turn, time: example.time))
  for (side, fleets) in example.fleets {
    let named = fleets.map(((label, name)) => label + " = " + name)
    par(t("kit.example.fleets", side: side-name(side), fleets: listed(named)))
  }
  for (n, lines) in example.phases.enumerate() {
    let title = if n == 0 { listed((t("page.step.reorganise"), t("page.step.cap"))) } else if n > kit.terms.chits.len() {
      t("kit.map.return")
    } else { t("kit.map.action") + " " + str(n) }
    subhead(title)
    if lines == () and n == 0 { par(t("kit.example.quiet")) }
    for each in lines {
      par(text(0.9em, tint.japan, font: sans, weight: 600, each.rule) + h(1.5mm) + each.text)
      if each.volleys != () { volleys(each.volleys) }
    }
  }
  par(t("kit.example.return"))
}

#let rulebook = {
  booklet(rules)
  booklet(set-up)
  booklet(worked-turn)
}
