// Each side's sheets for a pencil: the log of ships, and the score sheet.

#import "charts.typ": *

#let tally-box(body, fill: none, width: 4.3mm) = box(width: width, height: 4.1mm, fill: fill, stroke: hair, {
  place(center + horizon, text(6.5pt, tint.ink-soft, body))
})
#let boxes(all) = {
  set par(leading: 0.6mm)
  all.join(h(0.35mm))
}
#let shade = tint.paper-dark
// A heavy bar for each level of speed that the box costs.
#let crossed = text(9pt, tint.ink, weight: 700, "×")
#let damage-box(each, lost) = box({
  tally-box(if lost { crossed } else { str(each.points) }, fill: if each.crippled { shade }, width: 3.9mm)
  range(calc.min(each.slows, kit.terms.speeds.len())).map(_ => box(width: 0.6mm, height: 4.1mm, fill: tint.ink)).join(h(0.3mm))
})
#let once(figure) = if figure not in (0, false) {
  tick(size: 2.6mm) + if figure != true { h(0.7mm) + str(figure) }
}

#let ship-row(ship, armoured) = (
  text(weight: 600, fit(ship.name + if ship.radar { " †" }, 28.5mm, 4.2mm, 8.5pt, to: left)),
  fit(ship.type, 10mm, 4mm, 8pt),
  text(tracking: 1.3mm, kit.terms.speeds.filter(speed => speed >= ship.speed).join()) + h(2mm),
  boxes(ship.boxes.enumerate().map(((n, each)) => damage-box(each, n < ship.damage))),
  ..if armoured { (if ship.armour > 0 { str(ship.armour) } else [–],) },
  if ship.flak > 0 { str(ship.flak) } else [–],
  if ship.guns == 0 [–] else if ship.heavy { t("kit.log.heavy", guns: ship.guns) } else { str(ship.guns) },
  once(ship.speed == kit.terms.speeds.first()),
  once(ship.torpedoes),
  once(ship.bombard),
  if ship.deck { once(true) } + boxes(range(ship.loads).map(_ => box(circle(radius: 1.3mm, stroke: hair)))),
)

#let ship-log(form) = {
  let side = form.side
  banner(titled(form, "log"), side: side)
  note(t("kit.log.advice"))
  set text(8pt)
  let fleets = form.zones.map(zone => zone.fleets).flatten()
  let armoured = fleets.any(fleet => fleet.ships.any(ship => ship.armour > 0))
  let titles = ("ship", "type", "speed", "damage", ..if armoured { ("armour",) }, "flak", "guns", "dash", "torpedoes", "bombard", "more")
  table(
    columns: (30mm, 11mm, 18mm, 1fr, ..if armoured { (9mm,) }, 7mm, 8mm, 8mm, 8mm, 12mm, 14mm),
    align: (x, y) => horizon + if x in (0, 3) { left } else if x == 2 and y > 0 { right } else { center },
    inset: (x: 0.6mm, y: 0.4mm),
    stroke: (x, y) => (bottom: faint),
    table.header(..titles.map(key => table.cell(inset: (y: 1.2mm), text(7pt, weight: 600, t("kit.log." + key))))),
    ..for fleet in fleets {
      let name = text(hue(side), weight: 700, fit(fleet.name, 170mm, 3.8mm, 8.5pt, to: left))
      (table.header(level: 2, table.cell(colspan: titles.len(), fill: ground(side), align: left, name)),)
      fleet.ships.map(ship => ship-row(ship, armoured)).flatten()
    },
  )
  let fields = form.bases.filter(base => base.airfield and not base.off-map)
  if fields != () {
    subhead(t("kit.log.airfields"), side: side)
    grid(
      columns: (46mm, 17mm, 1fr),
      row-gutter: 1.2mm,
      align: horizon,
      ..for base in fields {
        (
          text(weight: 600, fit(base.name, 44mm, 4.2mm, 8.5pt, to: left)),
          t("kit.log.flak") + " " + str(base.flak),
          boxes(range(1, base.most + 1).map(n => tally-box(if n <= base.damage { crossed } else { str(n) }, fill: if n >= base.closes { shade }))),
        )
      },
    )
  }
}

