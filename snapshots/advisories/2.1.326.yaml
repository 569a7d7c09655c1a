additions: >-
  tool.run fires once a call is allowed, tool.judge before auto mode's classifier, and session.stop on a Stop. New
  calls are $.agent.call, $.agent.limits, $.session.info, $.process.hookEnv and $.wasm.compile. $.fs.read and
  $.session.messages read ranges. AgentRow and ContextMenu are new sites, and a backdrop can play a Shader.
advisories:
- id: spawners-hear-their-agents
  summary: >-
    The hook that calls $.agent.spawn also hears that agent's turns, steps and tool calls. One that spawns on such an
    event sets itself off again.
  remedy: Return next(e) early when e.agentId is set and next.origin.plugin is your own.
  severity: warning
  affects:
  - uses: $.agent.spawn
    inside: tool.call
    unless: ["tool.call:e.agentId"]
  - uses: $.agent.spawn
    inside: turn.start
    unless: ["turn.start:e.agentId"]
  - uses: $.agent.spawn
    inside: turn.step
    unless: ["turn.step:e.agentId"]
  - uses: $.agent.spawn
    inside: prompt.attachment
    unless: ["prompt.attachment:e.agentId"]
  about: ["turn.start:e.agentId", "turn.step:e.agentId"]
  topic-words: [skip, own, past]
  stale-words:
    - "spawned agent*|spawned subagent*|agent* it spawn*|agent* it start*|own agent*|own subagent*|that agent s|agent s turns|agent s steps + skip*|not see*|not hear* + !also"
  stale-anywhere:
    - "spawned agent + skip it|skips it|not sees the dispatches"
  evidence: [comment]

- id: own-tool-calls-pass-deny-rules
  summary: >-
    Deny rules, an organization's included, do not stop a mod's own $.tool.call, and every ask becomes an allow.
    $.tool.check can say deny for a call that then runs.
  remedy: Call $.tool.check first and obey it, or use $.agent.call, which meets the rules.
  severity: warning
  affects:
  - uses: $.tool.call
    with: ["writes $.tool.call(#1).tool != Glob|TodoWrite"]
    unless: ["$.tool.check"]
  - uses: $.tool.call
    unless: ["writes $.tool.call(#1).tool", "$.tool.check"]
  topic-words: [deny rule, permission, rules]
  stale-words:
    - "deny rule*|permission rule* + apply|applies|still|respect*|honor*|honour*|subject to|obey*|block* + $.tool.call + !not|bypass*|skip*"
  evidence: [comment]

- id: register-judges-whole-plugins
  summary: >-
    plugin.register fires for every plugin, with a hooks module or not, and a refusal turns off all of it: commands,
    skills, MCP servers and the rest.
  remedy: Let through a plugin whose e.provides.modules is empty, and narrow provides to keep out only its module.
  severity: warning
  affects:
  - uses: plugin.register
    unless: ["plugin.register:e.provides"]
  topic-words: [module]
  stale-words:
    - "fires only ~ module*|only fires ~ module*|only ~ plugins with ~ module|not ~ plugins not ~ module + !not only|whole|every plugin"
  evidence: [comment]

