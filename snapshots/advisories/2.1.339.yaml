additions: >-
  $.model.complete and stream take whole conversations and tools, and can continue from a session's cached prefix.
advisories:
- id: mods-run-without-a-jit
  summary: >-
    A mod's code runs without a JIT, so heavy computation is slower. A .catch handler gets 15 seconds there, not 1.
  remedy: Compute once and keep the result, or hand the work to a process.
  severity: notice
  about: ["budget.catchMs", "budget.ms"]
  stale-words: ["1 second", one second, JIT]
  evidence: [changelog, guide]

- id: fork-hooks-hear-completions
  summary: >-
    A model.fork hook also hears a $.model.complete or stream that uses from, and holds such a stream to one piece.
  remedy: Do not count a call at both events.
  severity: notice
  affects:
  - uses: model.fork
  evidence: [comment, guide]

- id: complete-prompt-spells-everything
  summary: >-
    At model.complete, e.prompt can be the text of many messages and tool definitions. Rewriting it, or the reply, can
    flatten them and lose tool calls.
  remedy: Pass on unchanged when e.promptMessages is set.
  severity: notice
  affects:
  - uses: writes model.complete:e.prompt
    unless: ["model.complete:e.promptMessages"]
  about: ["$.model.complete"]
  stale-words: [one user message, no tools, no history]
  evidence: [comment, guide]

- id: classic-allows-only-tighten
  summary: >-
    Where tool.check may only tighten, an allow from classic.PreToolUse or classic.PermissionRequest is ignored too.
  remedy: Expect the person to be asked in plan mode, and for tools that need them.
  severity: notice
  affects:
  - uses: writes classic.PreToolUse:result.allow
  about: ["classic.PermissionRequest:result.decision"]
  stale-words: [allow]
  evidence: [comment]

- id: installs-load-at-once
  summary: >-
    /plugin install name@marketplace installs for the user at once, and open sessions load a new plugin without
    /reload-plugins.
  remedy: Shorten the install steps in your README.
  severity: notice
  evidence: [changelog]
