// What the manuscript and the planets' reports share. Strings from data.json are set as text and never evaluated.

#let alarm = rgb("#b8400c")

// A list of spans: text, italic, subscript, superscript (dayside.report.cells).
#let cell(spans) = for (string, italic, subscript, superscript) in spans {
  let base = if italic { emph(string) } else { string }
  if subscript != "" and superscript != "" {
    box(base + h(0.1em) + box(baseline: 0.26em, text(0.7em, stack(spacing: 0.2em, align(left, superscript), align(left, subscript)))))
  } else if subscript != "" {
    base + sub(typographic: false, size: 0.7em, subscript)
  } else if superscript != "" {
    base + super(typographic: false, size: 0.7em, superscript)
  } else { base }
}

// Marks each page that any of the body falls on.
#let simulated(body) = [#metadata(none)<simulation-start>#body#metadata(none)<simulation-end>]

#let page-has-simulation() = {
  let pages(target) = query(target).map(mark => mark.location().page())
  let (starts, ends) = (pages(<simulation-start>), pages(<simulation-end>))
  starts.filter(page => page <= here().page()).len() > ends.filter(page => page < here().page()).len()
}

#let report(title: "", all-simulated: false, body) = {
  set document(title: title, date: none)
  set text(font: "Libertinus Serif", size: 10.5pt, lang: "en", region: "gb")
  set page(paper: "a4", margin: (x: 2cm, top: 2.3cm, bottom: 2.2cm), numbering: "1", header: context {
    set align(center)
    set text(9.5pt, fill: alarm)
    if all-simulated [
      *SIMULATED DATA.* The light curves were simulated, and no phase-curve result here measures a real planet.
    ] else if page-has-simulation() [
      Part of this page rests on *simulated data*.
    ]
  })
  set par(justify: true)
  show heading: set block(above: 1.4em, below: 0.8em)
  show "‡": set text(0.8em, baseline: -0.3em)
  show raw: set text(1.05em)
  align(center, par(justify: false, text(17pt, weight: "bold", title)))
  body
}

#let caption(name, body) = block(width: 100%, spacing: 0.7em, {
  set align(left)
  text(9.5pt)[*#name.* #body]
})

// Shrinks what is wider than the text.
#let shrink-to-width(body) = layout(size => {
  let width = measure(body).width
  if width > size.width { scale(size.width / width * 100%, reflow: true, box(width: width, body)) } else { body }
})

// One part of a table (dayside.report.cells.Table).
#let results-table(name, part) = block(width: 100%, breakable: false, spacing: 1.4em, {
  caption(name, cell(part.title))
  set align(center)
  let rule = table.hline(stroke: 0.4pt)
  let count = part.columns.len()
  let body = {
    set text(9pt)
    set par(justify: false)
    table(
      columns: part.columns.map(kind => if kind == "paragraph" { 7cm } else { auto }),
      align: part.columns.map(kind => if kind == "center" { center + horizon } else { left + horizon }),
      stroke: none,
      inset: (x: 5pt, y: 3pt),
      table.hline(stroke: 0.8pt),
      ..for row in part.header { row.map(((spans, span)) => table.cell(colspan: span, cell(spans))) },
      ..for section in part.sections {
        (rule,)
        if section.title != () { (table.cell(colspan: count, emph(cell(section.title))),) }
        for row in section.rows { row.map(cell) }
      },
      table.hline(stroke: 0.8pt),
    )
  }
  block(spacing: 0.7em, shrink-to-width(body))
  if part.notes != () { align(left, text(8.5pt, part.notes.map(cell).join(" "))) }
})

// An image at its own size, or smaller if that is wider than the text or taller than `max-height`.
#let picture(path, max-height: 21cm) = layout(size => {
  let natural = measure(image("results/" + path))
  let factor = calc.min(1, size.width / natural.width, max-height / natural.height)
  align(center, image("results/" + path, width: natural.width * factor))
})
