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
  topic-words: [once]
  evidence: [changelog]

- id: panes-can-be-full
  summary: >-
    A pane's placement can be 'full', where its title shows, ui.key is silent, and ui.focus can land on a Client.
  remedy: Treat an unknown placement as 'dock'.
  severity: notice
  about: ["ui.render:e[component=Pane].props.placement", "ui.key", "ui.focus"]
  topic-words: [inline, widget]
  evidence: [comment, types, guide]

- id: attachments-asked-after-updates
  summary: >-
    On a resume, prompt.attachment is asked again if the mod has changed, and gets the text that it stored before.
  remedy: Make the rewrite safe to apply twice.
  severity: notice
  about: ["prompt.attachment"]
  topic-words: [resume]
  evidence: [changelog, guide]

- id: placed-needs-a-drawing-app
  summary: $.ui.place says isPlaced only when something attached can draw such rows.
  remedy: Fall back on $.ui.log when it is false.
  severity: notice
  about: ["$.ui.place().isPlaced"]
  topic-words: [attached]
  evidence: [comment]

- id: hosted-sessions-report-state
  summary: >-
    session.state can fire on the hosted server. The promises about that server's machine, roots and WebAssembly
    limits are withdrawn.
  remedy: Do not branch on isHosted for those.
  severity: notice
  about: ["session.state", "$.session.info().isHosted", "$.session.machine"]
  topic-words: [hosted]
  evidence: [comment]

- id: tool-hooks-allow-backgrounding
  summary: >-
    A hook on a tool keeps only web fetches and searches from moving to the background. Other tools can move, so
    next(e) may give a result that is not final.
  remedy: Check the result for a background task.
  severity: notice
  about: ["tool.run", "tool.call"]
  topic-words: [background]
  evidence: [comment]

- id: client-keys-are-reserved
  summary: >-
    A Client's onKey does not hear Ctrl+C, Ctrl+D or the engine's chords, and keeps the keys after a click until
    Escape.
  remedy: Bind other keys.
  severity: notice
  about: ["client.onKey"]
  topic-words: [every key]
  evidence: [comment, guide]

- id: underlay-hides-under-full-panes
  summary: The underlay is hidden while a pane has the whole window.
  remedy: Do not keep anything needed there.
  severity: notice
  about: ["ui.render:e[component=Underlay]"]
  evidence: [comment]

- id: run-on-keys-give-no-consent
  summary: >-
    In a full pane, a key that follows straight on from typing in a Client still presses or submits, but does not count
    as consent unless the person first tabbed or clicked to an element.
  remedy: Allow for consent being ignored after such a press.
  severity: notice
  about: ["$.tool.call(#1).consent"]
  topic-words: [consent]
  evidence: [guide]

- id: notebook-edits-are-marked
  summary: >-
    A NotebookEdit result is flagged to SDK hosts as an Edit's is, both when a hook changed it and when a hook on reads,
    searches or the shell exists.
  remedy: Have the host expect the flag on notebook edits.
  severity: notice
  about: ["session.append"]
  topic-words: [screened_by_plugin]
  evidence: [guide]

- id: hosted-required-flag-is-unpromised
  summary: >-
    In a hosted cloud session, a plugin that claude.ai requires may lack requiredByOrganization. The flag is promised
    only for plugins that the launching app supplies.
  remedy: Do not refuse a plugin there just because the flag is missing.
  severity: notice
  about: ["plugin.register:e.requiredByOrganization"]
  topic-words: [claude.ai, hosted]
  evidence: [comment]

- id: hosted-exceptions-are-withdrawn
  summary: >-
    Three exceptions for the hosted server are withdrawn: that its state is always absent, that subagents launch only in
    the foreground, and that no plugin's copy is proved for its tier.
  remedy: Read the state, limits and tier that you are given, and do not infer them from isHosted.
  severity: notice
  about: ["$.session.info().state", "$.agent.limits().isBackgroundEnabled", "claude-code:Tier"]
  topic-words: [hosted]
  evidence: [comment]

- id: internal-means-a-known-repository
  summary: >-
    The internal flag of $.session.repo says only that the engine has a name for the repository. It is not offered as a
    way to tell public from private.
  remedy: Find out whether a repository is public from its host.
  severity: notice
  about: ["$.session.repo().internal", "$.session.repo().name"]
  topic-words: [public, allowlist]
  evidence: [comment]
