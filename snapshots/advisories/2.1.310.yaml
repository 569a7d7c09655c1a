additions: Image draws inside tmux, and $.ui.blit says when tmux's settings are in the way.
advisories:
- id: images-draw-in-tmux
  summary: An Image of bytes shows inside tmux when allow-passthrough and focus-events are on. It used to show its alt.
  remedy: Test the fix field of $.ui.blit's answer, not the words of its deny.
  severity: notice
  about: ["Image", "$.ui.blit"]
  topic-words: [tmux]
  stale-words:
    - "tmux + not|alt + !passthrough"
  evidence: [comment, changelog, guide]

- id: model-calls-are-logged
  summary: >-
    Each $.model call writes an OpenTelemetry event that names the mod. A telemetry.log hook hears its own fork's
    events, and can loop on them.
  remedy: Do not fork from a telemetry.log hook without a guard.
  severity: notice
  affects:
  - uses: telemetry.log
    with: ["$.model.fork"]
  about: ["$.model.complete"]
  topic-words: [telemetry]
  evidence: [guide]

- id: only-forks-count-in-session-cost
  summary: >-
    The session's cost and token totals include $.model.fork, but not $.model.complete or $.model.classify, though all
    three are billed.
  remedy: Add up the usage of your completions yourself.
  severity: notice
  until: 2.1.324
  about: ["$.model.fork", "$.model.complete", "$.model.classify"]
  topic-words: [cost]
  evidence: [guide]

- id: telemetry-hooks-miss-own-completions
  summary: >-
    A telemetry.log hook does not hear of a completion or classification that it made, and none of a mod's hooks hears
    of one made from its timer.
  remedy: Record those calls where you make them.
  severity: notice
  about: ["telemetry.log"]
  evidence: [guide]