- id: appended-rows-wait-for-a-request
  summary: >-
    A user row from $.session.append is held until the model's next request, and goes as a reminder that names your
    mod. It is not stored at once, and can be lost on exit.
  remedy: Use $.prompt.submit to speak as the user, and a system row for what must be stored now.
  severity: notice
  affects:
  - uses: writes $.session.append(#1).message.type = user
  about: ["$.session.append"]
  topic-words: [at once, immediately, isMeta]
  stale-words:
    - "$.session.append + at once|immediately|right away + user + !not"
  evidence: [comment, guide]

- id: command-forks-raise-spawn
  summary: >-
    agent.spawn also fires for the forks of /subtask, /btw and /fork. Their tool_use_id is empty, and cwd and
    background cannot be rewritten.
  remedy: Test e.fork, and do not pass an empty id to $.ui.notice.
  severity: notice
  affects:
  - uses: agent.spawn:e.tool_use_id
    unless: ["agent.spawn:e.fork"]
  about: ["agent.spawn"]
  topic-words: [Agent tool]
  evidence: [comment]

- id: backdrops-must-be-vector
  summary: >-
    A Backdrop answer is refused if it has anything but Box, Text, Svg and Shader, or an Svg with a picture, a font or
    an outside link in it. $.theme.set still says isDrawn.
  remedy: Redraw the scene as plain SVG paths, and look in the debug log for the refusal.
  severity: warning
  affects:
  - uses: ui.render:e[component=Backdrop]
    with: [Client]
  - uses: ui.render:e[component=Backdrop]
    with: [Svg]
    severity: notice
  about: ["$.theme.set(#1).backdrop"]
  topic-words: [image, picture, Client, base64]
  stale-words:
    - "backdrop + can ~ image|can ~ picture|can ~ client|may ~ image|may ~ picture + !not|refus*"
  evidence: [comment, guide, witness]

- id: render-hooks-get-30-seconds
  summary: >-
    A ui.render hook is skipped once its $ calls have taken 30 seconds in all, and a plugin.register hook after 10.
    While a slow hook works, its row shows nothing.
  remedy: Do slow work elsewhere, and draw from $.state.
  severity: notice
  affects:
  - uses: $.model.complete
    inside: ui.render
  - uses: $.http.fetch
    inside: ui.render
  - uses: $.process.run
    inside: ui.render
  - uses: $.model.complete
    inside: plugin.register
  - uses: $.http.fetch
    inside: plugin.register
  about: ["budget"]
  topic-words: [not count, never count]
  stale-anywhere:
    - "time does not count ~ budget|waits do not count ~ budget + ui.render|render hook*"
  evidence: [comment, guide]

- id: timers-outlive-a-reload
  summary: >-
    After a hot reload, $.clock.after and sleep keep running until the old copy's hooks have finished. Only every
    stops at once.
  remedy: Build loops on $.clock.every.
  severity: notice
  about: ["$.clock.after", "$.clock.sleep"]
  topic-words: [reload]
  stale-words:
    - "reload cancels ~ after|after ~ die on ~ reload|$.clock.after ~ cancel* ~ reload"
  evidence: [comment, guide]

- id: identity-is-gated-by-mods
  summary: >-
    Built-in mods, not the engine, decide who may read $.session.identity, so a personal mod can get an answer where
    they are off.
  remedy: Handle both an identity and a deny.
  severity: notice
  about: ["$.session.identity"]
  topic-words: [managed]
  evidence: [comment]

- id: display-only-text-is-for-all
  summary: >-
    isTextDisplayOnly works for any mod's command answer, so the model stops seeing that text. It was ignored outside
    built-in mods.
  remedy: Put what the model needs in context.
  severity: notice
  about: ["command.run:result.isTextDisplayOnly"]
  topic-words: [built-in, bundled]
  evidence: [comment]

- id: remote-sessions-guard-devices
  summary: >-
    In a cloud or SSH session, a call to the person's browser or devices is refused once a hook has changed it, and a
    hook cannot allow one. A mod's permission updates are limited too.
  remedy: Pass such calls on untouched.
  severity: notice
  about: ["tool.call", "tool.check", "classic.PermissionRequest:result.decision"]
  topic-words: [browser, cloud]
  evidence: [comment]

- id: classifier-only-tools-ignore-allow
  summary: >-
    A tool.check allow does not count for a tool that only auto mode's classifier may pass, such as a subagent's
    report.
  remedy: Leave those to next(e).
  severity: notice
  about: ["tool.check:result.decision"]
  topic-words: [always]
  evidence: [comment]

- id: serve-tools-at-tool-run
  summary: >-
    Answering a registered tool at tool.call skips its permission check. tool.run is the event that comes after it.
  remedy: Move the hook to tool.run if the person's rules should apply.
  severity: notice
  about: ["$.tool.register"]
  topic-words: [tool.call]
  evidence: [comment, guide]

- id: engine-nodes-keep-masks
  summary: >-
    When a tree is refused, or a hook writes an engine node by hand, the engine draws the props as the hooks above
    left them, not the originals.
  remedy: >-
    Do not use ref: 0 to get past another mod's rewrite.
  severity: notice
  about: ["ui.render"]
  topic-words: [original]
  evidence: [comment, guide]

- id: later-noun-adders-do-not-unload
  summary: >-
    When two mods add the same noun, one keeps it by order and tier. Built-in mods may not withhold nouns, only
    prepended and appended ones.
  remedy: Give a noun a name that is unlikely to be shared.
  severity: notice
  about: ["engine.create"]
  topic-words: [withhold, same name]
  evidence: [comment, guide]

- id: describe-fires-for-replaced-servers
  summary: tool.describe fires again when an MCP server is replaced under the same name.
  remedy: Make the hook safe to run again.
  severity: notice
  about: ["tool.describe"]
  topic-words: [once]
  evidence: [comment]

- id: cost-is-an-estimate
  summary: The session's cost takes in billed classifier calls too, and is only a local estimate.
  remedy: Label it as one, and bill nobody from it.
  severity: notice
  about: ["$.session.usage().cost", "session.measure:e.cost"]
  topic-words: [bill, exact, actual]
  evidence: [comment, guide]

- id: some-variables-are-launch-only
  summary: $.env.set refuses variables that are read only at launch, and more of them in a cloud or SSH session.
  remedy: Read deny from the result.
  severity: notice
  about: ["$.env.set"]
  topic-words: [any variable]
  evidence: [comment]

- id: webassembly-is-available
  summary: A hooks module that calls $.wasm.compile has a WebAssembly global. It had none.
  remedy: Update docs that send compiled code to $.process.run.
  severity: notice
  about: ["$.wasm.compile"]
  topic-words: [no WebAssembly]
  stale-anywhere:
    - "webassembly|wasm + not webassembly|not wasm|not ~ or webassembly|not ~ and webassembly|webassembly is not|webassembly ~ not available|webassembly ~ unavailable|webassembly ~ undefined + !$.wasm*|unless"
  evidence: [comment, guide]

- id: large-files-read-in-ranges
  summary: >-
    The 4 MiB limit of $.fs.read is on one answer, so a larger file can be read in parts. An fs.read hook that answers
    by itself must honour the range.
  remedy: Cut a stand-in's answer to e.offset and e.length.
  severity: notice
  affects:
  - uses: writes fs.read:result.value
    unless: ["fs.read:e.offset"]
  about: ["$.fs.read"]
  topic-words: ["4 MiB"]
  stale-words:
    - "4 mib|4mib|4 mb + can not ~ read|can not be read|not way|not range*|not offset|not partial + !in parts|with offset"
    - "4 mib|4mib|4 mb + per file|a file ~ at most|files up to|file size|files over|files above|files larger|file over|file larger|tail|head c|shell out + !offset|length|range*|in parts|$.fs.write ~ only|$.store|stdout"
  evidence: [comment, guide]

- id: desktop-obeys-colour-scheme
  summary: >-
    The desktop app follows a theme's overrideColorScheme, which it ignored, and stills a scene for reduced motion.
  remedy: Leave the override out for a theme that suits both modes.
  severity: notice
  affects:
  - uses: writes $.theme.set(#1).overrideColorScheme
  topic-words: [ignores]
  evidence: [comment]

- id: truncated-text-keeps-its-lines
  summary: A Text with a truncating wrap keeps each of its lines in the terminal, where it lost some.
  remedy: Use maxLines to hold it to one row.
  severity: notice
  about: ["Text.wrap"]
  topic-words: [one line, single line]
  evidence: [comment, changelog]

- id: mcp-calls-redial
  summary: >-
    $.mcp.call and $.tool.call try to reconnect to an unreachable MCP server first, so they fail later than they did.
  remedy: Allow for the wait, and drop your own retry.
  severity: notice
  about: ["$.mcp.call"]
  topic-words: [down, disconnected]
  evidence: [comment]

- id: user-prompts-join-rewind
  summary: A prompt submitted with asUser is listed in /rewind.
  remedy: Leave asUser off for prompts that should not be.
  severity: notice
  about: ["$.prompt.submit(#1).asUser"]
  evidence: [comment]

- id: organizations-can-force-the-question
  summary: >-
    With forceHotReloadPrompt, a mod written in a session waits for the person's yes in every mode. Edits in that
    folder also ask more often.
  remedy: Do not count on it loading unasked.
  severity: notice
  evidence: [guide, changelog]

- id: bad-display-fields-still-load
  summary: A plugin with a malformed author or homepage in plugin.json loads, hooks and all. It used to be refused.
  remedy: Disable any plugin that was off only for that reason.
  severity: notice
  evidence: [changelog]

- id: safe-mode-keeps-managed-mods
  summary: >-
    --safe-mode and --bare leave an organization's mods on, and turn off only personal ones.
  remedy: Do not use them to rule a managed mod out.
  severity: notice
  about: ["claude-code:Tier"]
  topic-words: ["--safe-mode"]
  evidence: [comment]

- id: chained-spawns-count-as-deeper
  summary: >-
    An agent that you start from a hook on another spawned agent's event is nested below it, so a chain of them hits the
    depth limit and is refused.
  remedy: Start the next agent from turn.complete or a later timer, where the depth is 1 again.
  severity: notice
  about: ["$.agent.spawn"]
  topic-words: [depth]
  evidence: [comment]

- id: sec-default-holds-early-calls
  summary: >-
    Under sec-default, a personal mod that tries to carry out a tool call before the call has permission gets a deny.
  remedy: Do that work in a tool.run hook, and handle deny.
  severity: notice
  about: ["$.tool.call"]
  topic-words: [sec-default]
  evidence: [comment]

- id: built-in-edits-are-unverified
  summary: A managed instruction file also carries isUnverified when a mod of the builtin tier supplied or edited it.
  remedy: Do not take the flag to mean that a personal mod or the account touched the file.
  severity: notice
  about: ["prompt.context:result.instructionFiles", "prompt.context:e.instructionFiles[].isUnverified"]
  topic-words: [isUnverified]
  evidence: [comment]

- id: api-reads-skip-orphan-results
  summary: >-
    When $.session.messages cuts a long conversation in API form, it avoids starting at a message with a tool_result if
    it can, so the list may begin elsewhere.
  remedy: Do not count on a fixed length or first message.
  severity: notice
  about: ["$.session.messages"]
  topic-words: ["4096"]
  evidence: [comment]
