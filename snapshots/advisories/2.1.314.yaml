additions: $.ui.place puts a row of the mod's own in the transcript, drawn at the site Placed.
advisories:
- id: editor-svg-is-an-image
  summary: VS Code draws an Svg as an image even with isInteractive, so hover effects and tooltips do not work there.
  remedy: Do not keep information in a tooltip alone.
  severity: notice
  about: ["Svg.isInteractive"]
  topic-words: [VS Code, editor]
  evidence: [comment]

- id: placed-rows-reach-every-hook
  summary: A ui.render hook with no component in its matcher is also asked for the rows that any mod places.
  remedy: Return next(e) for components that you do not know.
  severity: notice
  about: ["ui.render:e[component=Placed]"]
  evidence: [comment]
