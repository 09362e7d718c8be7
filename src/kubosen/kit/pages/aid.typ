// The turn and every table of the rulebook, in the largest type that fits two sides.

#import "blocks.typ": *

#let gutter = 6mm
#let whole = paper.short - 2 * sizes.margin - 4mm
#let half = (whole - gutter) / 2
#let tall = paper.long - 2 * sizes.margin - 14mm
#let gap = 2.2mm

#let caption(rule, title) = block(below: 1.1mm, {
  text(1.08em, tint.japan, weight: 700, rule) + h(1.5mm) + text(1.08em, weight: 700, title)
})
// What the optional rules in force add to a step.
#let also(step) = for (option, at, key) in (
  ("scouting", "search", "scouting"),
  ("wrong_reports", "search", "wrong_reports"),
  ("submarines", "fleet", "patrols"),
  ("arming", "carrier", "arming"),
  ("range_and_dusk", "raids", "range_and_dusk"),
  ("submarines", "fight", "submarines"),
  ("submarines", "return", "fixes"),
) {
  if at == step and kit.options.at(option, default: false) { space + t("kit.aid.also." + key) }
}
#let the-turn = {
  let step(name, about) = (text(weight: 700, name), about)
  let begin = (
    ..if kit.turns.any(turn => turn.arrivals != ()) { (t("kit.aid.arrivals"),) },
    ..if kit.options.at("weather", default: false) { (t("kit.aid.also.weather"),) },
  )
  let chit(name) = step(box(baseline: 20%, sign(name, 1.2em, tint.ink)) + " " + t("page.chit." + name), t("kit.aid." + name) + also(name))
  caption("2.1", t("kit.aid.turn"))
  table(
    columns: (auto, 1fr),
    inset: (x: 0.4em, y: 0.4em),
    fill: (x, y) => if y - int(begin != ()) in range(3, 8) { none } else { tint.paper },
    stroke: (x, y) => (top: if y == 0 { 0.7pt + tint.ink } else { faint }, bottom: hair),
    ..if begin != () { step(t("kit.aid.also.begin"), begin.join(space)) },
    ..step(t("page.step.reorganise"), t("kit.aid.reorganise")),
    ..step(t("page.step.cap"), t("kit.aid.cap")),
    ..step(t("kit.aid.phases"), t("kit.aid.phase", need: kit.japan-first)),
    ..kit.terms.chits.map(chit).flatten(),
    ..step(t("kit.aid.combat"), t("kit.aid.raids") + also("raids") + space + t("kit.aid.fight") + also("fight")),
    ..step(t("kit.map.return"), t("kit.aid.return") + also("return")),
  )
}

#let title-of(each) = (each.rule, each.caption)
// A long table comes in parts, so that it can turn to the next column.
#let parts(each) = if each.kind == "table" and each.rows.len() > 18 and not is-wide(each) {
  let (head, ..rows) = each.rows
  rows.chunks(calc.ceil(rows.len() / 3)).map(some => each + (rows: (head, ..some), part: true))
} else { (each,) }
// Parts that come together in a column are one table again.
#let rejoined(all) = all.fold((), (done, each) => {
  if done != () and "part" in each and "part" in done.last() and title-of(done.last()) == title-of(each) {
    done.last().rows += each.rows.slice(1)
    done
  } else { done + (each,) }
})
#let entries = for (n, each) in kit.book.enumerate() {
  if "caption" in each and each not in results {
    let before = kit.book.at(n - 1)
    let plain = before.at("runs", default: ()).filter(run => run.at(0) == "plain").map(run => run.at(1))
    parts(each + (lead: if before.kind == "p" { plain.join(default: "").trim() } else { "" }))
  }
}
#let body-of(each, size) = if each.kind == "table" {
  if is-wide(each) and each.lead != "" { block(below: 0.6em, each.lead) }
  titled-table(each, size: size, tight: true)
} else {
  block(below: 0.6em, each.lead) + itemised(each)
}
#let set-at(size, width, body) = block(width: width, {
  set text(size, font: sans)
  set par(leading: if ja { 0.5em } else { 0.42em })
  set list(spacing: 0.5em)
  set enum(spacing: 0.5em)
  set block(spacing: gap)
  body
})
#let is-combat(each) = int(each.rule.split(".").first()) in range(8, 11)

// Two columns to a side, with wide tables at its foot. Combat is on the second side, as far as it
// can be, under the results tables if there are any.
#let packed(size) = {
  let piece(width, each, body, headed: true) = {
    let made = set-at(size, width, if headed { caption(each.rule, each.caption) } + body)
    (body: made, high: measure(made).height + gap)
  }
  let high(pieces) = pieces.map(each => each.high).sum(default: 0mm)
  let head = if results == () { () } else { (piece(whole, results.first(), results-panel(size: size, tight: true)),) }
  let feet = ((), ())
  for each in entries.filter(is-wide) {
    feet.at(int(is-combat(each) and head == ())).push(piece(whole, each, body-of(each, size)))
  }
  let turn = piece(half, none, the-turn, headed: false)
  let columns = ((), (), (), ())
  let (front, back) = (tall - high(feet.first()), tall - high(head + feet.last()))
  let free = (front - turn.high, front, back, back)
  let narrow = entries.filter(each => not is-wide(each)).enumerate()
  for (n, each) in narrow.sorted(key: ((n, each)) => if is-combat(each) { 0 } else { 1 }) {
    let body = body-of(each, size)
    let fitted(at) = piece(half, each, body, headed: columns.at(at, default: ()).all(it => title-of(it) != title-of(each)))
    // The first column with room for it, so that small tables fill the gaps.
    let at = ((if is-combat(each) { (2, 3, 1, 0) } else { range(4) }) + range(4, columns.len())).find(at => {
      fitted(at).high <= free.at(at)
    })
    if at == none {
      at = columns.len()
      columns.push(())
      free.push(tall)
    }
    free.at(at) -= fitted(at).high
    columns.at(at).push(each + (n: n))
  }
  let joined(pieces) = pieces.map(each => each.body).join()
  let column(all) = for (n, each) in all.enumerate() {
    let first = n == 0 or title-of(all.at(n - 1)) != title-of(each)
    set-at(size, half, if first { caption(each.rule, each.caption) } + body-of(each, size))
  }
  let (first, ..rest) = columns.map(all => column(rejoined(all.sorted(key: each => each.n))))
  (
    columns: (turn.body + first, ..rest),
    head: joined(head),
    feet: feet.map(joined),
    fits: columns.len() == 4 and free.all(room => room >= 0mm),
  )
}

#let player-aid = sheet(context {
  let size = if results == () and not ja { 9.5pt } else { 8.25pt }
  let made = packed(size)
  while not made.fits and size > 5.5pt {
    size -= 0.25pt
    made = packed(size)
  }
  part-mark("aid")
  for (n, side) in made.columns.chunks(2).enumerate() {
    if n > 0 { pagebreak() }
    let aside = t(if n == 1 and results != () { "kit.aid.tables" } else { "kit.aid.dice" })
    banner(t("kit.part.aid") + if n == 1 { t("kit.aid.second") }, aside: aside)
    set block(spacing: gap)
    if n == 1 { made.head }
    grid(columns: (half, half), column-gutter: gutter, ..side)
    made.feet.at(n, default: none)
  }
})
