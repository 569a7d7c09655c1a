additions: A scrolling Box shows a scrollbar in its right padding.
advisories:
- id: context-fires-on-a-move
  summary: >-
    prompt.context also fires when the session changes folder, with only the claudeMd block. Then only new instruction
    files count.
  remedy: Do not assume that the other blocks are there, or that the hook runs once.
  severity: notice
  affects:
  - uses: reads prompt.context:e.blocks
  about: ["prompt.context"]
  topic-words: [once, first]
  stale-words:
    - "prompt.context + once per conversation|only once|fires once + !also|folder|sent"
  evidence: [comment]

- id: remotes-are-scrubbed
  summary: $.session.repo's remote has no credentials, query or fragment, and is null if it might show a password.
  remedy: Allow for null in a repository that has an origin.
  severity: notice
  about: ["$.session.repo().remote"]
  topic-words: [as git has it]
  stale-words:
    - "remote + as git has it|may contain ~ credential*|may contain ~ token*|can contain ~ credential*|verbatim"
  evidence: [comment]

- id: validate-only-notes-bin
  summary: Files in a plugin's bin folder are a note to the validator, so --strict passes again.
  remedy: Drop any workaround.
  severity: notice
  evidence: [changelog]

- id: floats-stay-off-warnings
  summary: A floating Box beside the prompt is cut at warnings, queued messages and cards.
  remedy: Keep nothing needed in a float.
  severity: notice
  about: ["ui.render:e[component=BesidePrompt].props.floatRows"]
  evidence: [comment, changelog]

- id: empty-reply-covers-cut-json
  summary: A completion with a schema can end as 'empty-reply' when its JSON was cut short.
  remedy: Retry it as you would a bad parse.
  severity: notice
  about: ["$.model.complete().reason"]
  topic-words: [empty-reply]
  evidence: [comment]

- id: suggestions-lose-invisibles
  summary: A prompt suggestion is shown without its invisible characters.
  remedy: Do not hide markers in it.
  severity: notice
  about: ["prompt.suggest:e.text"]
  evidence: [comment]

- id: caps-give-auto-effort-a-level
  summary: >-
    With CLAUDE_CODE_EFFORT_LEVEL at auto, a low organization cap makes steps and forks carry an effort, where they
    had none.
  remedy: Do not take an effort to mean that the person chose one.
  severity: notice
  about: ["turn.step:e.effort", "$.model.fork(#1).effort"]
  topic-words: [absent]
  evidence: [comment]

- id: config-root-is-rarer
  summary: configRoot is given only when settings hooks start in that folder.
  remedy: Fall back on the session's folder.
  severity: notice
  about: ["$.session.info().configRoot"]
  evidence: [comment]

- id: held-tools-run-for-mods
  summary: $.tool.call is not refused for a tool that waits until a person types.
  remedy: Check for yourself that someone is there.
  severity: notice
  about: ["$.tool.call"]
  topic-words: [types]
  evidence: [comment]

- id: scrollbars-use-the-right-padding
  summary: >-
    A scrolling Box with padding on its right gets a scrollbar there under the pointer, where that space stayed blank.
  remedy: Remove a scrollbar of your own, or drop the padding to have none.
  severity: notice
  about: ["Box.overflowY"]
  topic-words: [scrollbar]
  evidence: [comment]
