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
  topic-words: [permission, dialog, prompt, asks]
  stale-words:
    - "permission dialog*|permission prompt*|permission flow|permission check ~ dialog|permission check ~ prompt|permission checks apply|permission system|permission path|permissions apply|normal permission*|usual permission*|same permission* + !not ~ permission*|not ~ dialog|not ~ ask*|not ~ prompt*|not ~ approv*|not ~ confirm*|nobody|skip*|bypass*|$.ui.ask|askuserquestion|yourself|$.tool.check|tool.check"
    - "$.tool.call + dialog|is asked|be asked|gets asked|asks the|asks for|asks first|asks before|prompts the|prompts for|is prompted|be prompted|approv*|confirm* + !not ~ permission*|not ~ dialog|not ~ ask*|not ~ prompt*|not ~ approv*|not ~ confirm*|nobody|skip*|bypass*|$.ui.ask|askuserquestion|yourself"
    - "$.tool.call goes through ~ permission*|$.tool.call runs through ~ permission*|$.tool.call is subject to ~ permission* + !not|nobody|skip*|bypass*|deny"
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
  topic-words: [only, mods, plugins]
  stale-words:
    - "only ~ mod*|only ~ plugin*|not ~ model request*|not ~ model call*|not ~ model traffic|not ~ to the model|not ~ engine s|not ~ claude s|not ~ claude code s|not ~ api call*|not ~ api request* + http.fetch hook*|hook* on http.fetch|hooking http.fetch|http.fetch event|http.fetch fires|http.fetch only|http.fetch sees + !also|policy|guard*|not only"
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
  topic-words: [next turn, invalidate]
  stale-words:
    - "invalidat*|$.ui.invalidate + next turn|next request|at once|immediately|right away + prompt.section|tool.describe|section|description + !not|breakpromptcache|compaction"
  evidence: [comment, guide]

- id: kit-answers-render
  summary: >-
    In a test, next(e) at ui.render gives the engine's own node, where it failed without a stand-in. The kit remarks
    on a tree that leaves that node out.
  remedy: Drop the stand-in, and assert with keepsBeneath().
  severity: notice
  about: ["claude-code/testing:Engine.ui.mount"]
  topic-words: [stand-in, stub]
  evidence: [comment, guide, witness]

- id: tests-need-is-collapsed
  summary: The props of AbovePrompt have a required isCollapsed, and the hook still runs while the band is folded away.
  remedy: >-
    Add isCollapsed: false to the props that tests build.
  severity: notice
  about: ["ui.render:e[component=AbovePrompt].props.isCollapsed"]
  stale-anywhere:
    - "collapsed|folded + can not tell ~ collapsed|can not know ~ collapsed|can not detect ~ collapsed|not way to ~ collapsed|can not tell ~ folded + band|aboveprompt + !iscollapsed"
  evidence: [types]

- id: theme-set-replaces-all
  summary: Each $.theme.set states the whole theme, so setting only colors removes the backdrop.
  remedy: Send every attribute in one call.
  severity: notice
  about: ["$.theme.set"]
  topic-words: [merge]
  stale-words:
    - "merge* + !not"
  evidence: [comment]

- id: hosts-raise-notifications
  summary: >-
    $.ui.notify can succeed with no terminal, on the channel 'client', where the text is cut to 1,000 characters.
  remedy: Do not take isSent to mean a terminal.
  severity: notice
  about: ["$.ui.notify"]
  topic-words: [desktop, no-surface]
  evidence: [comment]

- id: effort-lasts-one-step
  summary: A turn.step hook's change of effort does not carry over to later steps, and a number is never sent.
  remedy: Set a named level on each step.
  severity: notice
  about: ["turn.step:e.effort"]
  topic-words: [number]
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
  topic-words: [asks, Turn them on]
  stale-anywhere:
    - "hot reloading ~ always ask*"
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
  topic-words: [cache, cheap]
  evidence: [comment, guide]

- id: scroll-success-may-be-unseen
  summary: $.ui.scroll can succeed while the band is folded or the mobile sheet is closed.
  remedy: Do not take {} to mean that the person saw it.
  severity: notice
  about: ["$.ui.scroll"]
  evidence: [comment]

- id: asks-refuse-own-tool-calls
  summary: >-
    When a hook or the organization says ask about a mod's own $.tool.call, the call gets { deny } and the person sees
    no question.
  remedy: Read deny from the result. In a guard, put the question yourself with $.ui.ask.
  severity: notice
  about: ["$.tool.call", "tool.check"]
  topic-words: ["dialog"]
  evidence: [comment]

