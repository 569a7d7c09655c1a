additions: $.prompt.fill can place the cursor.
advisories:
- id: step-takes-model-aliases
  summary: A turn.step hook can name a model by an alias such as haiku. That used to fail every request.
  remedy: Drop any table of full ids.
  severity: notice
  about: ["turn.step:e.model"]
  stale-words: [full id, alias]
  evidence: [comment, changelog]

- id: tall-client-skips-its-hook
  summary: A hook is skipped if its Client makes the tree over the question dialog too tall.
  remedy: Keep the Client within the dialog's rows.
  severity: notice
  about: ["ui.render:e[component=AskUserQuestion]"]
  stale-words: [Client]
  evidence: [guide]
