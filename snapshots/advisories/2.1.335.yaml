additions: >-
  on() can be called inside session.start, so hooks can depend on what a mod fetches. classic.Interrupt is new.
advisories:
- id: stops-come-from-others
  summary: session.stop also fires for a Stop from another session or from an app.
  remedy: Test that e.source is 'user' before you treat it as the person's.
  severity: warning
  affects:
  - uses: session.stop
    unless: ["session.stop:e.source"]
  topic-words: [person, user]
  stale-words:
    - "session.stop + only ~ person|only ~ user|only ~ esc*"
  evidence: [comment, changelog]

- id: catch-goes-on-the-same-statement
  summary: >-
    A .catch has to be chained straight onto its on() call, and throws if added later. on() itself works during
    session.start.
  remedy: Write on(...).catch(...) as one statement.
  severity: notice
  about: ["on().catch", "on"]
  topic-words: [register, later]
  evidence: [comment]

- id: toasts-wait-behind-warnings
  summary: >-
    Outside fullscreen, a toast waits while one of Claude Code's warnings shows, and your next toast replaces it.
  remedy: Use $.ui.log for what must be seen.
  severity: notice
  about: ["$.ui.toast"]
  topic-words: [immediately]
  evidence: [comment, changelog]

- id: full-panes-have-no-deadline
  summary: A pane can be opened full however long after the person asked. After ten seconds it used to dock.
  remedy: Drop any hurry that was for that.
  severity: notice
  about: ["$.ui.open(#1).placement"]
  topic-words: ["10 seconds", ten seconds]
  stale-words:
    - "full + within 10 seconds|within ten seconds|within 10 s"
  evidence: [comment, changelog]

- id: dismissable-rows-become-notes
  summary: The desktop app may show a band row with a dismiss Button as a note, and hide it behind its own cards.
  remedy: Leave role off for a row that must stay.
  severity: notice
  affects:
  - uses: writes Button.role = dismiss
    with: ["ui.render:e[component=AbovePrompt]"]
  evidence: [comment]

- id: cloud-sessions-load-repository-mods
  summary: >-
    A mod that is checked in under .claude/skills also runs in the cloud. Files beyond its own folder are missing
    there, so a guard that needs one can end up stopping Bash.
  remedy: Keep all that the mod needs inside its folder.
  severity: notice
  evidence: [changelog]
