additions: Input takes rows, for a field of several lines.
advisories:
- id: re-entry-skips-the-catch
  summary: >-
    An event raised beneath a hook's own $ call passes that hook by, and its .catch is not asked. A guard that relied
    on the handler does not see those calls.
  remedy: Check what you pass to $ before the call, or guard it from a second hook.
  severity: notice
  affects:
  - uses: next.error.kind = re-entry
  about: ["on().catch"]
  stale-words: [re-entry, lent]
  evidence: [comment, changelog, guide, witness]

- id: env-set-can-resolve-with-deny
  summary: >-
    $.env.set resolves with { deny } when an organization's settings hold the variable, so an await that returns does
    not mean that it was set.
  remedy: Read deny from the result.
  severity: notice
  affects:
  - uses: $.env.set
    unless: ["$.env.set().deny"]
  stale-words: [void, rejects]
  evidence: [comment, changelog]

- id: fork-works-in-the-first-turn
  summary: $.model.fork answers once the first request is out. It used to say nothing-to-fork until the first reply.
  remedy: Expect a real, billed request there.
  severity: notice
  about: ["$.model.fork"]
  stale-words: [first response, first turn]
  evidence: [comment, changelog]

- id: question-trees-by-surface
  summary: >-
    A tree over the question dialog may have 48 rows and Markdown in the apps, but 12 and none in the terminal. The
    test kit rejects one that is too tall.
  remedy: Keep to 12 plain rows unless you test e.surface.
  severity: notice
  about: ["ui.render:e[component=AskUserQuestion]", "claude-code/testing:Engine.ui.mount"]
  stale-words: ["12", Markdown]
  evidence: [comment, changelog, guide]

- id: copy-fails-on-old-vte
  summary: $.ui.copy reports no-clipboard in an old VTE terminal that has no clipboard tool.
  remedy: Check isCopied.
  severity: notice
  about: ["$.ui.copy"]
  stale-words: [OSC 52]
  evidence: [comment, guide]
