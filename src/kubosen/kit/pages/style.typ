// The kit's data, its look, and the small things that every page uses.

#let kit = json(bytes(sys.inputs.kit))
#let ja = kit.order.language == "ja"
#let tint = kit.colours.pairs().map(((name, code)) => (name, rgb(code))).to-dict()
#let card(side, part) = rgb(kit.cardboard.at(side).at(part))
#let hue(side) = if side == "" { tint.ink } else { tint.at(side) }
#let sizes = kit.sizes.pairs().map(((name, size)) => (name, size * 1mm)).to-dict()
#let paper = (short: kit.paper.at(0) * 1mm, long: kit.paper.at(1) * 1mm)
#let sans = ("Barlow", "Noto Sans CJK JP")
#let serif = if ja { sans } else { ("Libertinus Serif", ..sans) }
#let hair = 0.4pt + tint.ink-soft
#let faint = 0.4pt + tint.rule

// A message of the catalogue, with its details filled in.
#let t(key, ..details) = {
  let given = details.named()
  let one = given.at("count", default: 0) == 1 and key + "_one" in kit.words
  let message = kit.words.at(if one { key + "_one" } else { key })
  message.replace(regex("\{(\w+)\}"), found => str(given.at(found.captures.first())))
}
#let side-name(side) = t("page.side." + side)
#let space = if ja { "" } else { " " } // between sentences
#let listed(items) = items.join(t("page.comma"))

#let svg(frame, body, ..size) = {
  let root = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='" + frame + "'>"
  image(bytes(root + body + "</svg>"), format: "svg", ..size)
}
#let filled(path, colour, rule: "nonzero") = {
  "<path fill='" + colour.to-hex() + "' fill-rule='" + rule + "' d='" + path + "'/>"
}
#let sign(name, size, colour) = {
  let rule = if name in kit.shapes.pierced { "evenodd" } else { "nonzero" }
  box(svg("0 0 24 24", filled(kit.shapes.signs.at(name), colour, rule: rule), width: size))
}
#let silhouette(paths, width, colour) = {
  box(svg("0 0 100 30", paths.map(path => filled(path, colour)).join(), width: width))
}
#let hull(code, ..look) = silhouette(kit.shapes.ships.at(code), ..look)
// A counter's outline, which tells the sides apart without colour.
#let outline-of(side, size, fill: none, stroke: none, weight: 2.5) = {
  let paint(colour) = if colour == none { "none" } else { colour.to-hex() }
  let (path, half) = (kit.shapes.outlines.at(side), kit.shapes.counter / 2 + 2)
  let look = "fill='" + paint(fill) + "' stroke='" + paint(stroke) + "' stroke-width='" + str(weight)
  let frame = ("-" + str(half), "-" + str(half), str(2 * half), str(2 * half)).join(" ")
  svg(frame, "<path " + look + "' d='" + path + "'/>", width: size)
}
#let emblem(side, size) = sign(side, size, hue(side))

// Centred on a point.
#let pin(x, y, body) = place(
  top + left,
  dx: x - 100mm,
  dy: y - 100mm,
  box(width: 200mm, height: 200mm, align(center + horizon, body)),
)

// A name, set smaller and then on more lines until all of it is inside its box.
#let fit(name, width, height, size, to: center) = context {
  let set-at(size) = text(size, top-edge: 0.8em, bottom-edge: -0.2em, {
    set par(leading: 0em, justify: false)
    name
  })
  let (long, body) = (measure(set-at(size)).width, none)
  if long * (if height < size * 1.7 { 0.55 } else { 0.72 }) <= width {
    body = set-at(size * calc.min(1, 0.98 * width / calc.max(long, 1pt)))
  } else {
    let words = if ja { (name.clusters().first(default: ""),) } else { name.split(regex("\s+")) }
    let widest = calc.max(..words.map(word => measure(text(size, word)).width), 1pt)
    let whole = widest * 0.5 <= width
    let trial = size * if whole { calc.min(0.8, 0.97 * width / widest) } else { 0.8 }
    let broken(size) = {
      show regex("\S"): letter => if whole and not ja { letter } else { box(letter) }
      set-at(size)
    }
    while measure(broken(trial), width: width).height > height { trial *= 0.92 }
    body = broken(trial)
  }
  box(width: width, height: height, align(to + horizon, body))
}

#let caps(body, size: 7.5pt, fill: tint.ink-soft) = {
  text(size, fill, font: sans, weight: 600, tracking: 0.05em, upper(body))
}
#let tick(size: 2.8mm) = box(width: size, height: size, baseline: 0.5mm, stroke: hair)
#let note(body) = text(8pt, tint.ink-soft, font: sans, body)

// Where the cover's list of parts finds its pages.
#let part-mark(name) = [#metadata(name)<part>]

#let look(body) = {
  set document(title: t("kit.title", name: kit.name), author: "Kubosen", date: none)
  set text(9pt, tint.ink, font: sans, lang: kit.order.language, hyphenate: false, ligatures: false)
  set smartquote(enabled: false)
  // A name with no space in it must still turn at the end of a line.
  show regex("[!-~\u{a1}-\u{52f}]{30,}"): word => word.text.clusters().map(box).join()
  body
}

#let folio = context {
  set text(7pt, tint.ink-soft, font: sans)
  grid(
    columns: (1fr, auto),
    align: horizon,
    fit(t("kit.title", name: kit.name), 130mm, 3mm, 7pt, to: left),
    text(weight: 600, str(here().page())),
  )
}

#let sheet(landscape: false, ..more, body) = page(
  width: if landscape { paper.long } else { paper.short },
  height: if landscape { paper.short } else { paper.long },
  margin: (x: sizes.margin + 2mm, top: sizes.margin + 1mm, bottom: sizes.margin + 4mm),
  footer: folio,
  footer-descent: 2mm,
  ..more,
  body,
)

#let banner(title, side: "", aside: none) = block(
  width: 100%,
  inset: (bottom: 1.8mm),
  below: 2.5mm,
  sticky: true,
  stroke: (bottom: 1.4pt + hue(side)),
  grid(
    columns: (auto, 1fr),
    column-gutter: 6mm,
    align: (bottom, right + bottom),
    {
      if side != "" { box(baseline: 18%, emblem(side, 6mm)) + h(1.5mm) }
      text(16pt, hue(side), font: serif, weight: 700, title)
    },
    note(aside),
  ),
)
#let subhead(title, side: "") = block(above: 4.5mm, below: 1.8mm, sticky: true, {
  caps(title, size: 9pt, fill: hue(side))
})
