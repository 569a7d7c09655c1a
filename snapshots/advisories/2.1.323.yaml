additions: >-
  plugin.json can state the releases that a mod supports, in engines. Progress is a new element, and AbovePromptList
  arranges the band. A pane can be a widget on the desktop, and a backdrop can be a still colour, gradient or
  drawing.
advisories:
- id: band-is-one-row-per-plugin
  summary: >-
    Each mod draws its own row of the band. At AbovePrompt, next(e) does not give the other mods' drawings, so a hook
    cannot wrap, move or hide them.
  remedy: Draw only your own row, and hook AbovePromptList to arrange the others.
  severity: warning
  affects:
  - uses: matches ui.render:e[component=AbovePrompt]
    with: ["passes ui.render:result"]
    unless: ["ui.render:e.plugin", "ui.render:e[component=AbovePromptList]"]
  - uses: matches ui.render:e[component=AbovePrompt]
    with: ["reads ui.render:result.type"]
    unless: ["ui.render:e.plugin", "ui.render:e[component=AbovePromptList]"]
  - uses: matches ui.render:e[component=AbovePrompt]
    with: ["reads ui.render:result.children"]
    unless: ["ui.render:e.plugin", "ui.render:e[component=AbovePromptList]"]
  - uses: matches ui.render:e[component=AbovePrompt]
    unless: ["ui.render:e.plugin", "ui.render:e[component=AbovePromptList]"]
    severity: notice
  topic-words: [one instance, shared, other mods, other plugins, "next(e)", wins]
  stale-words:
    - "one instance|single instance|one shared|shared strip|shared by ~ mod*|shared by ~ plugin*|shared between|shared with other|band is shared|one band|single slot|one slot + band|aboveprompt + !own row|row per|row each|rows"
    - "other mod*|other plugin*|later mod*|later plugin*|another mod*|another plugin*|theirs|mods beneath|plugins beneath|mods below|plugins below + replac*|hide*|keep*|wrap*|include*|compos*|stack*|overwrit*|clobber* + band|bands|aboveprompt|next e + !own row|row per|can not|does not|abovepromptlist"
    - "include await next e|put await next e|wrap await next e|compose with next e + band|aboveprompt + !own row|row per|not"
    - "one instance|single instance + !own row|row per|per plugin|per mod|pane|spinner"
    - "only one mod|only one plugin|one mod at a time|last mod|outermost mod|first mod + draw*|win*|own* + band|aboveprompt"
    - "mods share one|mods share the|mods share a|plugins share one|plugins share the + band|aboveprompt + !own row|row per|rows|limit*"
  stale-anywhere:
    - "band ~ shared by every|band is shared|band ~ one shared|band tree ~ not await next e + !own row|row per"
    - "replaces what later mods draw|replaces what the mods after"
    - "band + include await next e|put await next e + !own row|row per|not"
    - "band + only one band|is one band|is a single band|band is a single slot|share the band|share one band|share a single band + mod|mods|plugin|plugins + !own row|row per|rows|row each|limit*|not"
  evidence: [comment, guide, report, witness]

