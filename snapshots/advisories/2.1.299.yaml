advisories:
- id: subagents-start-turns
  summary: turn.start now also fires when a subagent begins a turn.
  remedy: Return next(e) early when e.agentId is set.
  severity: warning
  affects: [{uses: turn.start, unless: ["turn.start:e.agentId"]}]
  stale-words: [subagent]
  evidence: [comment]
