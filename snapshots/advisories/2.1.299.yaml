additions: >-
  Text gains size, weight, mono and tabular, and Box takes named spacing. skill.prompt carries the skill's front
  matter and source. Managed mods get $.prompt.media and $.session.identity. $ may be handed to a function from
  another file.
advisories:
- id: subagents-start-turns
  summary: turn.start now also fires when a subagent or a teammate begins a turn.
  remedy: Return next(e) early when e.agentId is set.
  severity: warning
  affects:
  - uses: turn.start
    unless: ["turn.start:e.agentId"]
  topic-words: [subagent, main loop, main turn]
  stale-words:
    - "subagent*|sub agent*|teammate* + fires not turn.start|raises not turn.start|emits not turn.start|gets not turn.start|get not turn.start|has not turn.start|have not turn.start|is not turn.start|fire not turn.start|raise not turn.start|not ~ raise* ~ turn.start|not ~ fire* ~ turn.start|not ~ trigger* ~ turn.start|not ~ emit* ~ turn.start|not ~ get* turn.start|not ~ for ~ subagent*|not ~ in ~ subagent*|not ~ raise it|not ~ fire it|not ~ trigger it|not subagent*|subagent* do not|skip* turn.start + !also|too|as well|agentid is set|ignore*"
    - "main loop only|main thread only|main turn only|main turns only|main agent only|main conversation only|only ~ main loop*|only ~ main thread*|only ~ main turn*|only ~ main agent*|only ~ main conversation*|only ~ top level + !agentid|abort|$.turn.abort"
  evidence: [comment, changelog]

- id: abort-takes-the-main-turn
  summary: $.turn.abort stops only the main loop, so an id kept from a subagent's turn.start is of no use to it.
  remedy: Keep e.turnId only when e.agentId is undefined.
  severity: notice
  affects:
  - uses: $.turn.abort
    with: [turn.start]
    unless: ["turn.start:e.agentId"]
  topic-words: [turn.start]
  evidence: [comment]

- id: resumes-raise-spawn
  summary: >-
    agent.spawn also fires when a finished subagent or teammate is resumed, and ignores a rewrite then. A counter
    counts the agent again, and a deny keeps it from waking.
  remedy: Return next(e) early when e.resume is set, if the hook is for new agents only.
  severity: notice
  affects:
  - uses: agent.spawn
    unless: ["agent.spawn:e.resume"]
  topic-words: [once, new subagent, resume]
  stale-words:
    - "resum* + not ~ fire*|not ~ raise*|not ~ agent.spawn"
  evidence: [comment, changelog]

- id: queue-records-are-appended
  summary: >-
    session.append also fires for the message queue's records, by the door 'queue'. A hook on every door sees a queued
    prompt twice.
  remedy: Match the doors that you want, or pass on when e.door is 'queue'.
  severity: warning
  affects:
  - uses: session.append
    unless: ["session.append:e.door"]
  topic-words: [door, queue]
  stale-words:
    - "session.append + sees each prompt once|sees a prompt once|once for each prompt|once per prompt"
  evidence: [comment, changelog, guide]

- id: commands-ignore-prompt-rewrites
  summary: >-
    A prompt.submit rewrite of the text is dropped for a slash command, and for a hidden prompt that starts a turn. A
    mask there does not cover them.
  remedy: Test e.command and e.isMeta. Mask a command's arguments at command.run, and a skill's text at skill.prompt.
  severity: notice
  affects:
  - uses: writes prompt.submit:e.text
    unless: ["prompt.submit:e.command"]
  topic-words: [slash, rewrite]
  evidence: [comment, guide]

- id: engine-can-drop-prompts
  summary: >-
    $.prompt.submit can come back with a drop, and $.command.run can reject, after a Stop or once --max-turns or a
    budget is reached. A mod cannot keep a headless run going.
  remedy: Check the result's drop before you wait for the turn.
  severity: notice
  affects:
  - uses: $.prompt.submit
    with: [turn.complete]
    unless: ["$.prompt.submit().drop"]
  about: ["prompt.submit:result.drop", "$.command.run"]
  topic-words: [always, loop]
  evidence: [comment, changelog, guide]

- id: panes-unplaced-without-a-surface
  summary: >-
    $.ui.open answers isPlaced: false where nothing draws, as in claude -p. It used to say true there, and false only
    for a narrow terminal.
  remedy: >-
    Show the reason, and keep the pane: it is placed when a surface attaches.
  severity: notice
  affects:
  - uses: $.ui.open().isPlaced
    unless: ["$.ui.open().reason"]
  about: ["$.ui.open", "$.ui.panes()[].isPlaced"]
  topic-words: ["-p", headless, narrow]
  stale-words:
    - "p run*|claude p|headless + places every|count* as placed|isplaced true|always placed + !false"
  stale-anywhere:
    - "places every pane + p|headless"
    - "panes count as placed"
  evidence: [comment, changelog]

