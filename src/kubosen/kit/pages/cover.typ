// The cover with its list of parts and its scale, and the page on making the kit.

#import "faces.typ": *
#import "map.typ": assembly, across, chart, down, mm-of, sea-tall, sea-wide, shrunk

#let wide = paper.short - 32mm
#let pages-of(name) = {
  let marks = query(<part>)
  let at = marks.position(each => each.value == name)
  if at == none { return (1, 1) } // until the part has been laid out
  let first = marks.at(at).location().page()
  let next = marks.at(at + 1, default: none)
  let last = if next == none { std.counter(page).final().first() } else { next.location().page() - 1 }
  (first, last)
}
#let span((first, last)) = str(first) + if last > first { "–" + str(last) }

#let ruler(count, unit, name) = box(width: count * unit, height: 7mm, {
  place(dy: 3mm, line(length: count * unit, stroke: 0.5pt))
  for n in range(count + 1) {
    place(dx: n * unit, line(angle: 90deg, length: 3mm, stroke: 0.5pt))
    pin(n * unit, 5.2mm, text(6.5pt, str(n)))
  }
  place(dx: count * unit + 2.5mm, dy: 4.3mm, box(width: 12mm, text(6.5pt, name)))
})

// The waters round the first objective.
#let picture = {
  let (factor, tall) = (0.62, if paper.long > 290mm { 122mm } else { 104mm })
  let factor = calc.max(factor, wide / sea-wide, tall / sea-tall)
  let (x, y) = mm-of(kit.chart.focus)
  let start(middle, span, most) = calc.max(sizes.rim, calc.min(middle - span / 2, most - span - sizes.rim))
  let (w, h) = (wide / factor, tall / factor)
  box(stroke: 0.8pt + tint.ink, shrunk(factor, chart(start(x, w, sea-wide), start(y, h, sea-tall), w, h)))
}
#let flagship(form) = {
  let code = form.types.first().at(0)
  scale(x: if form.side == "us" { -100% } else { 100% }, hull(code, 50mm, hue(form.side)))
}

#let cover = sheet(margin: (x: 16mm, top: 14mm, bottom: 12mm), footer: none, context {
  set block(spacing: 3.5mm)
  set par(spacing: 3mm)
  grid(
    columns: (auto, 1fr, auto),
    align: (bottom, center + bottom, bottom),
    flagship(kit.forms.first()),
    stack(spacing: 3.5mm, text(44pt, weight: 700, tracking: 0.08em, "空母戦"), caps("Kubosen · " + t("kit.cover.edition"), size: 10pt)),
    flagship(kit.forms.last()),
  )
  line(length: 100%, stroke: 1.6pt + tint.ink)
  align(center, {
    text(tint.japan, font: serif, weight: 700, fit(kit.name, wide, 15mm, 38pt))
    parbreak()
    fit(t("kit.cover.facts", dates: kit.dates, count: kit.turns.len(), rules: kit.rules), wide, 5mm, 11pt)
  })
  picture
  text(font: serif, fit(kit.summary, wide, 11mm, if ja { 10.5pt } else { 13pt }))
  let parts = (
    ("aid", t("kit.part.aid")),
    ("book", t("kit.part.book")),
    ("setup", t("kit.part.setup")),
    ("example", t("kit.part.example")),
    ("counters", t("kit.cover.counters", count: kit.mix.values().sum())),
    ("map", t("kit.cover.map", count: across * down)),
    ..kit.forms.map(form => (form.side, t("kit.cover.side", side: side-name(form.side)))),
  )
  grid(
    columns: (3fr, 2fr),
    column-gutter: 9mm,
    {
      caps(t("kit.cover.parts"), size: 9pt, fill: tint.ink)
      table(
        columns: (1fr, auto),
        align: (left, right),
        inset: (x: 0mm, y: 1.5mm),
        stroke: (x, y) => (top: faint),
        ..parts.map(((name, title)) => (title, strong(span(pages-of(name))))).flatten(),
      )
    },
    {
      caps(t("kit.cover.needs"), size: 9pt, fill: tint.ink)
      par(t("kit.cover.bring"))
      let faces = kit.sheets.flatten().map(each => each.fronts).flatten()
      let some(side, kinds) = kinds.map(kind => faces.find(face => (face.kind, face.side) == (kind, side)))
      let shown = kit.forms.map(form => some(form.side, ("marker", "ship", "air", "chit"))).flatten()
      grid(columns: 4, gutter: 1mm, ..shown.filter(face => face != none).map(cut-out))
    },
  )
  v(1fr)
  grid(
    columns: (118mm, 1fr),
    align: horizon,
    stack(spacing: 1mm, ruler(10, 10mm, t("kit.cover.cm")), ruler(4, 1in, t("kit.cover.inches"))),
    note(t("kit.cover.scale", paper: t("kit.cover.paper." + kit.order.paper))),
  )
})

#let making = sheet(margin: (x: 16mm, top: 14mm, bottom: 16mm), context {
  banner(t("kit.making.title"))
  let backs = query(<two-sided>).map(each => each.location().page())
  let both = calc.max(pages-of("example").last(), ..backs)
  set text(if ja { 9pt } else { 10pt })
  enum(
    spacing: 3mm,
    t("kit.making.print", last: both),
    t("kit.making.map", overlap: kit.sizes.overlap),
    t("kit.making." + kit.order.backs),
    t("kit.making.screens"),
    t("kit.making.play", page: pages-of("setup").first()),
  )
  subhead(t("kit.making.key"))
  align(center, assembly(wide, paper.long - 132mm))
  subhead(t("kit.making.mix"))
  let kinds = kit.mix.pairs().map(((kind, count)) => t("kit.mix." + kind) + " " + str(count))
  text(9pt, listed(kinds))
  v(1fr)
  let fonts = ("Barlow (Jeremy Tribby)", "Libertinus Serif (the Libertinus Project)", "Noto Sans CJK (Adobe, Google)")
  note(t("kit.making.credits", coast: "Natural Earth", press: "Typst", fonts: listed(fonts), licence: "SIL Open Font License"))
})