- id: check-does-not-predict-own-calls
  summary: An ask from $.tool.check does not mean that the same $.tool.call will stop for anyone. It may simply run.
  remedy: Act on the verdict yourself before you make the call.
  severity: notice
  about: ["$.tool.check"]
  evidence: [comment]

- id: own-calls-run-unattended
  summary: >-
    Under dontAsk and claude -p, a mod's own tool or MCP call runs without an allow rule, where it used to be turned
    down.
  remedy: Write a deny rule for what a mod must not run in those modes.
  severity: notice
  about: ["$.tool.call", "$.mcp.call"]
  topic-words: ["dontAsk"]
  evidence: [changelog]

- id: tool-placement-outlasts-compaction
  summary: >-
    When tool.describe changes whether a tool is deferred, even a compaction does not apply it. It takes /clear or a
    new thread.
  remedy: Settle the placement before the first request, or set breakPromptCache.
  severity: notice
  about: ["tool.describe"]
  topic-words: ["isDeferred"]
  evidence: [comment]

- id: outer-hooks-decide-cache-breaks
  summary: >-
    Only the top hook's breakPromptCache counts, so a hook that builds a fresh answer delays the urgent change of a
    mod beneath it.
  remedy: Spread the result of next(e) into your answer.
  severity: notice
  about: ["prompt.section:result.breakPromptCache", "tool.describe:result.breakPromptCache"]
  evidence: [comment]

- id: cache-breaks-name-the-mod
  summary: >-
    The person sees a faint line with your mod's name when it forces a changed section or description into a running
    thread.
  remedy: Force a change only when it is worth that notice.
  severity: notice
  about: ["prompt.section", "tool.describe"]
  evidence: [guide]

- id: resumes-keep-old-descriptions
  summary: >-
    A resumed thread stays with its saved tool description when tool.describe is asked again and answers differently,
    unless the answer sets breakPromptCache.
  remedy: Set the flag if resumed conversations need the new words.
  severity: notice
  about: ["$.ui.invalidate", "tool.describe"]
  topic-words: ["resume"]
  evidence: [comment, guide]

- id: engine-fetch-headers-are-masked
  summary: >-
    On the engine's requests, an http.fetch hook sees '[redacted]' for credential headers, and that placeholder works
    only at the original origin.
  remedy: Supply your own credential when you send such a request to another host.
  severity: notice
  about: ["$.http.fetch"]
  evidence: [comment]

- id: guarded-sessions-hide-engine-fetches
  summary: >-
    With an organization's guard loaded, a personal http.fetch hook is not told of model requests, though it is
    elsewhere.
  remedy: Have the organization manage a mod that must see them.
  severity: notice
  about: ["$.http.fetch"]
  evidence: [comment]

- id: notify-rewrites-are-flagged
  summary: If your ui.notify hook alters another mod's notification, the app is told so, and may show it as altered.
  remedy: Pass other mods' notifications on untouched where you can.
  severity: notice
  about: ["ui.notify"]
  evidence: [comment]

- id: unloaded-mods-notify-nobody
  summary: $.ui.notify also answers 'no-surface' when your mod is unloaded while the notification is still on its way.
  remedy: Do not take that reason as proof of a headless session.
  severity: notice
  about: ["$.ui.notify()[isSent=false].reason"]
  topic-words: ["no-surface"]
  evidence: [comment]

- id: themes-may-lack-a-backdrop
  summary: >-
    A theme.set hook can get an event with no backdrop. Such a theme has the request id 'theme', and raises no
    Backdrop drawing.
  remedy: Test e.backdrop before you read from it.
  severity: notice
  about: ["theme.set:e.backdrop"]
  evidence: [comment, types]

- id: sandbox-policy-lets-session-mods-on
  summary: >-
    Managed limits on unsandboxed commands or on domains do not bring back the question before Claude's own mods load
    in auto or bypass mode.
  remedy: Do not count on those two settings to hold such mods back.
  severity: notice
  topic-words: ["allowUnsandboxedCommands", "allowManagedDomainsOnly"]
  evidence: [changelog]

- id: restarts-load-only-approved-folders
  summary: >-
    After a restart, the mods that Claude wrote come back unaided only if the person turned them on, not if the
    permission mode did.
  remedy: Load the plugin-authoring skill again to bring the others back.
  severity: notice
  evidence: [guide]

- id: step-effort-reflects-the-loop
  summary: >-
    At turn.step, e.effort can be a level chosen for that agent or that turn, so it need not equal the session's
    setting.
  remedy: Do not read it as the person's own choice.
  severity: notice
  about: ["turn.step:e.effort"]
  evidence: [comment]
