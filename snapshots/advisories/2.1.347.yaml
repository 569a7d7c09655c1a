advisories:
- id: destructive-tools-ask
  summary: >-
    Marking an added tool isDestructive makes Claude's calls of it need permission, as any risky tool's do.
  remedy: Add an allow rule for unattended runs.
  severity: notice
  affects:
  - uses: writes tool.list:result.value[].isDestructive = true
  about: ["$.tool.list()[].isDestructive"]
  evidence: [comment]

- id: reloads-are-quiet
  summary: >-
    Loads, reloads and cache breaks are written to the debug log only. The transcript and a headless host hear just of
    failures.
  remedy: Use claude --debug to confirm a reload.
  severity: notice
  topic-words: [dim line, ui_log]
  evidence: [changelog, guide]

- id: connect-may-give-a-connector
  summary: >-
    $.mcp.connect can answer with a claude.ai connector for the same URL, when your own server waits for a sign-in.
  remedy: Call tools under the server name that it returns.
  severity: notice
  affects:
  - uses: $.mcp.connect
    unless: ["$.mcp.connect().server"]
  evidence: [comment]

- id: compaction-removals-last
  summary: Messages that a session.compact hook removed stay removed after a resume.
  remedy: Keep a copy of any that you need again.
  severity: notice
  about: ["session.compact"]
  topic-words: [resume]
  stale-words:
    - "resume* + come back|return|restored + removed + !not"
  evidence: [changelog]

- id: full-panes-hide-built-in-names
  summary: The row that the surface keeps on a full pane carries no mod's name when a built-in mod opened the pane.
  remedy: Do not count on that row to say whose pane it is.
  severity: notice
  about: ["$.ui.open(#1).placement"]
  evidence: [comment]
