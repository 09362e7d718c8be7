// The rulebook for the table.

#import "booklet.typ": *
#import "diagrams.typ": diagrams

#let captioned(each, body) = across(auto, {
  block(below: 1.5mm, text(font: sans, weight: 700, each.rule + " " + each.at("caption", default: ""))) + body
})
#let pieces-of(each, next) = if each.kind == "h1" {
  (
    across(top, part-mark("book") + heading(runs(each.runs))),
    block(fill: tint.paper, inset: 2.5mm, text(0.92em, font: sans, t("kit.book.lead"))),
  )
} else if each.kind in ("h2", "h3") {
  (heading(level: 2, runs(each.runs)),)
} else if each.kind == "list" {
  (itemised(each),)
} else if each in results {
  if each == results.first() { (captioned(each, results-panel(size: 8pt)),) }
} else if each.kind != "table" {
  // A short paragraph that leads into a list or a table stays with it.
  let leads = next.kind in ("list", "table") and letters(each.runs) < 120
  (block(sticky: leads, par(runs(each.runs))),)
} else if each.rows.len() > if is-wide(each) { 40 } else { 24 } {
  (tabled(each.rows, size: if is-wide(each) { 4.5pt } else { 8pt }),)
} else if is-wide(each) {
  (captioned(each, titled-table(each, size: 8.5pt)),)
} else {
  (titled-table(each, size: 8pt),)
}

#let rulebook = booklet(for (n, each) in kit.book.enumerate() {
  let next = kit.book.at(n + 1, default: (kind: "", rule: ""))
  pieces-of(each, next)
  if next.rule != each.rule { (diagrams.at(each.rule, default: none),) }
})
