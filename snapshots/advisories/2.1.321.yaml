additions: >-
  A theme can set the app's colours. Notifications can be delayed, replaced and cancelled. The band says when it is
  collapsed.
advisories:
- id: own-tool-calls-ask-nobody
  summary: >-
    A mod's own $.tool.call or $.mcp.call runs with no permission dialog and no classifier, even under the person's
    ask rules.
  remedy: Confirm with $.ui.ask before a risky call, above all one that carries the model's input.
  severity: warning
  affects:
  - uses: $.tool.call
    with: ["writes $.tool.call(#1).tool != Glob|TodoWrite"]
  - uses: $.tool.call
    unless: ["writes $.tool.call(#1).tool"]
  - uses: $.mcp.call
    severity: notice
  about: ["$.tool.check"]
  stale-words: [permission, dialog, prompt, asks]
  evidence: [comment, changelog]

- id: fetch-hears-model-requests
  summary: >-
    An http.fetch hook also gets every request that the engine sends to the model. An allow list blocks Claude itself,
    a body may be { base64 }, and the reply's text is empty.
  remedy: Return next(e) early when next.origin.plugin is 'engine'.
  severity: warning
  affects:
  - uses: http.fetch
    unless: [next.origin]
  stale-words: [only, mods, plugins]
  evidence: [comment]

- id: changed-prompt-text-waits
  summary: >-
    After $.ui.invalidate, a changed prompt.section or tool.describe answer waits for a compaction or a new thread.
  remedy: >-
    Add breakPromptCache: true to an answer that cannot wait, or send news with $.session.append.
  severity: warning
  affects:
  - uses: $.ui.invalidate(#1) = prompt.section
    unless: ["prompt.section:result.breakPromptCache"]
  - uses: $.ui.invalidate(#1) = tool.describe
    unless: ["tool.describe:result.breakPromptCache"]
  about: ["prompt.section", "tool.describe"]
  stale-words: [next turn, invalidate]
  evidence: [comment, guide]

- id: kit-answers-render
  summary: >-
    In a test, next(e) at ui.render gives the engine's own node, where it failed without a stand-in. The kit remarks
    on a tree that leaves that node out.
  remedy: Drop the stand-in, and assert with keepsBeneath().
  severity: notice
  about: ["claude-code/testing:Engine.ui.mount"]
  stale-words: [stand-in, stub]
  evidence: [comment, guide, witness]

- id: tests-need-is-collapsed
  summary: The props of AbovePrompt have a required isCollapsed, and the hook still runs while the band is folded away.
  remedy: >-
    Add isCollapsed: false to the props that tests build.
  severity: notice
  about: ["ui.render:e[component=AbovePrompt].props.isCollapsed"]
  evidence: [types]

- id: theme-set-replaces-all
  summary: Each $.theme.set states the whole theme, so setting only colors removes the backdrop.
  remedy: Send every attribute in one call.
  severity: notice
  about: ["$.theme.set"]
  stale-words: [merge]
  evidence: [comment]

- id: hosts-raise-notifications
  summary: >-
    $.ui.notify can succeed with no terminal, on the channel 'client', where the text is cut to 1,000 characters.
  remedy: Do not take isSent to mean a terminal.
  severity: notice
  about: ["$.ui.notify"]
  stale-words: [desktop, no-surface]
  evidence: [comment]

- id: effort-lasts-one-step
  summary: A turn.step hook's change of effort does not carry over to later steps, and a number is never sent.
  remedy: Set a named level on each step.
  severity: notice
  about: ["turn.step:e.effort"]
  stale-words: [number]
  evidence: [comment]

- id: skill-text-ends-with-compatibility
  summary: The text at skill.prompt can end with the skill's compatibility line and a note about it.
  remedy: Do not assume that the file's body comes last.
  severity: notice
  until: 2.1.323
  about: ["skill.prompt:e.text"]
  evidence: [comment]

- id: session-mods-load-unasked
  summary: Mods that Claude writes in a session load without a question in auto and bypass modes, and never in dontAsk.
  remedy: Update instructions that promise the question.
  severity: notice
  stale-words: [asks, Turn them on]
  evidence: [changelog, guide]

- id: headless-runs-watch-skills
  summary: A headless session reloads a mod in .claude/skills when its files change.
  remedy: Set CLAUDE_CODE_PLUGIN_DIR_WATCH=0 to keep one version for a whole run.
  severity: notice
  evidence: [changelog, guide]

- id: cloud-forks-miss-the-cache
  summary: In a cloud session that carries on a chat, $.model.fork may pay for the whole conversation again.
  remedy: Watch usage.cache_read_input_tokens.
  severity: notice
  about: ["$.model.fork"]
  stale-words: [cache, cheap]
  evidence: [comment, guide]

- id: scroll-success-may-be-unseen
  summary: $.ui.scroll can succeed while the band is folded or the mobile sheet is closed.
  remedy: Do not take {} to mean that the person saw it.
  severity: notice
  about: ["$.ui.scroll"]
  evidence: [comment]
