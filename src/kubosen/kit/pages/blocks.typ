// The rulebook's paragraphs, lists and tables.

#import "style.typ": *

#let badge(letter) = box(
  stroke: 0.4pt + tint.ink-soft,
  fill: if letter == "M" { tint.ink-soft },
  radius: 0.5mm,
  inset: (x: 0.6mm),
  outset: (y: 0.45mm),
  text(0.68em, if letter == "M" { white } else { tint.ink-soft }, font: sans, weight: 600, letter),
)
#let runs(all) = for (style, words) in all {
  if style == "origin" { h(0.3mm) + badge(words) + h(0.3mm) } else if style == "strong" {
    text(font: sans, weight: 700, size: 0.97em, words)
  } else if style in kit.cardboard {
    box(text(hue(style), weight: 700, box(baseline: 10%, emblem(style, 0.85em)) + h(0.1em) + words))
  } else { words }
}

#let letters(cell) = cell.map(run => run.at(1).clusters().len()).sum(default: 0)
#let wordy(rows, x) = rows.slice(1).any(row => letters(row.at(x)) > if ja { 14 } else { 20 })
// Many columns of small figures, as in a results table.
#let is-dense(rows) = rows.first().len() in range(9, 17) and {
  rows.slice(1).all(row => row.slice(1).all(cell => letters(cell) <= 3))
}
#let is-wide(each) = each.kind == "table" and not is-dense(each.rows) and {
  let count = each.rows.first().len()
  count > 8 or range(count).filter(x => wordy(each.rows, x)).len() > 2
}

#let tabled(rows, size: 8.5pt, tight: false) = {
  set text(size, font: sans)
  set par(justify: false, leading: 0.4em)
  let count = rows.first().len()
  let prose = range(1, count).any(x => wordy(rows, x))
  let dense = is-dense(rows)
  let longest(x) = calc.max(..rows.map(row => letters(row.at(x))))
  let widest = range(count).sorted(key: longest).last()
  table(
    columns: range(count).map(x => if prose { if x == widest or wordy(rows, x) and count < 5 { 1fr } else { auto } } else if count > 8 and not dense {
      (calc.min(longest(x), 12) + 3) * 1fr
    } else if x == 0 { auto } else if dense { (longest(x) + 3) * 1fr } else { 1fr }),
    align: (x, y) => horizon + if x == 0 or prose { left } else { center },
    inset: (x: if dense { 0.1em } else { 0.4em }, y: if tight { 0.33em } else { 0.42em }),
    fill: (x, y) => if y == 0 { tint.paper } else if dense and calc.odd(x) { tint.paper.lighten(55%) },
    stroke: (x, y) => (top: if y == 0 { 0.7pt + tint.ink } else { faint }, bottom: hair),
    table.header(..rows.first().map(cell => text(if dense { 0.9em } else { 1em }, weight: 600, runs(cell)))),
    ..rows.slice(1).map(row => row.map(runs)).flatten(),
  )
}

#let titled-table(each, ..look) = block(breakable: false, {
  if "title" in each { block(below: 0.45em, text(look.named().size, font: sans, runs(each.title))) }
  tabled(each.rows, ..look)
})

// The key to the results tables with the tables under it, unless they are too many for a page.
#let results = kit.book.filter(each => each.rule == "8.6" and each.kind == "table")
#let breadth(each) = if is-wide(each) { 2 } else { 1 }
#let results = if results.map(breadth).sum(default: 0) <= 10 { results } else { () }
#let results-panel(..look) = {
  set block(spacing: 2.5mm)
  tabled(results.first().rows, ..look)
  let cells = results.slice(1).sorted(key: each => -breadth(each)).map(each => grid.cell(colspan: breadth(each), titled-table(each, ..look)))
  grid(columns: (1fr, 1fr), column-gutter: 5mm, row-gutter: 2.5mm, ..cells)
}

#let itemised(each) = (if each.numbered { enum } else { list })(..each.items.map(runs))
