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
  topic-words: [stub, stand-in, mock]
  evidence: [comment, changelog, guide, witness]

- id: registered-tools-are-deferred
  summary: A registered tool sits behind tool search by default, so the model sees only its name until it asks.
  remedy: >-
    Pass isDeferred: false for a tool that the model should reach for unprompted.
  severity: notice
  about: ["$.tool.register"]
  topic-words: [tool list, always]
  stale-words:
    - "always ~ tool list|always listed|always loaded|not deferred + register|$.tool.register + !isdeferred"
  evidence: [comment, guide]

- id: kit-answers-render-invalidate
  summary: In claude plugin test, $.ui.invalidate for a render is answered by the kit itself.
  remedy: Drop a stand-in that was there only to answer it.
  severity: notice
  about: ["claude-code/testing:test(#2)", "$.ui.invalidate"]
  topic-words: [stub, stand-in]
  evidence: [comment]

- id: classic-hooks-survive-worker-restarts
  summary: >-
    A mod's classic.* hooks also get the events raised during a restart of the hooks worker. Settings hooks used to
    decide those alone.
  remedy: Drop any copy of the check that you kept in settings for that gap.
  severity: notice
  evidence: [changelog]
