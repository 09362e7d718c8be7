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
  table(
    columns: range(count).map(x => if prose { if wordy(rows, x) { 1fr } else { auto } } else if count > 8 and not dense {
      (calc.min(longest(x), 12) + 3) * 1fr
    } else if x == 0 { auto } else { 1fr }),
    align: (x, y) => horizon + if x == 0 or prose { left } else { center },
    inset: (x: if dense { 0.2em } else { 0.4em }, y: if tight { 0.33em } else { 0.42em }),
    fill: (x, y) => if y == 0 { tint.paper },
    stroke: (x, y) => (top: if y == 0 { 0.7pt + tint.ink } else { faint }, bottom: hair),
    table.header(..rows.first().map(cell => text(weight: 600, runs(cell)))),
    ..rows.slice(1).map(row => row.map(runs)).flatten(),
  )
}

#let itemised(each) = (if each.numbered { enum } else { list })(..each.items.map(runs))
