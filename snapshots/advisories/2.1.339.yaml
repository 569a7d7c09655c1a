additions: >-
  $.model.complete and stream take whole conversations and tools, and can continue from a session's cached prefix.
advisories:
- id: mods-run-without-a-jit
  summary: >-
    A mod's code runs without a JIT, so heavy computation is slower. A .catch handler gets 15 seconds there, not 1.
  remedy: Compute once and keep the result, or hand the work to a process.
  severity: notice
  about: ["budget.catchMs", "budget.ms"]
  topic-words: ["1 second", one second, JIT]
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
  topic-words: [one user message, no tools, no history]
  stale-words:
    - "not tools|tool less|toolless|single turn only|not multi turn|not tool use|not ~ pass tools + complete|$.model.complete + !messages|by default|unless|fork|$.model.fork"
    - "not structured output|not json mode|not json schema|not tool schema|not schema support|not ~ function calling + !by default|unless|$.model.fork|$.model.classify|$.tool.register"
  evidence: [comment, guide]

- id: classic-allows-only-tighten
  summary: >-
    Where tool.check may only tighten, an allow from classic.PreToolUse or classic.PermissionRequest is ignored too.
  remedy: Expect the person to be asked in plan mode, and for tools that need them.
  severity: notice
  affects:
  - uses: writes classic.PreToolUse:result.allow
  about: ["classic.PermissionRequest:result.decision"]
  topic-words: [allow]
  evidence: [comment]

- id: installs-load-at-once
  summary: >-
    /plugin install name@marketplace installs for the user at once, and open sessions load a new plugin without
    /reload-plugins.
  remedy: Shorten the install steps in your README.
  severity: notice
  stale-anywhere:
    - "reload plugins + required after ~ install*|must ~ after install*"
  evidence: [changelog]

- id: complete-hooks-must-keep-from
  summary: >-
    A model.complete hook that builds a fresh request for next, and so loses from, gets the call refused. So does one
    that adds from.
  remedy: Spread e into what you pass on.
  severity: notice
  about: ["model.complete", "model.complete:e.from"]
  evidence: [comment]

- id: null-system-keeps-the-conversations
  summary: >-
    For a call with from, a model.complete hook that clears system does not remove the system prompt. The conversation's
    own is sent, along with history that e.prompt does not show.
  remedy: Check e.from, and deny the call if that must not be sent.
  severity: notice
  about: ["model.complete:e.system", "model.complete:e.prompt"]
  evidence: [comment, guide]

- id: answers-can-have-empty-text
  summary: A completion that only calls a tool counts as answered, though its caller gets an empty text.
  remedy: With messages, tools or from, read content as well as text.
  severity: notice
  about: ["$.model.complete().text", "$.model.complete().isAnswered"]
  topic-words: [empty-reply]
  evidence: [comment]

- id: thinking-can-come-back
  summary: A completion's thinking can reach the caller, in content, when the request has messages or tools.
  remedy: Filter content by block type before you show or store it.
  severity: notice
  about: ["$.model.complete(#1).thinking"]
  topic-words: [not returned]
  evidence: [comment]

- id: costly-scenes-are-not-drawn
  summary: >-
    Some hosts cap a hook's computation and memory as well as its time, and a scene whose code goes over is left
    undrawn.
  remedy: Make the SVG a constant, or compute it one time and reuse it.
  severity: notice
  about: ["ui.render:e[component=Backdrop]"]
  evidence: [guide]
