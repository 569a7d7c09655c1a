advisories:
- id: two-attributions-are-gone
  summary: attribution.text is never raised with the kind 'exemption' or 'remedy', though the type still has them.
  remedy: Remove the code for them.
  severity: warning
  affects:
  - uses: attribution.text:e.kind = exemption|remedy
  about: ["attribution.text"]
  topic-words: [exemption, remedy]
  stale-words:
    - "exemption|remedy + !not|gone"
  evidence: [comment]

- id: scrollers-ignore-outer-heights
  summary: The Boxes around a scrolling Box ignore their height, minHeight, position and flexWrap.
  remedy: Size the pane, not those Boxes.
  severity: notice
  affects:
  - uses: writes Box.overflowY
    with: [writes Box.height]
  topic-words: [height]
  evidence: [comment, guide]

- id: batch-tools-are-offered-apart
  summary: tool.offer has dropped its promise that hiding a tool hides its Batch form.
  remedy: Answer for both names.
  severity: notice
  about: ["tool.offer"]
  topic-words: [Batch]
  evidence: [comment]

- id: fixed-effort-is-absent
  summary: An agent's effort is also absent when it is fixed, so absence does not mean that it follows the session.
  remedy: Read lastRequest for what was sent.
  severity: notice
  about: ["ui.render:e[component=AgentRow].props.effort", "$.agent.list()[].effort"]
  evidence: [comment]

- id: compression-may-not-be-gzip
  summary: The engine may compress a request with something other than gzip.
  remedy: Pass compress on as it came.
  severity: notice
  about: ["$.http.fetch(#2).compress"]
  topic-words: [gzip]
  evidence: [comment]

- id: scroller-siblings-lose-percent-heights
  summary: A percentage height has no effect on the other children of any Box that encloses a scrolling Box.
  remedy: Give such a header or footer its height in rows.
  severity: notice
  about: ["Box.overflowY", "Box.height"]
  topic-words: [percent]
  evidence: [comment]
