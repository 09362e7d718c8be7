// The battle's set-up, on one page if it can be.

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
      ship.type + sym.space.nobreak + ship.name
      if ship.own != () { text(tint.ink-soft, " (" + listed(ship.own) + ")") }
    }))
  })
}
#let deployment(form, size) = {
  set text(size, font: sans)
  set par(justify: false, spacing: 0.9em)
  let side = form.side
  banner(side-name(side), side: side)
  t("kit.setup.general", count: form.spares, edge: t("kit.setup.edge." + form.edge))
  if form.patrols > 0 { " " + t("kit.setup.submarines", count: form.patrols, quality: form.patrol-quality) }
  for (n, zone) in form.zones.enumerate(start: 1) {
    let title = t("kit.map.zone", number: n)
    block(sticky: true, above: 3.5mm, below: 2mm, {
      text(hue(side), weight: 700, title) + h(2mm) + t(if zone.radius > 0 { "kit.setup.zone" } else { "kit.setup.hex" }, hex: zone.centre, radius: zone.radius, dummies: zone.dummies)
      if zone.arrives > 1 { " " + strong(t("kit.setup.zone_arrives", turn: zone.arrives)) }
    })
    zone.fleets.map(fleet-entry).join()
  }
  if form.bases != () { subhead(t("kit.setup.bases"), side: side) }
  for base in form.bases {
    let routes = form.routes.filter(route => route.base == base.name).map(route => route.hex)
    par({
      strong(base.name) + " "
      t(if base.off-map { "kit.setup.off_map" } else if base.airfield { "kit.setup.airfield" } else { "kit.setup.seaplane" }, hex: base.hex, flak: base.flak, launch: base.launch, closes: base.closes, most: base.most)
      if base.damage > 0 { " " + t("kit.setup.damage", damage: base.damage) }
      if routes != () { " " + t("kit.setup.routes", hexes: listed(routes)) }
      for flight in base.flights { " " + t("kit.setup.flight", turn: flight.turn, units: listed(flight.units)) }
    })
  }
  if form.objectives != () {
    subhead(t("page.score.objectives"), side: side)
    enum(..form.objectives.map(each => each.text))
  }
}

#let set-up = sheet(margin: margins, prose(1, context {
  let two(..cells) = grid(columns: (1fr, 1fr), column-gutter: 7mm, ..cells)
  let history = if kit.history != "" { strong(t("kit.setup.history")) + h(2mm) + kit.history }
  let what-ifs = kit.what-ifs.map(each => parbreak() + strong(t("kit.setup.what_if", name: each.name)) + " " + each.summary)
  let head = heading(t("kit.part.setup")) + two(t("kit.setup.lead", count: kit.turns.len()) + what-ifs.join(), history)
  let sides(size) = two(..kit.forms.map(form => deployment(form, size)))
  let room(size) = text-tall - measure(head + sides(size), width: text-wide).height - 10mm
  let size = (9.5pt, 9pt, 8.5pt, 8pt, 7.5pt).find(size => room(size) > size / 1pt * 22mm - 110mm)
  let (size, tall) = if size == none { (9pt, 130mm) } else { (size, calc.min(room(size), 150mm)) }
  part-mark("setup")
  head
  let (factor, window) = framing(kit.chart.core, text-wide, tall)
  align(center, box(stroke: hair, shrunk(factor, chart(..window))))
  sides(size)
}))
