// The worked turn.

#import "booklet.typ": *
#import "chart.typ": chart, framing, mm-of, sea-wide, shrunk
#import "faces.typ": cut-out, ground

#let example = kit.example
#let arrow(each) = {
  let ((x, y), (to-x, to-y)) = (each.start, each.end)
  let long = calc.sqrt(calc.pow(to-x - x, 2) + calc.pow(to-y - y, 2)) * 1mm
  let pen = (paint: hue(each.side), thickness: if each.flown { 1.3mm } else { 0.8mm }, dash: if each.flown { (2.5mm, 1.5mm) })
  place(top + left, dx: x * 1mm, dy: y * 1mm, rotate(calc.atan2(to-x - x, to-y - y), origin: top + left, box({
    place(line(length: long - 6mm, stroke: pen))
    place(polygon(fill: hue(each.side), (long - 2mm, 0mm), (long - 7mm, 2.2mm), (long - 7mm, -2.2mm)))
  })))
}
#let clouds = if example.clouds != () {
  let shade(cloud) = "<path fill='" + tint.ink.to-hex() + "' fill-opacity='0.16' d='" + cloud.path + "'/>"
  place(top + left, svg("0 0 " + kit.chart.sea.map(str).join(" "), example.clouds.map(shade).join(), width: sea-wide))
  for cloud in example.clouds {
    let (x, y) = mm-of(cloud.at)
    pin(x, y - 1mm, sign("cloud", 9mm, tint.ink-soft))
    pin(x, y + 5mm, text(if ja { 9pt } else { 12pt }, tint.ink-soft, font: sans, weight: 600, t("kit.counter." + cloud.kind)))
  }
}
#let piece(each) = box({
  cut-out(each)
  if each.reported {
    pin(11.6mm, 5mm, circle(radius: 4mm, fill: white, stroke: 1pt + hue(each.side)))
    pin(11.6mm, 5mm, text(21pt, hue(each.side), font: sans, weight: 700, "?"))
  }
})
#let legend(lead, markers) = block(above: 2mm, note({
  lead
  let shows = (clouds: example.clouds != (), reports: markers.any(each => each.reported), patrols: markers.any(each => each.kind == "fix"))
  for (key, shown) in shows { if shown { space + t("kit.example.shows." + key) } }
}))
#let position(markers, arrows, tall, filled: false) = {
  let points = markers.map(each => each.at) + arrows.map(each => each.end)
  let (factor, window) = framing(points, text-wide, tall, filled: filled)
  box(stroke: hair, shrunk(factor, chart(..window, over: {
    clouds
    arrows.map(arrow).join()
    for (n, each) in markers.enumerate() {
      let (pile, below) = (markers, markers.slice(0, n)).map(all => all.filter(it => it.at == each.at).len())
      let (x, y) = mm-of(each.at)
      let abreast = calc.ceil(calc.sqrt(pile))
      let size = 0.9 / calc.pow(abreast, 0.65)
      let offset(n, count) = (n - (count - 1) / 2) * size * sizes.counter
      pin(
        x + offset(calc.rem(below, abreast), abreast),
        y + offset(calc.quo(below, abreast), calc.ceil(pile / abreast)),
        shrunk(size, piece(each)),
      )
    }
  })))
}

#let dice(thrown) = {
  show regex("\d"): die => box(width: 1.05em, outset: (y: 0.2em), radius: 0.2em, stroke: hair, align(center, die))
  set par(leading: 0.65em)
  thrown
}
#let fire-table(fire) = {
  set text(if ja { 0.86em } else { 0.84em }, font: sans)
  set par(justify: false, leading: 0.4em)
  let heads = ("fire", "with", if fire.dice { "dice" } else { "strength" }, "hits")
  let whole(body, ..look) = table.cell(colspan: 4, ..look, body)
  table(
    columns: (1fr, auto, if fire.dice { 0.95fr } else { auto }, auto),
    inset: (x: 1mm, y: 0.9mm),
    align: (left, left, if fire.dice { left } else { right }, right),
    stroke: (x, y) => (bottom: if y == 0 { hair } else { faint }),
    table.header(..heads.map(key => text(tint.ink-soft, weight: 600, t("kit.example.head." + key)))),
    ..for part in fire.parts {
      let title = box(baseline: 15%, emblem(part.side, 2.8mm)) + " " + text(hue(part.side), weight: 600, part.title)
      (table.header(level: 2, whole(title, fill: ground(part.side))),)
      for (who, with, thrown, hits) in part.rows { (who, with, if fire.dice { dice(thrown) } else { thrown }, hits) }
      if part.reading != "" { (whole(text(weight: 600, part.reading), align: left),) }
    },
  )
}
#let told(lines) = for each in lines {
  if "fire" in each { fire-table(each.fire) } else {
    par(text(0.9em, tint.japan, font: sans, weight: 600, each.rule) + h(1.5mm) + each.text)
  }
}

#let story = {
  set par(justify: false)
  par(t("kit.example.lead", turn: example.turn, time: example.time))
  for (side, fleets) in example.fleets {
    let named = fleets.map(((label, name)) => label + "\u{a0}=\u{a0}" + name)
    par(t("kit.example.fleets", side: side-name(side), fleets: listed(named)) + space + example.standing.at(side))
  }
  for (n, lines) in example.phases.enumerate() {
    let title = if n == 0 { listed((t("page.step.reorganise"), t("page.step.cap"))) } else if n > kit.terms.chits.len() {
      t("kit.map.return")
    } else { t("kit.map.action") + " " + str(n) }
    heading(level: 2, title)
    if lines == () and n == 0 { par(t("kit.example.quiet")) }
    told(lines)
  }
  par(t("kit.example.return"))
  for each in example.others {
    heading(level: 2, t("kit.example.title." + each.kind))
    par(t("kit.example.other", time: each.time))
    told(each.lines)
  }
}

#let worked-turn = booklet((
  across(top, {
    part-mark("example") + heading(t("kit.part.example"))
    align(center, position(example.start, example.arrows, 115mm))
    legend(t("kit.example.picture"), example.start)
  }),
  story,
), closing: tall => {
  align(center, position(example.end, (), tall - 10mm, filled: true))
  legend(t("kit.example.afterwards", turn: example.turn), example.end)
})
