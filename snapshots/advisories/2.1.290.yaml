additions: >-
  prompt.mention guards the files that a prompt names with @. tool.check gains agentId and ceiling, turn.step lists
  the tools that the API ran itself, and the validator says which guards have a .catch.
advisories:
- id: drop-after-next-fails
  summary: A prompt.submit hook fails if it returns { drop } once next(e) has let the prompt in.
  remedy: Decide before you call next(e).
  severity: warning
  affects:
  - uses: writes prompt.submit:result.drop = (string)
    when: prompt.submit:result
  about: ["prompt.submit"]
  topic-words: [after]
  stale-words:
    - "drop ~ after next|drop ~ after await|after next ~ drop + !fail*|not|too late"
  evidence: [comment, changelog, witness]

- id: users-cannot-withhold-nouns
  summary: >-
    A mod that a person installed is unloaded if its engine.create hook leaves a noun out of $, or takes a name that
    an organization's plugin has.
  remedy: Hand on all that next(e) gave, and refuse calls with hooks on their events.
  severity: notice
  about: ["engine.create"]
  topic-words: [withhold, remove, hide]
  stale-words:
    - "any mod can|any plugin can|your mod can|user mod can|you can + withhold*|remove ~ noun*|hide ~ noun* + !not|prepend*|append*|managed|org*|unload*|admin*"
  evidence: [comment, changelog]

- id: long-text-is-clipped
  summary: >-
    Code and Markdown lose their limit of 10,000 characters each. A whole tree shows 100,000 and is cut there, and one
    that is too long is never refused.
  remedy: Drop any splitting that was for the old limit, and draw only the part in view.
  severity: notice
  about: ["Code.source", "Markdown.text", "Client.props", "ui.message:e.data"]
  topic-words: ["10,000", "10000", "10k", refused]
  stale-anywhere:
    - "10,000 char*|10000 char* + text string|text child|string child|per text|text element + !100,000"
    - "10,000 char*|10000 char*|10k char* + in a tree|the tree|a text|one text|single text|any text|text node|text leaf + !100,000|100000|100k|svg|href|alt|prop|props|label|context|output"
  evidence: [comment, changelog, guide, witness]

