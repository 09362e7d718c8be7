// What is printed on each kind of counter. Words keep well inside the cut.

#import "style.typ": *

#let edge = sizes.counter
#let safe = edge - 3.6mm
#let ground(side) = if side == "" { tint.paper } else { card(side, "pale") }

#let words(body, y, size, colour, width: safe, height: none, x: edge / 2, weight: 600) = {
  let height = if height == none { size } else { height }
  pin(x, y, text(colour, weight: weight, fit(body, width, height, size)))
}
#let middle(y, body) = pin(edge / 2, y, body)

#let printed(face) = {
  let (kind, side) = (face.kind, face.side)
  let deep = if side == "" { tint.ink } else { card(side, "deep") }
  let frame(..look) = middle(edge / 2, outline-of(side, edge - 1.2mm, ..look))
  if kind in ("marker", "contacted") {
    let seen = kind == "contacted"
    let ink = if seen { deep } else { card(side, "print") }
    if seen { frame(fill: white, stroke: deep, weight: 3) } else { frame(fill: card(side, "face")) }
    words(face.label, 5.5mm, 21pt, ink, weight: 700, width: 6.2mm, x: 5.4mm)
    pin(11.1mm, 5.4mm, sign(if seen { "eye" } else { side }, if seen { 4.8mm } else { 4mm }, ink))
    middle(11.2mm, silhouette(kit.shapes.marker, safe, ink))
  } else if kind == "tag" {
    middle(edge / 2, circle(radius: 4.7mm, stroke: 0.8pt + deep, fill: white))
    words(face.label, edge / 2 - 0.1mm, 15pt, deep, weight: 700, width: 7.5mm)
    pin(edge - 2.9mm, 2.9mm, emblem(side, 2.2mm))
  } else if kind == "chit" {
    frame(fill: white, stroke: deep, weight: 1.5)
    middle(6.2mm, sign(face.shape, 7mm, deep))
    words(upper(t("page.chit." + face.shape)), 11.7mm, 7pt, deep, width: safe - 2mm)
  } else if kind == "ship" {
    words(face.label, 3.4mm, 7pt, deep, width: 6mm, x: 4.8mm, weight: 700)
    words(face.figure, 3.4mm, 7pt, tint.ink, width: 2.5mm, x: edge - 3.1mm, weight: 700)
    pin(edge - 6mm, 3.4mm, emblem(side, 2.2mm))
    middle(7mm, hull(face.shape, safe, deep))
    words(face.name, 11.7mm, 6.5pt, tint.ink, height: 4.6mm, weight: 500)
  } else if kind == "information" {
    frame(fill: white, stroke: deep, weight: 1.5)
    middle(5.8mm, hull(face.shape, safe - 0.6mm, tint.ink))
    words(face.label, 11mm, 11pt, deep, weight: 700, width: safe - 2mm)
  } else if kind == "blank" {
    frame(fill: white, stroke: deep, weight: 1.5)
    words(t("kit.counter.blank"), edge / 2, 6.5pt, tint.ink-soft, weight: 400)
  } else if kind in ("air", "reduced") {
    if kind == "reduced" { middle(7.9mm, rect(width: safe + 1mm, height: 5.8mm, radius: 1mm, fill: white)) }
    words(face.label, 3.3mm, 7pt, deep, width: 9.4mm, x: 6.5mm, weight: 700)
    words(face.note, 3.3mm, 6pt, tint.ink, width: 2.6mm, x: edge - 3.1mm, weight: 400)
    pin(4.7mm, 7.9mm, sign(face.shape, 5.6mm, deep))
    pin(9.1mm, 6.4mm, emblem(side, 1.8mm))
    words(face.quality, 9.1mm, 7pt, deep, width: 3mm, x: 9.1mm, weight: 700)
    words(face.figure, 7.9mm, 14pt, tint.ink, width: 3.4mm, x: 12.5mm, weight: 700)
    words(face.name, 12.5mm, 5.5pt, tint.ink, height: 3.2mm, weight: 500)
  } else if kind in ("strike", "target") {
    pin(6mm, 6.2mm, sign(if kind == "strike" { "dive" } else { "burst" }, 7.4mm, deep))
    pin(edge - 3.7mm, 3.2mm, emblem(side, 2.2mm))
    words(face.label, 7.6mm, 12pt, tint.ink, width: 4mm, x: edge - 3.8mm, weight: 700)
    words(upper(t("kit.counter." + kind)), 12.4mm, 6.5pt, deep)
  } else if kind in ("squall", "front", "wind") {
    if kind == "front" { for x in (2.6mm, edge - 2.6mm) { pin(x, 6.2mm, rect(width: 0.8mm, height: 8mm, fill: deep)) } }
    middle(6.2mm, sign(if kind == "wind" { kind } else { "cloud" }, 7.5mm, deep))
    words(upper(t("kit.counter." + kind)), 12.3mm, 7pt, deep)
  } else if kind in ("runway", "fix") {
    middle(6mm, if kind == "fix" { sign("submarine", 10mm, deep) } else { sign("runway", 7mm, deep) })
    words(upper(t("kit.counter." + kind)), 12.2mm, 6.5pt, deep)
  } else if kind == "old_fix" {
    frame(fill: white)
    middle(6mm, sign("submarine", 10mm, deep.lighten(45%)))
    words(upper(t("kit.counter.old_fix")), 12.2mm, 6.5pt, deep)
  } else if kind == "report" {
    words("?", 6mm, 20pt, deep, weight: 700)
    pin(edge - 3.7mm, 3.2mm, emblem(side, 2.2mm))
    words(upper(t("kit.counter.reported." + face.label)), 12.2mm, 6.5pt, deep)
  } else if kind == "turn" {
    middle(6.2mm, sign(face.shape, 7.5mm, deep))
    words(upper(t("kit.counter.turn")), 12.3mm, 7pt, deep)
  } else if kind == "first" {
    middle(5.8mm, emblem(face.label, 7mm))
    words(t("kit.counter.first", side: side-name(face.label)), 12mm, 6.5pt, deep)
  }
}

#let counter(face, ..look) = box(width: edge, height: edge, ..look, {
  set text(font: sans)
  printed(face)
})
// As it looks when it is cut out.
#let cut-out(face) = counter(face, fill: ground(face.side), stroke: 0.3pt + tint.ink-soft)
#let sample(kind, side, ..more) = cut-out((kind: kind, side: side, quality: "", ..more.named()))
