additions: >-
  $.process.spawn streams a child's output. session.send and $.ui.copy are new, and $.session.messages reads an
  agent's conversation.
advisories:
- id: completions-are-results
  summary: $.model.complete gives an object, not a string, and an API error is a value in it, not a rejection.
  remedy: Test isAnswered, then read text.
  severity: warning
  about: ["$.model.complete"]
  topic-words: [string, rejects, reply's text]
  stale-words:
    - "resolves ~ a string|returns a string|resolves ~ reply s text|returns ~ reply s text|plain string + !not ~ string|object|isanswered"
  evidence: [comment, types, guide, report]

- id: forks-are-never-null
  summary: $.model.fork never gives null. A failure is an object with no text, so a test for null lets it through.
  remedy: Test isAnswered.
  severity: warning
  affects:
  - uses: $.model.fork
    unless: ["$.model.fork().isAnswered", "$.model.fork().reason"]
  topic-words: ["null"]
  stale-words:
    - "null + fork|$.model.fork + !not ~ null"
  evidence: [comment, types]

- id: end-hooks-share-one-deadline
  summary: All session.end hooks share about a second and a half, and time spent waiting on $ counts.
  remedy: Save as you go, and leave little for the end.
  severity: notice
  affects:
  - uses: $.http.fetch
    inside: session.end
  - uses: $.model.complete
    inside: session.end
  about: ["session.end"]
  topic-words: [budget]
  evidence: [comment]

- id: receive-hears-agents-mail
  summary: session.receive also fires for messages to the session's agents. Awaiting $.prompt.submit there hangs.
  remedy: Return next(e) early when e.agentId is set.
  severity: notice
  affects:
  - uses: session.receive
    unless: ["session.receive:e.agentId"]
  topic-words: [main]
  evidence: [comment]

- id: sleep-spends-the-budget
  summary: $.clock.sleep uses up its hook's time budget, unlike other $ calls.
  remedy: Wait with $.clock.after.
  severity: notice
  about: ["$.clock.sleep"]
  topic-words: [budget]
  evidence: [comment, guide]

- id: focus-waits-for-its-element
  summary: $.ui.focus waits a while for an element that is not drawn yet.
  remedy: Drop any retry.
  severity: notice
  about: ["$.ui.focus"]
  topic-words: [retry]
  evidence: [comment]

- id: kit-waits-for-handlers
  summary: In a test, a press resolves only once all the work that its handler started has settled.
  remedy: Drop any waiting after it.
  severity: notice
  about: ["claude-code/testing:Engine.ui.press"]
  topic-words: [settle]
  evidence: [comment, guide]