- id: denies-start-with-no-surface
  summary: With nothing attached, the deny from $.ui.blit, focus and scroll begins with 'no-surface'.
  remedy: Do not match the rest of its wording.
  severity: notice
  about: ["$.ui.blit().deny", "ui.focus:result.deny", "ui.scroll:result.deny"]
  evidence: [comment]

- id: plan-mode-ignores-allow
  summary: In plan mode, an allow from tool.check or PreToolUse does not run a call that may write.
  remedy: Leave plan mode first, or allow only reads there.
  severity: notice
  about: ["tool.check:result.decision", "classic.PreToolUse"]
  topic-words: [plan mode, always]
  evidence: [comment, changelog]

- id: trees-carry-part
  summary: >-
    The root Box or Text of each mod's tree gains part: { plugin }, so a test that compares a whole tree fails.
  remedy: Add part to the expected tree, or assert with find.
  severity: notice
  affects:
  - uses: passes claude-code/testing:Engine.ui.mount().drawn()
    in: tests
    with: ["claude-code/testing:expect().toEqual"]
  - uses: passes claude-code/testing:Engine.ui.render()
    in: tests
    with: ["claude-code/testing:expect().toEqual"]
  topic-words: [toEqual]
  evidence: [comment, changelog, witness]

- id: kit-times-out-served-methods
  summary: >-
    claude plugin test fails a call to a mod's own $ method that takes over ten seconds, and keeps a hook's budget
    running as a session does.
  remedy: Let the method answer first, and do the slow work after.
  severity: notice
  about: ["engine.create"]
  topic-words: [timeout]
  evidence: [changelog]

