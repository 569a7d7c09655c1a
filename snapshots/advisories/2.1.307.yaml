additions: tool.check says who would answer an ask, in e.approver. A test's $.tool.call takes an agentId.
advisories:
- id: hook-asks-go-to-a-person
  summary: >-
    An ask from a tool.check hook always goes to a person, and is a deny where there is none, as in claude -p. Auto
    mode's classifier cannot allow it, and decider is gone.
  remedy: Return what next(e) gave to leave a call to the mode, and test e.approver before you ask.
  severity: warning
  affects:
  - uses: writes tool.check:result.decision = ask
    unless: ["tool.check:e.approver"]
  topic-words: [classifier, auto mode, decider]
  stale-words:
    - "ask + classifier|auto mode + !not ~ classifier|classifier ~ not|always|person|human|skip*|before"
    - "ask ~ mode s decider"
  evidence: [comment]

- id: kit-runs-tool-check
  summary: >-
    A test's $.tool.call goes through tool.check when a mod hooks it. An ask then refuses the call, unless the test
    answers classic.PermissionRequest.
  remedy: Add that stand-in, or expect the refusal.
  severity: notice
  affects:
  - uses: claude-code/testing:Engine.tool.call
    in: tests
    with: ["claude-code/testing:Engine.tool.check"]
  about: ["tool.check"]
  topic-words: [test]
  evidence: [comment, guide, witness]

- id: bad-tree-skips-its-hook
  summary: >-
    An invalid tree fails only the hook that made it: its .catch runs, and the other mods still draw. A hover style
    needs its keyed Box in the same hook's answer.
  remedy: Add a .catch for a fallback, and look for "hook skipped" in the log.
  severity: notice
  about: ["ui.render", "Box.hover"]
  topic-words: [does not validate, drew its own, refused]
  evidence: [guide, witness]

- id: field-keys-are-per-plugin
  summary: Two mods can use the same key for a field in one site.
  remedy: Match a field by plugin as well as element.
  severity: notice
  about: ["ui.input:e.element"]
  topic-words: [unique]
  evidence: [guide]

- id: saved-rules-do-not-end-hook-asks
  summary: >-
    The person cannot silence a tool.check hook's ask with a permission rule. One for the whole tool is not saved, and
    a narrower one has no effect on the ask.
  remedy: Remember approvals in the mod, and stop asking for them.
  severity: notice
  about: ["tool.check:result.decision", "tool.check:result.plugin"]
  topic-words: [always allow, "don't ask again"]
  evidence: [comment]

- id: reworded-asks-become-the-hooks
  summary: >-
    A tool.check hook that only edits the reason of the engine's ask takes the ask over, so it needs a person and the
    classifier cannot approve it.
  remedy: Return the verdict of next(e) untouched.
  severity: notice
  about: ["tool.check:result.plugin"]
  evidence: [comment]

- id: check-plugin-and-approver-are-pinned
  summary: >-
    The engine stamps a hook's ask with plugin, discarding any value that the hook gave, and a hook cannot change
    e.approver.
  remedy: Hand e on unchanged, and allow for the extra field when a test compares verdicts.
  severity: notice
  about: ["tool.check:result.plugin", "tool.check:e.approver"]
  evidence: [comment]

- id: kit-cannot-approve-as-a-person
  summary: >-
    In a test, a hook that claims decider 'person' is refused. If a PermissionRequest stand-in rewrites the input, the
    test's tool.check hooks run again and an ask is final.
  remedy: Allow the rewritten input outright in the test's tool.check hook.
  severity: notice
  about: ["claude-code/testing:Engine.tool.call"]
  topic-words: [decider]
  evidence: [comment, guide]

- id: keyed-markdown-carries-part
  summary: >-
    A Markdown with a key gains a part field from the engine once your hook returns it, so the tree is not equal to
    the one that you built.
  remedy: Compare only the fields that you set.
  severity: notice
  about: ["Box.children[type=Markdown].part"]
  evidence: [comment]

- id: docked-panes-have-24-columns
  summary: A docked pane gets no fewer than 24 columns, even if it asks for less.
  remedy: Lay the pane out from e.props.bodyColumns.
  severity: notice
  about: ["$.ui.open(#1).columns"]
  evidence: [comment]

- id: bad-tree-log-lines-are-reworded
  summary: >-
    The log text for an invalid tree changed, so a script or a doc that searches for "a hook returned a tree" finds
    nothing. "drew its own" now appears only when the combined drawing fails.
  remedy: Search for "hook skipped" to find one hook's bad tree, and for "the chain settled" to find the combined one.
  severity: notice
  about: ["ui.render"]
  evidence: [guide]
