// Pages of two columns, in type of a size that leaves no last page nearly empty or spilling over.

#import "blocks.typ": *

#let margins = (x: 14mm, top: 14mm, bottom: 16mm)
#let text-wide = paper.short - 2 * margins.x
#let text-tall = paper.long - margins.top - margins.bottom
#let column-wide = text-wide * 0.48

#let prose(scale, body) = {
  set text(scale * if ja { 8.3pt } else { 9.6pt }, font: serif)
  set par(justify: true, leading: if ja { 0.72em } else { 0.52em }, spacing: if ja { 1.1em } else { 0.85em })
  show heading.where(level: 2): it => block(width: 100%, above: 5.5mm, below: 2.5mm, sticky: true, inset: (bottom: 1.3mm), stroke: (bottom: 0.8pt + tint.japan), {
    text(12.5pt, tint.japan, font: sans, weight: 700, it.body)
  })
  show heading.where(level: 1): it => banner(it.body)
  body
}

// A piece of a booklet that goes across both columns. Any other piece is plain content.
#let across(where, body) = (where: where, body: block(width: 100%, align(left, body)))

// `closing` draws a picture of a given height, for the room that the last page has left.
#let booklet(pieces, closing: none) = context {
  let is-across(piece) = type(piece) == dictionary
  let high(body, width, scale) = measure(prose(scale, body), width: width).height
  let wide = pieces.filter(is-across).map(each => high(each.body, text-wide, 1) + 4mm).sum(default: 0mm)
  let narrow = pieces.filter(piece => not is-across(piece)).join()
  // Tables and pictures that turn to the next column leave about this much unused.
  let pages(scale) = (1.035 * high(narrow, column-wide, scale) / 2 + wide) / text-tall
  let last(scale) = calc.fract(pages(scale) + 0.06)
  let scales = (1, 0.95, 1.05, 0.91, 1.1, 1.15)
  let scale = scales.find(scale => last(scale) > if closing == none { 0.58 } else { 0.3 })
  let scale = if scale == none { scales.sorted(key: last).last() } else { scale }
  let spare = (0.96 - last(scale)) * text-tall
  let pieces = pieces + if closing != none and spare > 60mm { (across(bottom, closing(spare)),) }
  sheet(columns: 2, margin: margins, prose(scale, for piece in pieces {
    if is-across(piece) { place(piece.where, float: true, scope: "parent", clearance: 4mm, piece.body) } else { piece }
  }))
}
