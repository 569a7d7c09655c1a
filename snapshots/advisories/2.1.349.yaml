advisories:
- id: more-agents-at-once
  summary: A mod may run 64 agents at once by default, or 32 on a small machine, up from 20.
  remedy: Read $.agent.limits, and set a cap of your own if cost matters.
  severity: notice
  about: ["$.agent.limits().concurrent", "$.agent.spawn"]
  topic-words: ["20"]
  stale-words:
    - "20 + at once|concurrent*|at a time + !64"
  evidence: [comment]

- id: validate-warns-of-entry-hooks
  summary: >-
    claude plugin validate warns of a marketplace entry whose hooks is a path or a list, which never loaded, so
    --strict fails.
  remedy: Move the hooks into the plugin.
  severity: notice
  evidence: [changelog]

- id: broken-replies-log-twice
  summary: A $.model reply that breaks after it was billed logs both api_request and api_error.
  remedy: Do not add the two up as requests.
  severity: notice
  about: ["$.model.complete"]
  topic-words: [api_error]
  evidence: [guide]

- id: model-spawns-have-their-own-limit
  summary: >-
    The concurrent figure of $.agent.limits binds a mod's spawns only. The model's own limit may differ in either
    direction.
  remedy: Do not use the figure to predict how many agents the model can start.
  severity: notice
  about: ["$.agent.limits().concurrent"]
  evidence: [comment]
