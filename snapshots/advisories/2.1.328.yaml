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
  topic-words: [every hook, all hooks, every call]
  stale-words:
    - "every call ~ organization s|every call ~ managed mod*"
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
  topic-words: [query, real call]
  evidence: [comment]

- id: ceiling-can-be-deny
  summary: tool.check's e.ceiling can be 'deny', and the engine does not hold a mod's own call to it.
  remedy: Handle 'deny' as well as 'ask'.
  severity: warning
  affects:
  - uses: tool.check:e.ceiling = ask
    unless: ["tool.check:e.ceiling = deny"]
  topic-words: [ask]
  stale-words:
    - "ceiling + only ask|always ask|ask or absent|ask or undefined|not deny"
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
  topic-words: [any plugin, collector]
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
  topic-words: [absolute]
  evidence: [comment]

- id: edited-requests-lose-credentials
  summary: >-
    With nonessential traffic off, a model request that an http.fetch hook sends to another path is refused if it
    still wants the session's credential.
  remedy: Keep the URL and method, or supply your own header.
  severity: notice
  about: ["http.fetch"]
  topic-words: [redacted]
  evidence: [comment]

- id: wasm-runs-when-hosted
  summary: >-
    $.wasm.compile works on the hosted server, within limits on memory and time, and with no SIMD or exceptions. It
    used to reject there.
  remedy: Build without those features.
  severity: notice
  about: ["$.wasm.compile"]
  topic-words: [hosted]
  evidence: [comment]

- id: compact-window-has-no-ceiling
  summary: autoCompactWindow may be over a million tokens.
  remedy: Drop any clamp.
  severity: notice
  about: ["$.agent.register(#1).autoCompactWindow"]
  topic-words: ["1000000", "1,000,000"]
  evidence: [comment]

- id: hosted-sessions-mark-required-plugins
  summary: >-
    In a hosted cloud session, requiredByOrganization can come from claude.ai's list, with no app having passed the
    plugin in.
  remedy: Do not infer from it how the plugin was loaded.
  severity: notice
  about: ["plugin.register:e.requiredByOrganization"]
  evidence: [comment]

- id: display-only-covers-private-runs
  summary: >-
    Text that a hook lays over a command whose own output is hidden from the model can be hidden too, with
    isTextDisplayOnly. The flag used to be ignored there.
  remedy: Put what the model must read in context.
  severity: notice
  about: ["command.run:result.isTextDisplayOnly"]
  evidence: [comment]

- id: guards-can-refuse-file-and-process-calls
  summary: >-
    Your mod's file or process call can be turned down by another mod's tool.check hook, where a managed deny rule
    covers it or might.
  remedy: Catch rejections from $.fs and $.process.
  severity: notice
  about: ["tool.check", "tool.check:e.op"]
  evidence: [comment]

- id: monitor-calls-have-no-use-id
  summary: >-
    A Monitor watch's MCP call comes to tool.check without a tool_use_id, as a query does, yet it is real and an ask
    does not stop it.
  remedy: Answer deny for what must not run, whether or not there is an id.
  severity: notice
  about: ["tool.check:e.tool_use_id"]
  evidence: [comment]

- id: launch-denies-can-count-as-managed
  summary: >-
    Under Claude Desktop, or when managed settings are unreadable, a deny given on the command line can yield a
    ceiling of 'deny' even if it is the person's own.
  remedy: Do not tell the person that an administrator set the block.
  severity: notice
  about: ["tool.check:e.ceiling"]
  evidence: [comment]

- id: plan-reentry-note-crosses-processes
  summary: The plan_mode_reentry attachment can appear when plan mode was left in an earlier process, as after a resume.
  remedy: Do not assume that your mod saw plan mode end.
  severity: notice
  about: ["claude-code:PromptAttachmentDetailOf.plan_mode_reentry"]
  evidence: [comment]

- id: hipaa-ignores-personal-tier-lists
  summary: >-
    With the HIPAA mod present, prependPlugins and appendPlugins in user settings have no effect, and those mods load
    in the user tier.
  remedy: Do not depend on an outer tier there, for example to withhold a noun.
  severity: notice
  about: ["claude-code:Tier"]
  topic-words: ["prependPlugins"]
  evidence: [guide]

- id: register-events-carry-hosts
  summary: >-
    A plugin.register event always has hosts. It is put back if a hook omits it, and still describes the whole plugin
    after provides is trimmed.
  remedy: Add hosts to the events that tests build or compare.
  severity: notice
  about: ["plugin.register:e.hosts"]
  evidence: [comment, types]

- id: personal-removals-bind-managed-mods
  summary: >-
    A personal tool.list hook is still consulted for an organization mod's tool call, so dropping a tool takes it from
    that mod too.
  remedy: In a managed mod, handle the tool being absent.
  severity: notice
  about: ["claude-code:Tier", "$.tool.call"]
  evidence: [comment]
