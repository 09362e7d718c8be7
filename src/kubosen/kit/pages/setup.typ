// The battle's set-up, on one page if it can be, or else with the forces on a second.

#import "booklet.typ": *
#import "chart.typ": chart, framing, mm-of, shrunk

#let fleet-entry(fleet) = {
  let orders = (t("page.stance." + fleet.stance), t("page.priority." + fleet.priority))
  if fleet.bombard { orders.push(t("kit.chart.bombard")) }
  if fleet.reported { orders.push(t("kit.setup.reported")) }
  if fleet.arrives > 1 { orders.push(t("kit.setup.arrives", turn: fleet.arrives)) }
  par(hanging-indent: 3mm, {
    strong(fleet.name) + h(1.5mm) + text(tint.ink-soft, "(" + listed(orders) + ")") + linebreak()
    listed(fleet.ships.map(ship => {
      box(ship.type + sym.space.nobreak + ship.name)
      if ship.own != () { text(tint.ink-soft, " (" + listed(ship.own.map(box)) + ")") }
    }))
  })
}
#let air-group(group) = {
  let notes = (
    ..if group.quality != "" { (group.quality,) },
    ..if group.arrives > 1 { (t("kit.setup.in_turn", turn: group.arrives),) },
  )
  group.type + sym.space.nobreak + text(weight: 600, group.steps.map(str).join("+"))
  if notes != () { text(tint.ink-soft, sym.space.nobreak + "(" + listed(notes) + ")") }
}
#let air-groups(form) = if form.homes != () {
  subhead(t("kit.setup.air.title"), side: form.side)
  // With the one range of 7.2, a column would only repeat it.
  let ranged = kit.options.at("range_and_dusk", default: false)
  let heads = ("home", "groups", ..if ranged { ("reach",) })
  table(
    columns: (if ja { 32% } else { 26% }, 1fr, ..if ranged { (auto,) }),
    inset: (x: 0.6mm, y: 0.3em),
    align: (left, left, center),
    stroke: (x, y) => (bottom: if y == 0 { hair } else { faint }),
    table.header(..heads.map(key => text(tint.ink-soft, t("kit.setup.air." + key)))),
    ..for home in form.homes {
      (strong(home.name), if home.groups == () [–] else { listed(home.groups.map(air-group).map(box)) })
      if ranged { (if home.reach > 0 { str(home.reach) } else [–],) }
    },
  )
}
#let general(form) = par({
  t("kit.setup.general", count: form.spares, edge: t("kit.setup.edge." + form.edge))
  if form.patrols > 0 { space + t("kit.setup.submarines", count: form.patrols, quality: form.patrol-quality) }
})
#let zones(form) = for (n, zone) in form.zones.enumerate(start: 1) {
  let title = t("kit.map.zone", number: n)
  block(sticky: true, above: 3.5mm, below: 2mm, {
    text(hue(form.side), weight: 700, title) + h(2mm) + t(if zone.radius > 0 { "kit.setup.zone" } else { "kit.setup.hex" }, hex: zone.centre, radius: zone.radius, dummies: zone.dummies)
    if zone.arrives > 1 { space + strong(t("kit.setup.zone_arrives", turn: zone.arrives)) }
  })
  zone.fleets.map(fleet-entry).join()
}
#let bases(form) = if form.bases != () {
  subhead(t("kit.setup.bases"), side: form.side)
  for base in form.bases {
    let routes = form.routes.filter(route => route.base == base.name).map(route => route.hex)
    par({
      strong(base.name) + " "
      t(if base.off-map { "kit.setup.off_map" } else if base.airfield { "kit.setup.airfield" } else { "kit.setup.seaplane" }, hex: base.hex, flak: base.flak, launch: base.launch, closes: base.closes, most: base.most)
      if base.damage > 0 { space + t("kit.setup.damage", damage: base.damage) }
      if routes != () { space + t("kit.setup.routes", hexes: listed(routes)) }
      for flight in base.flights { space + t("kit.setup.flight", turn: flight.turn, units: listed(flight.units)) }
    })
  }
}
#let objectives(form) = if form.objectives != () {
  subhead(t("page.score.objectives"), side: form.side)
  enum(..form.objectives.map(each => each.text))
}

#let two(..cells) = grid(columns: (1fr, 1fr), column-gutter: 7mm, ..cells)
#let sides(parts, size) = two(..kit.forms.map(form => {
  set text(size, font: sans)
  set par(justify: false, spacing: 0.9em, leading: 0.52em)
  banner(side-name(form.side), side: form.side)
  for part in parts { part(form) }
}))

#let set-up = sheet(margin: margins, prose(1, context {
  let history = if kit.history != "" { strong(t("kit.setup.history")) + h(2mm) + kit.history }
  let what-ifs = kit.what-ifs.map(each => parbreak() + strong(t("kit.setup.what_if", name: each.name)) + " " + each.summary)
  let also = (
    patrols: kit.forms.any(form => form.patrols > 0),
    arms: kit.forms.any(form => form.arming),
    weather: kit.options.at("weather", default: false),
  ).pairs().filter(((_, wanted)) => wanted).map(((key, _)) => space + t("kit.setup.also." + key))
  let head = heading(t("kit.part.setup")) + two(t("kit.setup.lead", count: kit.turns.len()) + also.join() + what-ifs.join(), history)
  let room(body) = text-tall - measure(body, width: text-wide).height - 10mm
  let first-page(lists) = {
    head
    let (factor, window) = framing(kit.chart.core, text-wide, calc.max(75mm, calc.min(room(head + lists), 150mm)))
    align(center, box(stroke: hair, shrunk(factor, chart(..window))))
    lists
  }
  let (whole, forces) = ((general, zones, bases, air-groups, objectives), (zones, air-groups))
  let points = (9.5pt, 9pt, 8.5pt, 8pt, 7.5pt)
  let size = points.find(size => room(head + sides(whole, size)) > calc.max(75mm, size / 1pt * 22mm - 110mm))
  part-mark("setup")
  if size != none { first-page(sides(whole, size)) } else {
    let size = points.find(size => room(sides(forces, size)) > -8mm)
    let size = if size == none { 9pt } else { size }
    first-page(sides((general, bases, objectives), size))
    pagebreak(weak: true)
    sides(forces, size)
  }
}))
