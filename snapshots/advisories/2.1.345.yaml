additions: >-
  Classic events carry the model and its context window. The terminal draws an Image beside the prompt, and
  publishes a cell's size in pixels.
advisories:
- id: welcome-model-starts-empty
  summary: The model in Welcome's props is empty until the session knows it.
  remedy: Draw something sensible for an empty string.
  severity: notice
  affects:
  - uses: reads ui.render:e[component=Welcome].props.model
  evidence: [comment]

- id: cells-take-images
  summary: A BesidePrompt cell may hold an Image in the terminal, where it was refused.
  remedy: Test e.surface first.
  severity: notice
  about: ["ui.render:e[component=BesidePrompt]"]
  topic-words: [alone, only]
  evidence: [comment, guide]

- id: sparse-reminders-are-longer
  summary: A sparse plan mode reminder is not always one line, nor followed by a full one.
  remedy: Do not count on either.
  severity: notice
  about: ["prompt.attachment:e.detail.reminder"]
  topic-words: [one line]
  evidence: [comment]
