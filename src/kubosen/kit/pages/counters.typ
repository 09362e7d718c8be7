// The counter sheets. Cut marks stand outside the bleed, so no line shows on a counter.

#import "faces.typ": *

#let bleed = 1.5mm
#let pitch = 2 * edge + 8.4mm
#let mark = 0.3pt + black

#let strip(rows, side, folded: false, mirrored: false) = {
  let (wide, tall) = (rows.first().len() * edge, rows.len() * edge)
  let start = if mirrored { 11 * edge - wide } else { 0mm }
  let at(x, y, body) = place(top + left, dx: start + x, dy: y, body)
  at(-bleed, -bleed, rect(width: wide + 2 * bleed, height: tall + 2 * bleed, fill: ground(side)))
  for (y, row) in rows.enumerate() {
    for (x, face) in row.enumerate() {
      let turned = if folded and y == 1 { 180deg } else { 0deg }
      at(if mirrored { wide - (x + 1) * edge } else { x * edge }, y * edge, {
        rotate(turned, counter(face))
      })
    }
  }
  for x in range(rows.first().len() + 1) {
    for y in (-bleed - 2.3mm, tall + bleed + 0.3mm) {
      at(x * edge, y, line(angle: 90deg, length: 2mm, stroke: mark))
    }
  }
  for y in range(rows.len() + 1) {
    let fold = folded and y == 1
    for x in (-bleed - 4.3mm, wide + bleed + 0.3mm) {
      at(x, y * edge, line(length: 4mm, stroke: if fold { (dash: (1pt, 1pt), thickness: 0.6pt) } else { mark }))
    }
    if fold { pin(start - bleed - 3.2mm, edge - 1.8mm, text(5.5pt, t("kit.counters.fold"))) }
  }
}

// Centred between the paper's edges, so that the two sides of a sheet agree.
#let laid(strips, draw) = place(top + center, dy: 14mm, box(width: 11 * edge, {
  for (n, each) in strips.enumerate() { place(top + left, dy: n * pitch, box(width: 100%, draw(each))) }
}))

#let counter-sheets = for (n, strips) in kit.sheets.enumerate() {
  let title = t("kit.counters.title", number: n + 1, count: kit.sheets.len())
  let backed = strips.any(each => each.backs != () and not each.folded)
  let advice = if backed { "duplex" } else if strips.any(each => each.folded) { "folded" } else { "plain" }
  sheet({
    if n == 0 { part-mark("counters") }
    banner(title, aside: t("kit.counters.advice." + advice))
    laid(strips, each => {
      strip(each.fronts + if each.folded { each.backs }, each.side, folded: each.folded)
    })
  })
  if backed {
    sheet({
      [#metadata(n)<two-sided>]
      banner(title, aside: t("kit.counters.backs"))
      laid(strips, each => if each.backs != () { strip(each.backs, each.side, mirrored: true) })
    })
  }
}
