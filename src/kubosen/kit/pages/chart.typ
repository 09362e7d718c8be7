// The chart of the battle's waters, or any window on it.

#import "style.typ": *

#let mm-of(point) = point.map(n => n * 1mm)
#let (sea-wide, sea-tall) = mm-of(kit.chart.sea)
#let sea-tint = tint.sea.lighten(72%)

// Japan's lines are whole and the US's broken, for a printer with no colour.
#let pen(look, side) = {
  let stroke(colour, width, more) = {
    "fill='none' stroke='" + colour.to-hex() + "' stroke-width='" + str(width) + "' " + more
  }
  let round = "stroke-linecap='round' stroke-linejoin='round' "
  let dashes(japan, us) = "stroke-dasharray='" + if side == "japan" { japan } else { us } + "'"
  (
    coast: (
      stroke(tint.sea.lighten(50%), 7, round),
      stroke(tint.sea.lighten(22%), 3, round),
      stroke(tint.shore, 0.25, round).replace("none", tint.land.lighten(25%).to-hex()),
    ),
    land: ("fill='" + tint.shore.to-hex() + "' fill-opacity='0.16'",),
    grid: (stroke(tint.figures, 0.16, ""),),
    closed: (stroke(tint.lettering, 1.3, round),),
    zone: (stroke(hue(side), 0.4, round + dashes("none", "2 1.6")),),
    station: (stroke(hue(side), 0.7, round + dashes("0.01 1.5", "0.01 1.3 0.01 2.6")),),
    beach: (stroke(hue(side), 0.8, round + dashes("none", "2 1.8")),),
    route: (stroke(hue(side), 0.3, dashes("6 1.2 1 1.2", "3 1.2")),),
    leader: (stroke(hue(side), 0.25, ""),),
    arrow: ("fill='" + hue(side).to-hex() + "'",),
  ).at(look)
}
#let inked(lines) = {
  let paths = for (look, side, path) in lines {
    for attributes in pen(look, side) { ("<path " + attributes + " d='" + path + "'/>",) }
  }
  paths.join()
}
#let lines = svg(
  "0 0 " + kit.chart.sea.map(str).join(" "),
  inked(kit.chart.lines),
  width: sea-wide,
  height: sea-tall,
)

#let base-sign(name, side) = box(width: 6.4mm, height: 6.4mm, {
  place(outline-of(side, 6.4mm, fill: white, stroke: hue(side), weight: 6))
  place(center + horizon, sign(name, 4mm, hue(side)))
})

#let lettered(label) = {
  let (size, look) = (label.size * 1mm, label.look)
  let (wide, tall) = mm-of(label.room)
  let name = fit(label.text, wide, tall, size)
  if look == "area" {
    box(fill: white, stroke: 0.3pt + hue(label.side), radius: 0.7mm, inset: (left: 0.4mm), {
      set text(hue(label.side), font: sans, weight: 600)
      let words = fit(label.text, wide - size - 0.4mm, tall, size)
      grid(columns: 2, align: horizon, emblem(label.side, size), words)
    })
  } else if look in kit.cardboard {
    let backing = highlight.with(fill: white.transparentize(10%), extent: 0.4mm, radius: 0.5mm)
    text(hue(look), font: sans, weight: 600, backing(name))
  } else if look == "land" {
    text(tint.lettering, font: serif, name)
  } else {
    text(tint.water-names, font: serif, style: if ja { "normal" } else { "italic" }, name)
  }
}

// Only the words in sight are set, so that a search finds each on its own sheet.
#let chart(x, y, wide, tall, numbers: true, over: none) = {
  let in-sight(point, beyond) = {
    let (px, py) = mm-of(point)
    px > x - beyond and px < x + wide + beyond and py > y - 5mm and py < y + tall + 5mm
  }
  box(width: wide, height: tall, clip: true, place(top + left, dx: -x, dy: -y, {
    box(width: sea-wide, height: sea-tall, {
      let rim = sizes.rim - 1mm
      let (inner-wide, inner-tall) = (sea-wide - 2 * rim, sea-tall - 2 * rim)
      place(top + left, dx: rim, dy: rim, box(
        width: inner-wide,
        height: inner-tall,
        clip: true,
        fill: sea-tint,
        place(top + left, dx: -rim, dy: -rim, box(width: sea-wide, height: sea-tall, lines)),
      ))
      place(top + left, dx: rim, dy: rim, rect(width: inner-wide, height: inner-tall, stroke: 1pt + tint.ink))
      set text(5.5pt, tint.water-names, font: sans)
      for (number, point) in kit.chart.numbers {
        if numbers and in-sight(point, 3mm) {
          pin(point.at(0) * 1mm, (point.at(1) - kit.chart.number-above) * 1mm, number)
        }
      }
      for each in kit.chart.signs { pin(..mm-of(each.at), base-sign(each.sign, each.side)) }
      for label in kit.chart.labels {
        if in-sight(label.at, 24mm) { pin(..mm-of(label.at), lettered(label)) }
      }
      over
    })
  }))
}

// The scale and the window that show these points, in a picture of at most this size.
#let framing(points, wide, tall, filled: false) = {
  let span(axis, most) = {
    let all = points.map(point => point.at(axis) * 1mm)
    (calc.max(0mm, calc.min(..all) - 22mm), calc.min(most, calc.max(..all) + 22mm))
  }
  let ((west, east), (north, south)) = (span(0, sea-wide), span(1, sea-tall))
  let factor = calc.min(0.7, wide / (east - west), tall / (south - north))
  // As wide as the picture, and as tall if it is to be filled, as far as the map goes.
  let across = calc.min(sea-wide, wide / factor)
  let down = if filled { calc.min(sea-tall, tall / factor) } else { south - north }
  let start(low, high, size, most) = calc.max(0mm, calc.min((low + high - size) / 2, most - size))
  (factor, (start(west, east, across, sea-wide), start(north, south, down, sea-tall), across, down))
}

#let shrunk(factor, body) = scale(factor * 100%, reflow: true, body)
