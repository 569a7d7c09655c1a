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
  stale-words: [classifier, auto mode, decider]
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
  stale-words: [test]
  evidence: [comment, guide, witness]

- id: bad-tree-skips-its-hook
  summary: >-
    An invalid tree fails only the hook that made it: its .catch runs, and the other mods still draw. A hover style
    needs its keyed Box in the same hook's answer.
  remedy: Add a .catch for a fallback, and look for "hook skipped" in the log.
  severity: notice
  about: ["ui.render", "Box.hover"]
  stale-words: [does not validate, drew its own, refused]
  evidence: [guide, witness]

- id: field-keys-are-per-plugin
  summary: Two mods can use the same key for a field in one site.
  remedy: Match a field by plugin as well as element.
  severity: notice
  about: ["ui.input:e.element"]
  stale-words: [unique]
  evidence: [guide]
