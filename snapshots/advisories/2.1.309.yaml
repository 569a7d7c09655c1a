additions: $.prompt.fill can place the cursor.
advisories:
- id: step-takes-model-aliases
  summary: A turn.step hook can name a model by an alias such as haiku. That used to fail every request.
  remedy: Drop any table of full ids.
  severity: notice
  about: ["turn.step:e.model"]
  topic-words: [full id, alias]
  stale-words:
    - "alias* + not ~ alias*|alias* ~ fail*|full id|full model id + model + !or"
  evidence: [comment, changelog]

- id: tall-client-skips-its-hook
  summary: A hook is skipped if its Client makes the tree over the question dialog too tall.
  remedy: Keep the Client within the dialog's rows.
  severity: notice
  about: ["ui.render:e[component=AskUserQuestion]"]
  topic-words: [Client]
  evidence: [guide]

- id: fill-rewrites-can-lose-the-cursor
  summary: >-
    A prompt.fill hook that builds its own event discards the caller's cursor, and one that changes the text leaves
    that offset pointing elsewhere.
  remedy: Spread e, and adjust e.cursor along with the text.
  severity: notice
  about: ["prompt.fill:e.cursor", "$.prompt.fill().cursor"]
  evidence: [comment, guide]

- id: claude-hears-of-failed-hooks
  summary: >-
    When a hook fails in a mod that Claude wrote, Claude is told on its next turn. The failure does not start a turn.
  remedy: Keep out of error messages anything that the model should not read.
  severity: notice
  evidence: [guide]
