additions: >-
  tool.offer hides a tool from one agent's model. $.session.machine describes the computer, and plugin.register
  lists the hosts that a plugin names.
advisories:
- id: personal-hooks-miss-managed-calls
  summary: >-
    A personal mod's hooks do not hear the $ calls of an organization's mods, and those mods cannot call a personal
    mod's tools or commands.
  remedy: Have the organization manage any mod that must audit or serve them.
  severity: notice
  about: ["$.tool.call", "$.command.run", "claude-code:OpEventOf"]
  stale-words: [every hook, all hooks, every call]
  evidence: [comment]

- id: check-hears-settings-hooks
  summary: >-
    tool.check also fires for a settings hook's MCP call, with no tool_use_id and an origin that starts with 'hook:'.
    An ask lets such a call run.
  remedy: Tell a query from a real call by next.origin, and deny what must not run.
  severity: notice
  affects:
  - uses: reads tool.check:e.tool_use_id
    unless: [next.origin]
  about: ["tool.check"]
  stale-words: [query, real call]
  evidence: [comment]

- id: ceiling-can-be-deny
  summary: tool.check's e.ceiling can be 'deny', and the engine does not hold a mod's own call to it.
  remedy: Handle 'deny' as well as 'ask'.
  severity: warning
  affects:
  - uses: tool.check:e.ceiling = ask
    unless: ["tool.check:e.ceiling = deny"]
  stale-words: [ask]
  evidence: [comment]

- id: offers-cover-resumes
  summary: >-
    agent.offer marks the offer to resume an agent with its agentId. Hiding a type also stops its agents from
    resuming, unless the hook looks.
  remedy: Return next(e) when e.agentId is set.
  severity: notice
  affects:
  - uses: writes agent.offer:result.isOffered = false
    unless: ["agent.offer:e.agentId"]
  evidence: [comment, guide]

- id: collector-records-skip-personal-mods
  summary: >-
    Where an organization's default guard is in place, personal mods do not hear the telemetry records for its
    collector.
  remedy: Have the organization manage the mod.
  severity: notice
  about: ["telemetry.log"]
  stale-words: [any plugin, collector]
  evidence: [comment]

- id: hook-prefix-is-reserved
  summary: >-
    A plugin whose name begins with hook: gets no hooks.
  remedy: Rename it.
  severity: notice
  about: ["next.origin.plugin"]
  evidence: [comment]

- id: root-may-be-no-path
  summary: At plugin.register, e.root is 'builtin' for a bundled plugin, and may be no folder in a hosted session.
  remedy: Check it before you read files there.
  severity: notice
  affects:
  - uses: reads plugin.register:e.root
  stale-words: [absolute]
  evidence: [comment]

- id: edited-requests-lose-credentials
  summary: >-
    With nonessential traffic off, a model request that an http.fetch hook sends to another path is refused if it
    still wants the session's credential.
  remedy: Keep the URL and method, or supply your own header.
  severity: notice
  about: ["http.fetch"]
  stale-words: [redacted]
  evidence: [comment]

- id: wasm-runs-when-hosted
  summary: >-
    $.wasm.compile works on the hosted server, within limits on memory and time, and with no SIMD or exceptions. It
    used to reject there.
  remedy: Build without those features.
  severity: notice
  about: ["$.wasm.compile"]
  stale-words: [hosted]
  evidence: [comment]

- id: compact-window-has-no-ceiling
  summary: autoCompactWindow may be over a million tokens.
  remedy: Drop any clamp.
  severity: notice
  about: ["$.agent.register(#1).autoCompactWindow"]
  stale-words: ["1000000", "1,000,000"]
  evidence: [comment]
