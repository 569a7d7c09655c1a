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
  stale-words: [one instance, shared, other mods, other plugins, "next(e)", wins]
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
  stale-words: [every, any, another, other]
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
  stale-words: [stand-in, stub]
  evidence: [comment, report, witness]

- id: panes-belong-to-their-opener
  summary: $.ui.close and $.ui.open reject for the id of a pane that another mod has open.
  remedy: Use ids of your own, and ask the other mod to close its pane.
  severity: warning
  affects:
  - uses: writes $.ui.close(#1).id = (string)
    foreign: $.ui.open(#1).id
  about: ["$.ui.open"]
  stale-words: [any pane, another]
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
  stale-words: [only, read-only]
  evidence: [comment, changelog, guide]

- id: engine-raises-mcp-connect
  summary: >-
    The engine raises mcp.connect for every server that it starts, and a hook that answers without next keeps that
    server from connecting. e.server cannot be rewritten.
  remedy: Return next(e) when next.origin.plugin is 'engine', unless you mean to hold servers back.
  severity: warning
  affects:
  - uses: mcp.connect
    unless: [next.origin, "mcp.connect:e.provider"]
  about: ["$.mcp.connect"]
  stale-words: [manifest, own]
  evidence: [comment]

- id: globs-only-watch-engine-create
  summary: A hook on *, engine.* or a negation cannot change $ at engine.create. What it returns is ignored.
  remedy: Hook engine.create by name.
  severity: notice
  about: ["engine.create"]
  stale-words: [glob, wildcard]
  evidence: [comment, changelog, guide]

- id: validate-wants-one-engine-create
  summary: >-
    claude plugin validate fails an engine.create hook that does more than await next(e) once and return one object
    literal. The mod still loads.
  remedy: Spread what next(e) gave into the returned object, beside your nouns.
  severity: notice
  about: ["engine.create"]
  stale-words: [validate]
  evidence: [comment, changelog, guide]

- id: validate-type-checks
  summary: claude plugin validate type-checks a TypeScript mod. Each type error is a warning, so --strict fails on it.
  remedy: Run tsc against the new declarations, and fix what it finds.
  severity: warning
  stale-words: [does not type-check, tsc]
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
  stale-words: [engines, ignored]
  evidence: [changelog]

- id: shared-hotkeys-press-nothing
  summary: When two mods give Buttons the same hotkey in one site, it presses neither. The later one used to win.
  remedy: Pick an unusual hotkey for a Button in the band.
  severity: notice
  affects:
  - uses: writes Button.hotkey = 1|2|3|y|n
    with: ["ui.render:e[component=AbovePrompt]"]
  stale-words: [later wins, clash]
  evidence: [comment]

- id: panes-can-be-widgets
  summary: >-
    A pane's placement can be 'widget' on the desktop: a small form that may take no clicks.
  remedy: Draw a summary for 'widget', and treat other unknown values as 'dock'.
  severity: notice
  affects:
  - uses: ui.render:e[component=Pane].props.placement = dock
    unless: ["ui.render:e[component=Pane].props.placement = widget"]
  stale-words: [inline]
  evidence: [comment, types, guide]

- id: confirmations-ignore-rewrites
  summary: Rewriting the questions at AskUserQuestion has no effect on Claude Code's own confirmations.
  remedy: Draw your words above the dialog.
  severity: notice
  affects:
  - uses: writes ui.render:e[component=AskUserQuestion].props.questions
  stale-words: [rewrite]
  evidence: [comment, changelog, guide]

- id: step-effort-follows-the-variable
  summary: >-
    At turn.step, e.effort follows CLAUDE_CODE_EFFORT_LEVEL, and is absent when that is auto. A hook cannot set it to
    a number.
  remedy: Allow for no effort, and use named levels.
  severity: notice
  about: ["turn.step:e.effort"]
  stale-words: [number]
  evidence: [comment]

- id: backdrop-names-its-scene
  summary: >-
    A backdrop is named by scene, not id, and overrideColorScheme stands beside it. Colours for one mode alone force
    that mode, and a palette with poor contrast is dropped without a word.
  remedy: Give colours for both modes, and look at the result.
  severity: notice
  about: ["$.theme.set(#1).colors", "$.theme.set(#1).backdrop"]
  stale-words: [colorScheme, defineTheme]
  evidence: [comment, types]

- id: plain-data-bans-some-keys
  summary: >-
    A Client's post and a theme's colors are dropped or refused if they have a key named constructor, prototype or
    __proto__, or a named key on a list.
  remedy: Send arbitrary names as a list of pairs.
  severity: notice
  about: ["client.post"]
  stale-words: [JSON]
  evidence: [comment]

- id: band-reaches-mobile
  summary: The mobile app also asks for AbovePrompt, and has no Client.
  remedy: Test e.surface before you draw an element that only some surfaces have.
  severity: notice
  about: ["ui.render:e[component=AbovePrompt]"]
  stale-words: [terminal and desktop, mobile]
  evidence: [comment]

- id: pane-teammates-verify-the-lead
  summary: >-
    isVerified can be true for a lead's message that a teammate gets in its own pane, and false for real ones after
    the lead restarts.
  remedy: Do not take false as proof of forgery.
  severity: notice
  about: ["session.receive:e.origin.isVerified"]
  stale-words: [in-process]
  evidence: [comment]

- id: plugin-agent-setting-deprecated
  summary: A plugin's agent setting draws a warning at start-up and from the validator.
  remedy: Remove it if you validate with --strict.
  severity: notice
  evidence: [changelog]
