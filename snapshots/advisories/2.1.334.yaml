additions: A pane can take the whole window, with placement 'full', and its Client can have the keys from the start.
advisories:
- id: classic-start-can-fire-twice
  summary: A classic.SessionStart hook can run twice in one session, when a plugin finishes loading late.
  remedy: Make it safe to run again.
  severity: notice
  affects:
  - uses: $.process.run
    inside: classic.SessionStart
  - uses: $.session.append
    inside: classic.SessionStart
  - uses: $.prompt.submit
    inside: classic.SessionStart
  - uses: writes classic.SessionStart:result.additionalContext
  about: ["classic.SessionStart"]
  stale-words: [once]
  evidence: [changelog]

- id: panes-can-be-full
  summary: >-
    A pane's placement can be 'full', where its title shows, ui.key is silent, and ui.focus can land on a Client.
  remedy: Treat an unknown placement as 'dock'.
  severity: notice
  about: ["ui.render:e[component=Pane].props.placement", "ui.key", "ui.focus"]
  stale-words: [inline, widget]
  evidence: [comment, types, guide]

- id: attachments-asked-after-updates
  summary: >-
    On a resume, prompt.attachment is asked again if the mod has changed, and gets the text that it stored before.
  remedy: Make the rewrite safe to apply twice.
  severity: notice
  about: ["prompt.attachment"]
  stale-words: [resume]
  evidence: [changelog, guide]

- id: placed-needs-a-drawing-app
  summary: $.ui.place says isPlaced only when something attached can draw such rows.
  remedy: Fall back on $.ui.log when it is false.
  severity: notice
  about: ["$.ui.place().isPlaced"]
  stale-words: [attached]
  evidence: [comment]

- id: hosted-sessions-report-state
  summary: >-
    session.state can fire on the hosted server. The promises about that server's machine, roots and WebAssembly
    limits are withdrawn.
  remedy: Do not branch on isHosted for those.
  severity: notice
  about: ["session.state", "$.session.info().isHosted", "$.session.machine"]
  stale-words: [hosted]
  evidence: [comment]

- id: tool-hooks-allow-backgrounding
  summary: >-
    A hook on a tool keeps only web fetches and searches from moving to the background. Other tools can move, so
    next(e) may give a result that is not final.
  remedy: Check the result for a background task.
  severity: notice
  about: ["tool.run", "tool.call"]
  stale-words: [background]
  evidence: [comment]

- id: client-keys-are-reserved
  summary: >-
    A Client's onKey does not hear Ctrl+C, Ctrl+D or the engine's chords, and keeps the keys after a click until
    Escape.
  remedy: Bind other keys.
  severity: notice
  about: ["client.onKey"]
  stale-words: [every key]
  evidence: [comment, guide]

- id: underlay-hides-under-full-panes
  summary: The underlay is hidden while a pane has the whole window.
  remedy: Do not keep anything needed there.
  severity: notice
  about: ["ui.render:e[component=Underlay]"]
  evidence: [comment]
