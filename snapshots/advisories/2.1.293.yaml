additions: >-
  $.tool.register takes isDeferred: false, which puts the tool in the prompt from the start. mock.session records
  the rows that a mod appends.
advisories:
- id: kit-answers-session-append
  summary: >-
    The test kit stores session.append rows by itself, so a mod that appends needs no stand-in. With mock.session, a
    further hook on that event needs a matcher.
  remedy: Replace the stand-in with mock.session(on).
  severity: notice
  affects:
  - uses: session.append
    in: tests
  about: ["$.session.append"]
  stale-words: [stub, stand-in, mock]
  evidence: [comment, changelog, guide, witness]

- id: registered-tools-are-deferred
  summary: A registered tool sits behind tool search by default, so the model sees only its name until it asks.
  remedy: >-
    Pass isDeferred: false for a tool that the model should reach for unprompted.
  severity: notice
  about: ["$.tool.register"]
  stale-words: [tool list, always]
  evidence: [comment, guide]
