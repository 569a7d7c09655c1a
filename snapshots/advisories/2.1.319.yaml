additions: $.theme.set and $.theme.clear take the place of $.ui.backdrop.
advisories:
- id: clear-takes-any-mods-theme
  summary: $.theme.clear removes the theme whichever mod set it, where $.ui.backdrop(undefined) removed only your own.
  remedy: Clear only when the person asks, and never at session.start.
  severity: warning
  affects:
  - uses: $.theme.clear
    inside: session.start
  recipes:
  - member: $.ui.backdrop
    becomes: theme.set
    wraps: backdrop
  - member: claude-code:UiBackdropArgs
    becomes: ThemeBackdrop
  - member: claude-code:UiBackdropGlass
    becomes: ThemeBackdropGlass
  - member: claude-code:UiBackdropResult
    becomes: ThemeResult
  topic-words: [own]
  stale-words:
    - "only ~ own|your own + clear|$.theme.clear + !not only|any mod*"
  evidence: [comment]

- id: theme-noun-is-taken
  summary: The engine has a noun named theme, so a mod that adds its own under that name does not load.
  remedy: Rename the noun.
  severity: notice
  about: ["engine.create"]
  topic-words: [theme]
  evidence: [types]

- id: caret-keeps-its-colours
  summary: A prompt decoration's colour is left off the caret's cell where it would hide the caret.
  remedy: Drop any workaround.
  severity: notice
  about: ["prompt.edit:result.decorations[]"]
  topic-words: [caret, cursor]
  evidence: [comment]

- id: turn-notes-name-their-authors
  summary: >-
    The note from turn.complete is headed by the mods that wrote it, and next(e)'s result lists them in by, which a
    hook cannot set.
  remedy: Leave your mod's name out of the text, and allow for by in tests.
  severity: notice
  about: ["turn.complete:result.text"]
  evidence: [comment]

- id: cloud-reload-question-outlasts-messages
  summary: >-
    In a cloud session, sending three messages past the question about hot reloading does not switch reloading off.
  remedy: Answer the question to decline, and update instructions that say to ignore it.
  severity: notice
  topic-words: ["three messages"]
  evidence: [changelog]
