additions: The band knows when it has the keyboard. classic.UserPromptSubmit lists a prompt's attachments.
advisories:
- id: offers-cover-suggestions
  summary: >-
    ui.offer also fires before each prompt suggestion, so a hook that declines every offer turns suggestions off.
  remedy: >-
    Add place: 'toast' to the matcher.
  severity: warning
  affects:
  - uses: ui.offer
    unless: ["ui.offer:e.kind", "ui.offer:e.place", "ui.offer:e.id"]
  topic-words: [toast]
  stale-words:
    - "only for toast*|only before toast*|toasts only|not ~ suggestion*"
  evidence: [comment, types, changelog, guide]

- id: mcp-arguments-named-tool
  summary: An MCP tool's own argument named tool or tool_use_id is left out of its type where it would clash.
  remedy: Do not read such an argument from e.
  severity: notice
  about: ["claude-code:McpToolCallInput"]
  evidence: [comment]

- id: mcp-skill-rows-resist-rewrites
  summary: >-
    Skills that come from MCP servers are read-only to a session.append hook.
  remedy: Edit the skill in a skill.prompt hook instead.
  severity: notice
  about: ["session.append"]
  topic-words: [skill]
  evidence: [guide]

- id: diff-needs-filters-off
  summary: $.vcs.diff answers unknown in a checkout whose Git filters it cannot turn off.
  remedy: Handle unknown.
  severity: notice
  about: ["$.vcs.diff"]
  evidence: [comment]

- id: telemetry-names-mods
  summary: Telemetry names a third-party mod when the person is signed in, unless OTEL_LOG_TOOL_DETAILS is 0.
  remedy: Update privacy notes that say it is redacted.
  severity: notice
  topic-words: [redacted]
  evidence: [changelog, guide]

- id: suggestion-offers-are-not-cached
  summary: >-
    A ui.offer answer is not remembered for a suggestion, so the hook runs each time, and can run before turn.complete.
  remedy: Keep the hook cheap, and do not have it depend on state that turn.complete sets.
  severity: notice
  about: ["ui.offer"]
  topic-words: [once, kept]
  evidence: [comment, guide]