#let verdicts = {
  let (par, marginal, decisive) = kit.victory
  let signed(number) = if number > 0 { "+" } + str(number)
  table(
    columns: (1fr,) * 5,
    align: center + horizon,
    stroke: faint,
    ..("us", "japan")
      .map(side => ("decisive", "marginal").map(level => t("kit.score." + level, side: side-name(side))))
      .enumerate()
      .map(((n, levels)) => if n == 0 { levels + (t("kit.score.draw"),) } else { levels.rev() })
      .flatten()
      .map(strong),
    t("kit.score.or_less", points: signed(par - decisive)),
    t("kit.score.or_less", points: signed(par - marginal)),
    t("kit.score.between"),
    t("kit.score.or_more", points: signed(par + marginal)),
    t("kit.score.or_more", points: signed(par + decisive)),
  )
}

#let numbered-boxes(names, height, width: 11.5mm) = {
  set par(leading: 0mm)
  for name in names {
    box(width: width, height: height, inset: 0.8mm, stroke: hair, text(6.5pt, tint.ink-soft, weight: 600, name))
  }
}

#let score-sheet(form) = {
  let side = form.side
  banner(titled(form, "score"), side: side, aside: t("kit.score.advice"))
  text(if ja { 9pt } else { 10.5pt }, font: serif, form.briefing)
  subhead(t("kit.score.setup"), side: side)
  numbered-boxes(form.labels, 9mm)
  if form.patrols > 0 {
    subhead(t("kit.score.patrols"), side: side)
    for n in range(form.patrols) {
      block(breakable: false, above: 2.5mm, {
        let quarries = form.quarries.map(each => choice(t("page.submarine.quarry." + each)))
        block(below: 1.5mm, strong(str(n + 1)) + h(3mm) + quarries.join(h(4mm)))
        numbered-boxes((t("page.step.setup"), ..range(kit.turns.len()).map(turn => str(turn + 1))), 7.5mm, width: 14mm)
      })
    }
  }
  if form.objectives != () { subhead(t("kit.score.objectives"), side: side) }
  for (n, objective) in form.objectives.enumerate(start: 1) {
    block(breakable: false, above: 2.5mm, {
      block(below: 1.5mm, strong(str(n)) + h(2mm) + objective.text)
      let turns = if objective.running { range(kit.turns.len()).map(turn => str(turn + 1)) }
      numbered-boxes(turns + (t("page.score.total"),), 7.5mm)
    })
  }
  if form.steps > 0 { subhead(t("kit.score.steps", points: kit.air-step), side: side) }
  boxes(range(form.steps).map(n => tally-box(if calc.rem(n + 1, 5) == 0 { str(n + 1) })))
  block(breakable: false, {
    subhead(t("kit.score.end"), side: side)
    table(
      columns: (1fr, 28mm, 28mm),
      stroke: faint,
      inset: 2mm,
      [],
      ..kit.cardboard.keys().map(each => align(center, strong(t("kit.score.for", side: side-name(each))))),
      ..for key in ("sunk", "damaged", "aircraft", "objectives") { (t("kit.score.line." + key), [], []) },
      strong(t("page.score.total")), [], [],
      strong(t("kit.score.lead")), table.cell(colspan: 2)[],
    )
    verdicts
  })
}
// Whatever room is left, for searches and strikes.
#let notes(side) = {
  block(above: 5mm, height: 1fr, width: 100%, layout(room => if room.height > 25mm {
    subhead(t("kit.score.notes"), side: side)
    grid(columns: (1fr,) * 3, column-gutter: 5mm, rows: (7mm,) * int(room.height / 7mm - 1.5), stroke: (bottom: faint))
  }))
}

#let side-sheets(form) = {
  organisation(form)
  air-display(form)
  sheet({
    ship-log(form)
    block(above: 0mm, height: 0.1mm, [#metadata(form.side)<log-ends>])
    // The score sheet shares the log's last page, if it can.
    context {
      let ends = query(<log-ends>).find(each => each.value == form.side)
      let room = if ends == none { 0mm } else { paper.long - 25mm - ends.location().position().y }
      let high = measure(score-sheet(form), width: paper.short - 2 * sizes.margin - 4mm).height
      if high < room { v(6mm) } else { pagebreak() }
    }
    score-sheet(form)
    notes(form.side)
  })
  contacts(form)
  screen(form)
}