- id: matchers-default-to-own-plugin
  summary: >-
    A hook whose matcher has no plugin hears only its own mod's panes, band row, presses, fields and focus. One meant
    for another mod's never runs.
  remedy: >-
    Add plugin: '*' to the matcher, or that mod's name.
  severity: warning
  affects:
  - uses: matches ui.render:e[component=Pane].requestId = (string)
    lacks: [plugin]
    foreign: $.ui.open(#1).id
  - uses: matches ui.render:e[component=Pane]
    lacks: [plugin, requestId]
    unless: ["$.ui.open"]
  - uses: ui.press
    lacks: [plugin]
    unless: [Button, Markdown, Client]
  - uses: ui.input
    lacks: [plugin]
    unless: [Input, Client]
  - uses: ui.select
    lacks: [plugin]
    unless: [Select, Client]
  - uses: ui.focus
    lacks: [plugin]
    unless: [Button, Input, Select]
  - uses: ui.press
    lacks: [plugin]
    with: ["reads ui.press:e.plugin"]
  - uses: ui.input
    lacks: [plugin]
    with: ["reads ui.input:e.plugin"]
  - uses: ui.select
    lacks: [plugin]
    with: ["reads ui.select:e.plugin"]
  topic-words: [every, any, another, other]
  stale-words:
    - "other mod*|other plugin*|later mod*|later plugin*|another mod*|another plugin*|every plugin s|every mod s|any plugin s|any mod s|every pane|all panes|any pane|every press|all presses|every button + sees|hears|fires for|runs for|called for|receives|is asked for + pane*|press*|button* + !not see*|not hear*|not fire*|not run*|not get*|not called|not receive*|plugin in|matcher ~ plugin|plugin matcher|plugin name|can hook"
  evidence: [comment, guide, report, witness]

- id: test-stand-ins-need-a-plugin
  summary: >-
    A test's own hook counts as another plugin's, so without plugin in its matcher it is not asked for the mod's band
    row, nor told of its presses.
  remedy: >-
    Add plugin: '*' to the stand-in's matcher. Older builds never match that, so keep both if you test on them.
  severity: warning
  affects:
  - uses: matches ui.render:e[component=AbovePrompt]
    lacks: [plugin]
    in: tests
  - uses: ui.render
    lacks: [plugin, component]
    with: ["claude-code/testing:Engine.ui.mount(#1).component = AbovePrompt"]
    in: tests
  - uses: ui.press
    lacks: [plugin]
    in: tests
  topic-words: [stand-in, stub]
  evidence: [comment, report, witness]

- id: panes-belong-to-their-opener
  summary: $.ui.close and $.ui.open reject for the id of a pane that another mod has open.
  remedy: Use ids of your own, and ask the other mod to close its pane.
  severity: warning
  affects:
  - uses: writes $.ui.close(#1).id = (string)
    foreign: $.ui.open(#1).id
  about: ["$.ui.open"]
  topic-words: [any pane, another]
  stale-words:
    - "close*|$.ui.close + any pane|other mod*|other plugin*|later mod*|later plugin*|another mod*|another plugin* + pane* + !not|reject*|hook*"
  evidence: [comment]

- id: tool-list-hooks-set-the-pool
  summary: >-
    What a tool.list hook answers becomes the tools of the model and every agent. It used to change only what
    $.tool.list returned.
  remedy: Return next(e) when next.origin.plugin is 'engine', unless you mean to add or remove tools.
  severity: warning
  affects:
  - uses: tool.list
    unless: [next.origin]
  about: ["$.tool.list"]
  topic-words: [only, read-only]
  stale-words:
    - "tool.list hook* + only ~ $.tool.list|not ~ what the model|not ~ remove|not ~ hide + !not only"
  evidence: [comment, changelog, guide]

- id: engine-raises-mcp-connect
  summary: >-
    The engine raises mcp.connect for every server that it starts. If your hook never calls next, that server stays
    unconnected. e.server cannot be rewritten.
  remedy: Return next(e) when next.origin.plugin is 'engine', unless you mean to hold servers back.
  severity: warning
  affects:
  - uses: mcp.connect
    unless: [next.origin, "mcp.connect:e.provider"]
  about: ["$.mcp.connect"]
  topic-words: [manifest, own]
  stale-words:
    - "mcp.connect + fires only|only fires|raised only|only raised|only when ~ mod*|only when ~ plugin*"
  evidence: [comment]

- id: globs-only-watch-engine-create
  summary: A hook on *, engine.* or a negation cannot change $ at engine.create. What it returns is ignored.
  remedy: Hook engine.create by name.
  severity: notice
  about: ["engine.create"]
  topic-words: [glob, wildcard]
  evidence: [comment, changelog, guide]

- id: validate-wants-one-engine-create
  summary: >-
    claude plugin validate fails an engine.create hook that does more than await next(e) once and return one object
    literal. The mod still loads.
  remedy: Spread what next(e) gave into the returned object, beside your nouns.
  severity: notice
  about: ["engine.create"]
  topic-words: [validate]
  evidence: [comment, changelog, guide]

- id: validate-type-checks
  summary: claude plugin validate type-checks a TypeScript mod. Each type error is a warning, so --strict fails on it.
  remedy: Run tsc against the new declarations, and fix what it finds.
  severity: warning
  topic-words: [does not type-check, tsc]
  stale-anywhere:
    - "validate ~ not type check*|validate ~ not typecheck*|validate ~ not check types|validate ~ not run tsc|validate ~ not check method existence|validator ~ not type check*|validate passes nonexistent"
  evidence: [changelog, report, witness]

- id: validate-warns-of-ts-imports
  summary: >-
    claude plugin validate warns of an import whose path ends in .ts or .tsx, so --strict fails though the mod runs.
  remedy: End the path in .js, or leave the extension off.
  severity: warning
  until: 2.1.332
  affects:
  - imports: .ts
  - imports: .tsx
  evidence: [report, witness]

- id: engines-is-enforced
  summary: >-
    An installed plugin is off on a release outside its engines["claude-code"] range, and installing picks a version
    that fits. Earlier builds ignored the field.
  remedy: Keep the range true, with moddrift range --write.
  severity: notice
  topic-words: [engines, ignored]
  stale-anywhere:
    - "engines ~ ignored|engines ~ not enforced|engines ~ not read + claude code|field|manifest|plugin.json + !invalid|earlier|before|older"
  evidence: [changelog]

- id: shared-hotkeys-press-nothing
  summary: When two mods give Buttons the same hotkey in one site, it presses neither. The later one used to win.
  remedy: Pick an unusual hotkey for a Button in the band.
  severity: notice
  affects:
  - uses: writes Button.hotkey = 1|2|3|y|n
    with: ["ui.render:e[component=AbovePrompt]"]
  topic-words: [later wins, clash]
  stale-words:
    - "hotkey* + later ~ wins|last ~ wins + mods|plugins|another + !neither"
  evidence: [comment]

- id: panes-can-be-widgets
  summary: >-
    A pane's placement can be 'widget' on the desktop: a small form that may take no clicks.
  remedy: Draw a summary for 'widget', and treat other unknown values as 'dock'.
  severity: notice
  affects:
  - uses: ui.render:e[component=Pane].props.placement = dock
    unless: ["ui.render:e[component=Pane].props.placement = widget"]
  topic-words: [inline]
  evidence: [comment, types, guide]

- id: confirmations-ignore-rewrites
  summary: Rewriting the questions at AskUserQuestion has no effect on Claude Code's own confirmations.
  remedy: Draw your words above the dialog.
  severity: notice
  affects:
  - uses: writes ui.render:e[component=AskUserQuestion].props.questions
  topic-words: [rewrite]
  evidence: [comment, changelog, guide]

- id: step-effort-follows-the-variable
  summary: >-
    At turn.step, e.effort follows CLAUDE_CODE_EFFORT_LEVEL, and is absent when that is auto. A hook cannot set it to
    a number.
  remedy: Allow for no effort, and use named levels.
  severity: notice
  about: ["turn.step:e.effort"]
  topic-words: [number]
  evidence: [comment]

- id: backdrop-names-its-scene
  summary: >-
    A backdrop is named by scene, not id, and overrideColorScheme stands beside it. Colours for one mode alone force
    that mode, and a palette with poor contrast is dropped without a word.
  remedy: Give colours for both modes, and look at the result.
  severity: notice
  about: ["$.theme.set(#1).colors", "$.theme.set(#1).backdrop"]
  recipes:
  - member: $.theme.set(#1).backdrop.id
    becomes: scene
  - member: $.theme.set(#1).backdrop.colorScheme
    becomes: overrideColorScheme
    moves-up: true
  - member: theme.set:e.backdrop.id
    becomes: scene
  - member: ui.render:e[component=Backdrop].props.id
    becomes: scene
  topic-words: [colorScheme, defineTheme]
  evidence: [comment, types]

- id: plain-data-bans-some-keys
  summary: >-
    A Client's post and a theme's colors are dropped or refused if they have a key named constructor, prototype or
    __proto__, or a named key on a list.
  remedy: Send arbitrary names as a list of pairs.
  severity: notice
  about: ["client.post"]
  topic-words: [JSON]
  evidence: [comment]

- id: band-reaches-mobile
  summary: The mobile app also asks for AbovePrompt, and has no Client.
  remedy: Test e.surface before you draw an element that only some surfaces have.
  severity: notice
  about: ["ui.render:e[component=AbovePrompt]"]
  topic-words: [terminal and desktop, mobile]
  stale-words:
    - "aboveprompt ~ terminal only|band ~ terminal only|only ~ terminal surface|not ~ mobile + !client|input|select|raster|image|svg"
  evidence: [comment]

- id: hint-reaches-mobile
  summary: The mobile app also asks for PromptHint.
  remedy: Test e.surface before you draw an element that only some surfaces have.
  severity: notice
  about: ["ui.render:e[component=PromptHint]"]
  stale-words:
    - "terminal and desktop only|only ~ terminal and desktop|terminal and desktop surfaces only|terminal desktop|not mobile + !desktop mobile|desktop and mobile|vscode mobile|code mobile|client"
  evidence: [comment]

- id: pane-teammates-verify-the-lead
  summary: >-
    isVerified can be true for a lead's message that a teammate gets in its own pane, and false for real ones after
    the lead restarts.
  remedy: Do not take false as proof of forgery.
  severity: notice
  about: ["session.receive:e.origin.isVerified"]
  topic-words: [in-process]
  evidence: [comment]

- id: plugin-agent-setting-deprecated
  summary: A plugin's agent setting draws a warning at start-up and from the validator.
  remedy: Remove it if you validate with --strict.
  severity: notice
  evidence: [changelog]

- id: skill-text-drops-compatibility
  summary: The text at skill.prompt has no compatibility line or note appended to it.
  remedy: Read the skill's file if you need that line.
  severity: notice
  about: ["skill.prompt:e.text"]
  topic-words: ["compatibility"]
  evidence: [comment]

- id: verdicts-carry-a-found-ceiling
  summary: >-
    A tool.check verdict can have a ceiling even when e.ceiling is absent, because the engine's own check may find one
    for the call.
  remedy: Look at the ceiling on the result of next(e) too.
  severity: notice
  about: ["tool.check:result.ceiling"]
  evidence: [comment]

- id: connect-takes-any-listed-server
  summary: >-
    $.mcp.connect accepts the name of any server in /mcp, so a name outside your manifest need not give 'unlisted'.
  remedy: Do not use 'unlisted' to test whether a server is your own.
  severity: notice
  about: ["$.mcp.connect", "$.mcp.connect()[isConnected=false].reason"]
  topic-words: ["unlisted", "manifest"]
  stale-words:
    - "connect|$.mcp.connect + only ~ manifest|only ~ own|manifest ~ only + server* + !any"
  evidence: [comment]

- id: connect-does-not-retry-servers
  summary: >-
    For a server named from /mcp that is disabled, failed or not signed in, $.mcp.connect just reports that state and
    makes no new attempt.
  remedy: Read reason, and send the person to /mcp.
  severity: notice
  about: ["$.mcp.connect"]
  evidence: [comment]

- id: connect-provider-is-pinned
  summary: >-
    An mcp.connect event has a provider that a hook cannot alter, and the call ends as 'failed' if the name turns out
    to be someone else's server.
  remedy: Spread e when you call next, and give provider in events that tests build.
  severity: notice
  about: ["mcp.connect:e.provider", "$.mcp.connect()[isConnected=false].reason"]
  evidence: [comment, types]

- id: tool-list-hooks-get-30-seconds
  summary: >-
    A tool.list hook fails once its $ calls add up to 30 seconds, and a turn goes ahead without its answer after 10.
  remedy: Do slow work elsewhere, then call $.ui.invalidate('tool.list').
  severity: notice
  about: ["budget", "tool.list"]
  evidence: [comment]

- id: tool-list-hooks-start-nothing
  summary: Inside a tool.list hook, $.prompt.submit and $.command.run are refused.
  remedy: Make those calls from another hook.
  severity: notice
  about: ["tool.list"]
  evidence: [comment]

- id: tool-list-spares-managed-tools
  summary: >-
    Under an organization's default guard, a personal tool.list hook cannot drop its tools or restore ones it dropped,
    and may have additions discarded.
  remedy: Have the organization manage a mod that must do these.
  severity: notice
  about: ["tool.list"]
  evidence: [comment, guide]

- id: removed-tools-refuse-every-caller
  summary: >-
    Once any mod's tool.list hook drops a tool, your $.tool.call of it fails, as do settings hooks and Monitor watches
    that use it.
  remedy: Allow for a built-in tool being absent.
  severity: notice
  about: ["$.tool.call", "$.tool.list"]
  evidence: [comment, guide]

- id: tool-list-omits-own-additions
  summary: $.tool.list leaves out your own mod's tool.list hooks, so what it returns can differ from what the model has.
  remedy: Keep your own record of the tools that you add or drop.
  severity: notice
  about: ["$.tool.list"]
  evidence: [comment]

- id: render-plugin-is-pinned
  summary: For a pane or a band row, the ui.render event has a plugin field that a rewrite must leave as it came.
  remedy: Spread e into what you hand to next.
  severity: notice
  about: ["ui.render:e.plugin"]
  evidence: [comment]

- id: catch-all-hooks-hear-the-band-list
  summary: A hook on * is also asked for AbovePromptList, where its answer stands for every mod's row together.
  remedy: Return next(e) for components that you do not know.
  severity: notice
  about: ["ui.render:e[component=AbovePromptList]"]
  evidence: [comment]

- id: bad-band-rows-spare-the-others
  summary: An invalid AbovePrompt tree loses only its own mod's row, and the rest of the band is still drawn.
  remedy: Update tests and docs that expect the whole band to go.
  severity: notice
  about: ["ui.render:e[component=AbovePrompt]"]
  evidence: [guide]

- id: check-prompts-name-the-asker
  summary: >-
    A permission prompt that a tool.check hook causes is labelled with that mod alone, not with all the mods that hook
    the tool.
  remedy: Update tests and docs that show the label.
  severity: notice
  about: ["tool.check"]
  evidence: [changelog]

- id: print-runs-report-stuck-hooks
  summary: >-
    claude -p with text output writes to stderr when a hook from a --plugin-dir mod hangs or brings down its worker.
  remedy: Do not expect an empty stderr in scripts.
  severity: notice
  evidence: [changelog]

- id: agent-names-read-custom-in-telemetry
  summary: >-
    In telemetry, agent.name is 'custom' for a person's own subagent even when a skill from an official plugin started
    it.
  remedy: Do not filter those records by the agent's real name.
  severity: notice
  topic-words: ["agent.name"]
  evidence: [changelog]

- id: theme-drawn-means-a-client
  summary: >-
    A theme's isDrawn tells you that an app which handles themes is attached. It is not specific to backdrops, and no
    part need be visible.
  remedy: Have the person confirm how it looks.
  severity: notice
  about: ["$.theme.clear().isDrawn", "$.theme.set"]
  evidence: [comment, guide]

- id: publishing-wants-one-engine-create
  summary: >-
    claude plugin publish and claude plugin tag turn down a mod whose engine.create hook fails validation, or that has
    two such hooks.
  remedy: Keep one such hook, and get claude plugin validate to pass first.
  severity: notice
  about: ["engine.create"]
  evidence: [guide]
