// The turn and every table of the rulebook, in the largest type that fits two sides.

#import "blocks.typ": *

#let gutter = 6mm
#let whole = paper.short - 2 * sizes.margin - 4mm
#let half = (whole - gutter) / 2
#let tall = paper.long - 2 * sizes.margin - 18mm
#let gap = 2.2mm

#let caption(rule, title) = block(below: 1.1mm, {
  text(1.08em, tint.japan, weight: 700, rule) + h(1.5mm) + text(1.08em, weight: 700, title)
})
#let the-turn = {
  let step(name, about) = (text(weight: 700, name), about)
  let chit(name) = step(box(baseline: 20%, sign(name, 1.2em, tint.ink)) + " " + t("page.chit." + name), t("kit.aid." + name))
  caption("2.1", t("kit.aid.turn"))
  table(
    columns: (auto, 1fr),
    inset: (x: 0.4em, y: 0.4em),
    fill: (x, y) => if y in range(3, 8) { none } else { tint.paper },
    stroke: (x, y) => (top: if y == 0 { 0.7pt + tint.ink } else { faint }, bottom: hair),
    ..step(t("page.step.reorganise"), t("kit.aid.reorganise")),
    ..step(t("page.step.cap"), t("kit.aid.cap")),
    ..step(t("kit.aid.phases"), t("kit.aid.phase", need: kit.japan-first)),
    ..kit.terms.chits.map(chit).flatten(),
    ..step(t("kit.aid.combat"), t("kit.aid.fight")),
    ..step(t("kit.map.return"), t("kit.aid.return")),
  )
}

// A long table comes in two halves, so that it can turn to the next column.
#let halves(each) = if each.kind == "table" and each.rows.len() > 18 and not is-wide(each) {
  let (head, ..rows) = each.rows
  rows.chunks(calc.ceil(rows.len() / 2)).map(some => each + (rows: (head, ..some)))
} else { (each,) }
#let entries = for (n, each) in kit.book.enumerate() {
  if "caption" in each { halves(each + (lead: kit.book.at(n - 1).at("runs", default: ()))) }
}
#let entry(each, size) = {
  caption(each.rule, each.caption)
  if each.kind == "table" { tabled(each.rows, size: size, tight: true) } else {
    let plain = each.lead.filter(run => run.at(0) == "plain").map(run => run.at(1))
    block(below: 0.6em, plain.join(default: "").trim())
    itemised(each)
  }
}
#let set-at(size, width, body) = block(width: width, {
  set text(size, font: sans)
  set par(leading: if ja { 0.5em } else { 0.42em })
  set list(spacing: 0.5em)
  set block(spacing: gap)
  body
})

// The columns, two to a side. The wide tables go across the foot of the second side.
#let packed(size) = {
  let narrow = entries.filter(each => not is-wide(each)).map(each => entry(each, size))
  let wide = entries.filter(is-wide).map(each => set-at(size, whole, entry(each, size)))
  let foot = wide.map(each => measure(each).height + gap).sum(default: 0mm)
  let (columns, free) = (((),) * 4, (tall, tall, tall - foot, tall - foot))
  for each in (the-turn, ..narrow).map(each => set-at(size, half, each)) {
    let high = measure(each).height + gap
    // The first column with room for it, so that small tables fill the gaps.
    let at = free.position(room => room >= high)
    if at == none {
      at = columns.len()
      columns.push(())
      free.push(tall)
    }
    columns.at(at).push(each)
    free.at(at) -= high
  }
  (columns: columns, wide: wide, fits: columns.len() == 4 and foot < tall)
}

#let player-aid = sheet(context {
  let size = 9pt
  let made = packed(size)
  while not made.fits and size > 5.5pt {
    size -= 0.25pt
    made = packed(size)
  }
  part-mark("aid")
  for (n, side) in made.columns.chunks(2).enumerate() {
    if n > 0 { pagebreak() }
    banner(t("kit.part.aid"), aside: t("kit.aid.dice"))
    set block(spacing: gap)
    grid(columns: (half, half), column-gutter: gutter, ..side.map(array.join))
    if n == 1 { made.wide.join() }
  }
})