- id: messages-are-clipped
  summary: >-
    Long text for $.ui.log, toast, status and notice is cut to 2,000 characters in the terminal, and a long
    description or title to 4,096. Neither is refused.
  remedy: Put what matters first.
  severity: notice
  affects:
  - uses: writes $.ui.log(#1) > 2000
  - uses: writes $.ui.toast(#1) > 2000
  - uses: writes $.ui.status(#1) > 2000
  about: ["$.ui.notice", "$.command.register(#1).description"]
  topic-words: [refused, rejects, "4096", "4,096"]
  stale-words:
    - "4096|4,096 + refus*|reject*|throw* + !not refus*"
  evidence: [comment, changelog, guide]

- id: toasts-queue-by-plugin
  summary: A toast replaces only one from the same mod, and waits behind the others'. No more than 50 are kept.
  remedy: Do not count on a toast showing at once.
  severity: notice
  about: ["$.ui.toast"]
  topic-words: [replaces, immediately]
  stale-words:
    - "replaces ~ toast|toast ~ replaces + any|other|another|previous + !same|own|your"
  evidence: [comment, guide]

- id: subagent-answer-is-its-report
  summary: turn.complete gives a subagent's handed-back report as e.answer, where it was empty.
  remedy: Tell a subagent's turn by e.agentId, and not by an empty answer.
  severity: notice
  affects:
  - uses: turn.complete:e.answer
    unless: ["turn.complete:e.agentId"]
  topic-words: [empty]
  stale-words:
    - "subagent*|sub agent*|teammate* + answer ~ empty|empty ~ answer"
  evidence: [comment, changelog]

- id: teammate-record-ids
  summary: >-
    In the Agent tool's result for a teammate, agent_id is the id of its loop. It used to repeat the name@team
    address.
  remedy: Read teammate_id for the address.
  severity: notice
  about: ["claude-code:AgentTeammateRecord.agent_id"]
  topic-words: [address]
  evidence: [comment]

- id: step-tool-uses-are-the-engines
  summary: >-
    turn.step's toolUses has only the calls that the engine is to run. Those that the API ran, and those lost to a
    model fallback, are not in it.
  remedy: Read serverToolUses as well to count every call.
  severity: notice
  about: ["turn.step:result.toolUses"]
  topic-words: [every, all]
  evidence: [comment, changelog]

- id: scroll-props-describe-the-room
  summary: >-
    scroll.bodyRows is the most that a pane or the band may show, whatever the tree's height. scroll.offset can lag,
    since the engine's own scrolling does not run the hook.
  remedy: Do not take bodyRows for the rows on screen.
  severity: notice
  about: ["ui.render:e[component=Pane].props.scroll", "ui.render:e[component=AbovePrompt].props.scroll", "ui.scroll:e.pointer.row"]
  topic-words: [visible, showing]
  evidence: [comment]

- id: assistant-rows-may-be-summaries
  summary: >-
    An AssistantMessage row can be a summary of what the model wrote. A rewrite that drops or changes isSummary fails
    the hook.
  remedy: Spread e.props into a rewrite, and test isSummary where the exact words matter.
  severity: notice
  about: ["ui.render:e[component=AssistantMessage]"]
  topic-words: [text block, verbatim]
  evidence: [comment]

- id: ancestors-follow-read-rules
  summary: >-
    $.fs.ancestors passes over files that the session's read rules forbid, and can reject before a session is bound.
  remedy: Allow for a shorter list, and catch the failure.
  severity: notice
  about: ["$.fs.ancestors"]
  topic-words: [every, all]
  evidence: [comment]

- id: catch-hears-lost-workers
  summary: A .catch handler also runs when the hooks worker dies under its hook, with the kind 'throw'.
  remedy: Do not assume that next.error.message came from your own code.
  severity: notice
  about: ["next.error.kind", "next.error.message"]
  topic-words: [threw]
  evidence: [comment, changelog]

- id: spawn-denied-after-it-ran
  summary: >-
    When a hook denies $.process.spawn after the child began, the child is killed, and the rejection says that it ran.
  remedy: Do not take a rejection to mean that nothing happened, or match its old wording.
  severity: notice
  about: ["$.process.spawn", "process.spawn"]
  topic-words: [deny, denied]
  evidence: [comment, changelog]

- id: guards-fail-open
  summary: >-
    A guard that throws or overruns is skipped, and what it guarded goes ahead. The validator lists each such hook
    with or without a .catch.
  remedy: Give every guard a .catch that refuses.
  severity: notice
  about: ["on().catch"]
  topic-words: [fail closed, fails closed]
  evidence: [comment, guide]

- id: mods-that-disturb-guards-unload
  summary: >-
    A personal mod is unloaded if it would make an organization's guard skip a check, or get that plugin unloaded.
  remedy: Keep clear of the names and nouns that managed plugins use.
  severity: notice
  about: ["engine.create", "plugin.register"]
  topic-words: [organization]
  evidence: [changelog]

- id: check-ceiling-and-agent-are-pinned
  summary: >-
    A tool.check hook cannot change e.agentId or e.ceiling, and the engine overwrites any ceiling in the hook's
    verdict with the organization's.
  remedy: Hand e on unchanged, and allow for the extra field when you compare verdicts.
  severity: notice
  about: ["tool.check:e.agentId", "tool.check:e.ceiling", "tool.check:result.ceiling"]
  evidence: [comment, changelog]

- id: overlong-trees-lose-controls
  summary: >-
    Once a tree has used up its 100,000 characters, later Links, Clients, Buttons and Selects vanish, and Box keys and
    pressableLinks stop working.
  remedy: Put controls ahead of long text, or shorten the text.
  severity: notice
  about: ["Markdown.pressableLinks", "Client.props"]
  evidence: [comment, guide]

- id: oversize-prop-rewrites-are-undone
  summary: >-
    A ui.render rewrite of a prop is ignored if it nests deeper than 32 or has over 100,000 characters of keys and
    short strings. Long texts in it are cut.
  remedy: Keep rewritten props small and shallow.
  severity: notice
  about: ["ui.render", "ui.render:e[component=UserMessage].props.text"]
  evidence: [comment, guide]

- id: tool-descriptions-stop-at-2048
  summary: >-
    $.tool.register accepts a description of any length, but the model gets only 2,048 characters of it.
  remedy: Say the essentials at the start.
  severity: notice
  until: 2.1.296
  about: ["$.tool.register(#1).description"]
  evidence: [guide]

- id: debug-log-lines-are-cut
  summary: >-
    The debug log keeps only 10,000 characters of a $.ui.log line. Remote surfaces cut log, toast and status text at
    the same length.
  remedy: Split a large dump over several calls, or write it to a file.
  severity: notice
  about: ["$.ui.log", "$.ui.toast", "$.ui.status"]
  evidence: [comment, guide]

- id: dialog-labels-count-as-rows
  summary: >-
    Over the question dialog, long Button and Input labels and Svg alts use up the row allowance, at one extra row for
    every 40 columns.
  remedy: Keep labels short at that site.
  severity: notice
  about: ["ui.render:e[component=AskUserQuestion]"]
  evidence: [guide]

- id: attachments-come-from-mentions
  summary: >-
    A prompt.attachment row with a plugin as its origin can come from a prompt.mention hook, as well as from
    prompt.submit or tool.call.
  remedy: Allow for a third source when you sort these rows.
  severity: notice
  about: ["prompt.attachment:e.origin.kind"]
  evidence: [comment]

- id: mentions-raise-an-event
  summary: A file that a prompt names with @ raises prompt.mention, where a hook can refuse it.
  remedy: Guard such files with a prompt.mention hook.
  severity: notice
  about: ["prompt.mention"]
  stale-anywhere:
    - "mention* + file mention* not reach* ~ hook*|file mention* bypass* ~ hook*|mention* ~ file bypass* ~ hook*|mention* ~ not be hooked|mention* ~ invisible to ~ hook* + !prompt.mention|tool.call|settings hook*|pretooluse"
  evidence: [comment, types]

- id: gateway-users-get-mods
  summary: >-
    Mods run for someone who connects through a gateway token with no Anthropic account. They used to stay off there.
  remedy: Do not assume that the person is signed in to Anthropic.
  severity: notice
  topic-words: [gateway, ANTHROPIC_AUTH_TOKEN]
  evidence: [changelog]
