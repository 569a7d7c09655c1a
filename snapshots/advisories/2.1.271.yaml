additions: >-
  claude plugin test runs a mod's tests. Raster draws a grid of cells, ui.focus and ui.scroll are new, and a pane
  can act as a dialog.
advisories:
- id: clock-is-asynchronous
  summary: $.clock.now gives a promise. Without await, sums with it are NaN, and it is stored as null or {}.
  remedy: Await it.
  severity: warning
  about: ["$.clock.now"]
  topic-words: [returns, synchronous]
  stale-words:
    - "synchronous*|sync + now|$.clock.now + !not ~ sync*|async*|promise"
  evidence: [comment, types, report]

- id: subagents-raise-steps
  summary: turn.step also fires for each request of a subagent.
  remedy: Pass the step on when e.agentId is set.
  severity: warning
  affects:
  - uses: turn.step
    unless: ["turn.step:e.agentId"]
  topic-words: [main, subagent]
  stale-words:
    - "main loop only|only ~ main loop|main thread only"
    - "subagent*|sub agent*|teammate* + not ~ turn.step + !turn.start"
  evidence: [comment]

- id: timers-are-events
  summary: >-
    Each timer and sleep is an event, which another mod can refuse. A refused period ends $.clock.every for good.
  remedy: Do not let correctness hang on a timer.
  severity: notice
  about: ["$.clock.after", "$.clock.every", "$.clock.sleep"]
  topic-words: [round trip]
  evidence: [comment]

- id: viewport-is-the-conversation
  summary: The viewport's columns are the conversation's, and the band narrows beside a docked pane.
  remedy: Size a pane or a band from e.props.bodyColumns.
  severity: notice
  about: ["ui.render:e.viewport"]
  topic-words: [screen, terminal's width]
  evidence: [comment, guide]

- id: unasked-panes-need-room
  summary: A pane that the person did not ask for stays hidden in a terminal under 144 columns.
  remedy: Open it from a command or a Button.
  severity: notice
  about: ["$.ui.open"]
  topic-words: [session.start]
  evidence: [comment]

- id: stray-options-count-as-unset
  summary: A stored option that is not among its field's options falls back to the default.
  remedy: Keep old values in the list.
  severity: notice
  topic-words: [userConfig]
  evidence: [comment, guide]