- id: invalidated-text-is-sent
  summary: >-
    A changed tool.describe or prompt.section answer reaches the model on the turn after $.ui.invalidate, at the cost
    of the prompt cache. It used to be lost.
  remedy: Invalidate only when the text has to change.
  severity: notice
  until: 2.1.321
  affects:
  - uses: $.ui.invalidate(#1) = tool.describe|prompt.section
  topic-words: [cache]
  evidence: [comment, changelog]

- id: context-blocks-are-sent-once
  summary: >-
    A block that prompt.context adds is sent once for a conversation. A later answer does not update or remove it,
    even after an invalidate.
  remedy: Put text that changes in instructionFiles, or in a prompt.submit hook's context.
  severity: notice
  affects:
  - uses: $.ui.invalidate(#1) = prompt.context
    with: ["writes prompt.context:result.blocks"]
  about: ["prompt.context:result.blocks"]
  topic-words: [invalidate, every turn, refresh]
  stale-words:
    - "prompt.context ~ every turn|prompt.context ~ each turn|prompt.context ~ per turn + !not"
  evidence: [comment]

- id: unpassable-values-refuse-the-action
  summary: >-
    When a guard cannot be handed an event, or cannot hand its answer back, the action is refused, where it used to go
    ahead. Nesting stops at 28,000 levels.
  remedy: Answer with plain, shallow data.
  severity: notice
  about: ["tool.call", "tool.check"]
  topic-words: [fail open, fails open, skipped]
  evidence: [changelog]

- id: proto-keys-are-data
  summary: >-
    A key named __proto__ reaches hooks as ordinary data, and assigning to obj.__proto__ in a mod makes such a key and
    sets no prototype.
  remedy: Use Object.create or Object.setPrototypeOf.
  severity: notice
  topic-words: ["__proto__"]
  evidence: [comment, changelog, witness]

- id: timers-read-the-session-folder
  summary: In a timer that outlives its hook, $.session.cwd gives the session's folder, not the subagent's.
  remedy: Read it inside the hook, and keep the value.
  severity: notice
  about: ["$.session.cwd"]
  topic-words: [timer]
  evidence: [comment]

- id: env-spares-managed-hooks
  summary: >-
    A personal mod's $.env.set does not reach the command hooks of managed settings, and managed rules and tool names
    hold more firmly against such mods.
  remedy: Do not configure managed hooks through the environment.
  severity: notice
  about: ["$.env.set"]
  topic-words: [hooks]
  evidence: [changelog]

- id: surfaces-are-open-ended
  summary: >-
    e.surface may name a surface that the types do not list, and Spinner is also raised for VS Code. Under a host that
    attaches nothing, $.session.surfaces is empty.
  remedy: Give tests on e.surface a default that draws with the common elements.
  severity: notice
  about: ["ui.render:e.surface", "ui.render:e[component=Spinner]", "$.session.surfaces"]
  topic-words: [only, desktop]
  stale-words:
    - "spinner + terminal and desktop only|terminal desktop|terminal only|not vscode|not vs code + !desktop mobile|desktop vscode|desktop and vscode|desktop vs code|desktop and vs code|and vscode|and vs code"
  evidence: [comment]

- id: plan-detail-may-be-absent
  summary: The plan mode attachments have no e.detail in a session that keeps no plan file.
  remedy: Read it with ?.
  severity: notice
  about: ["prompt.attachment:e.detail"]
  topic-words: [always]
  evidence: [comment]

- id: unchanged-saves-do-not-reload
  summary: >-
    Saving a mod's file without changing it does not reload the mod. A mod that is turned off remotely unloads between
    turns.
  remedy: Use /reload-plugins to force a reload.
  severity: notice
  topic-words: [touch]
  evidence: [changelog, guide]

- id: bold-yields-to-weight
  summary: >-
    Text's bold is read as weight 'semibold', and loses to an explicit weight. dimColor is also fainter on 16-colour
    terminals.
  remedy: Use weight alone.
  severity: notice
  about: ["Text.bold", "Text.dimColor"]
  recipes:
  - member: Text.bold
    becomes: weight
    values: {"true": "'semibold'"}
  evidence: [comment, changelog]

- id: empty-replies-ignore-body-limit
  summary: $.http.fetch accepts a 204, 205 or 304 whose content-length is over 4 MiB.
  remedy: Drop any workaround.
  severity: notice
  about: ["$.http.fetch"]
  topic-words: ["304"]
  evidence: [changelog]

- id: managed-only-still-connects-servers
  summary: >-
    Under allowManagedHooksOnly a personal mod's hooks do not load, but its MCP server still connects, unguarded.
  remedy: Have the organization manage the plugin if the guard matters.
  severity: notice
  about: ["$.mcp.connect"]
  topic-words: [allowManagedHooksOnly]
  evidence: [comment]

- id: unplaceable-rewrites-drop-the-prompt
  summary: >-
    A prompt.submit rewrite that the engine cannot store, as after it hid a credential itself, blocks the prompt, and
    next gives a drop. The original is not sent in its place.
  remedy: Look for drop in what next gives after a rewrite.
  severity: notice
  about: ["prompt.submit", "prompt.submit:result.drop"]
  topic-words: [as typed]
  evidence: [changelog, guide]

- id: lent-covers-background-work
  summary: >-
    While your call to another mod's noun is open, events from that mod's timers and queues also count as re-entry. They
    go to your .catch with the cause 'lent'.
  remedy: Repeat the guard's check in .catch, whatever the cause.
  severity: notice
  about: ["next.error.cause"]
  topic-words: [lent]
  evidence: [comment, guide]

- id: repeated-noun-calls-are-held
  summary: >-
    If a hook with no .catch keeps re-entering through the same call to another mod's noun, its third call is held until
    the second is answered. If that never happens, the hook is skipped.
  remedy: Add a .catch that answers re-entry, and do not recurse through a noun.
  severity: notice
  about: ["next.error.cause"]
  topic-words: [re-entry]
  evidence: [comment, changelog, guide]

- id: skill-prompt-fields-are-pinned
  summary: >-
    A skill.prompt hook can change only text and frontmatter, so it cannot pass down another skill's name. e always has
    frontmatter and source, which fails a test that compares all of it.
  remedy: Spread e when you pass it on, and compare single fields in tests.
  severity: notice
  about: ["skill.prompt:e"]
  evidence: [comment, types]

- id: button-rows-get-a-default-gap
  summary: >-
    Outside the terminal, Buttons set side by side in a Box that names no gap are spaced slightly apart, so such a row
    is wider there than you wrote it.
  remedy: State the gap that you want on the row, and remove spacers that you added by hand.
  severity: notice
  about: ["Box.gap"]
  evidence: [comment]

- id: dollar-crosses-imports
  summary: >-
    $ can be handed to a function that is imported from another file of the mod. The loader used to refuse that.
  remedy: Move shared helpers into a file of their own.
  severity: notice
  stale-anywhere:
    - "same file + $ ~ only|only ~ $|$ ~ must + function|functions|helper* + pass*|hand* + !literal|state"
    - "imported + can not ~ $ ~ imported|$ ~ can not ~ imported|not pass $ ~ imported"
    - "across + $ ~ not ~ across ~ import*|$ ~ not ~ across ~ file*|not pass $ across"
    - "helper + not pass $ to a helper|not pass $ to helper*|$ can not be passed to"
    - "same file|same module + helper* that take $|function* that take* $|helper* taking $|function* taking $|$ ~ only be passed|$ ~ only be handed + must|only|have to + !literal|state|import*"
    - "pass $|passed|handed + $ can not be passed|$ can not be handed|not pass $ + another file|another module + !client|dynamic|package"
  evidence: [probe]
