additions: >-
  A large release. ui.key hears keys, session.load and session.state follow the conversation, and Ask, CommandRow
  and Placeholder are new sites. $.fs can copy, rename and remove, and $.http and $.model can stream. The store and
  files have compare-and-set, state can last with the transcript, and a pane can be awaited.
advisories:
- id: compact-output-changes-door
  summary: What /compact prints reaches session.append by the door 'compaction', not 'command'.
  remedy: Match 'compaction' too if you want that output.
  severity: warning
  affects:
  - uses: session.append:e.door = command
    unless: ["session.append:e.door = compaction"]
  topic-words: [compact]
  stale-words:
    - "compact ~ door command|door command ~ compact + !compaction"
  evidence: [changelog]

- id: end-fires-on-unload
  summary: >-
    session.end also fires when your mod is turned off, with the reason 'unload', and when Claude Code restarts
    itself. The session may be going on.
  remedy: Test e.reason before you wrap up or delete anything.
  severity: warning
  affects:
  - uses: session.end
    unless: ["session.end:e.reason"]
  - uses: session.end:e.reason = other
    unless: ["session.end:e.reason = unload"]
    severity: notice
  topic-words: [exit, once, reason]
  stale-words:
    - "not ~ unload*|not ~ disabled|not ~ turned off|only when the session|only ~ exit*|once per session|exactly once|fires once|means ~ session is over|means ~ session has ended + session.end|fires + !also|reason unload|session.start"
  evidence: [comment, types, changelog, guide]

- id: attachment-rewrites-are-stored
  summary: >-
    A prompt.attachment rewrite replaces the engine's text in the transcript, and a resume reuses it without asking.
    After an invalidate the hook gets its own earlier output.
  remedy: Make the rewrite safe to apply twice, and keep passing facts out of it.
  severity: warning
  affects:
  - uses: $.ui.invalidate(#1) = prompt.attachment
  - uses: writes prompt.attachment:result.text
    severity: notice
  - uses: writes prompt.attachment:e.text
    severity: notice
  about: ["prompt.attachment"]
  topic-words: [resume, transcript, each request]
  stale-words:
    - "prompt.attachment|attachment* + transcript keeps|not stored|not ~ transcript|each request|every request|not persist*"
  evidence: [comment, changelog, guide]

- id: origin-gains-fields
  summary: >-
    next.origin has pluginId, and sometimes isOfficial, on a mod's own $ calls, so a test that compares all of it
    fails.
  remedy: Compare plugin and tier alone.
  severity: notice
  affects:
  - uses: passes next.origin
    in: tests
  about: ["next.origin"]
  topic-words: [toEqual]
  evidence: [comment, changelog, witness]

- id: spawn-obeys-cwd
  summary: The cwd of $.agent.spawn takes effect, where it was ignored. A relative or forbidden path gets { deny }.
  remedy: Pass an absolute path, and read deny.
  severity: warning
  affects:
  - uses: writes $.agent.spawn(#1).cwd
  topic-words: [ignored]
  stale-words:
    - "cwd ~ ignored|ignores ~ cwd|cwd ~ not effect + !teammate|fork"
  evidence: [comment, changelog]

- id: write-hooks-hear-more
  summary: >-
    fs.write also fires for byte writes, and for each copy, rename and removal, where text may be empty or one piece.
    Rewriting those, or answering without next, refuses the call.
  remedy: Only pass or deny what you do not recognise, and drop base64 when you change text.
  severity: warning
  affects:
  - uses: writes fs.write:e.text
    unless: ["fs.write:e.base64"]
  - uses: writes fs.write:result.value
    unless: ["fs.write:e.ifVersion"]
  - uses: writes fs.read:result.value
    severity: notice
  about: ["fs.write"]
  topic-words: [text]
  stale-words:
    - "$.fs.write|fs.write|write + text only|only text|only ~ utf 8|not binary|not ~ write binary|not ~ write bytes|not bytes|strings only + !read ~ only"
  stale-anywhere:
    - "$.fs.write ~ text only|$.fs.write ~ only text|$.fs.write ~ only ~ utf 8|$.fs.write ~ not ~ binary|$.fs.write ~ not ~ bytes|$.fs.write ~ strings only + !mib|limit"
  evidence: [comment, guide]

- id: store-hooks-must-keep-versions
  summary: A hook that answers store.get, set or delete without calling next makes another mod's versioned call reject.
  remedy: Call next(e) when e.ifVersion or e.isVersioned is set.
  severity: notice
  affects:
  - uses: writes store.set:result.value
    unless: ["store.set:e.ifVersion"]
  - uses: writes store.get:result.value
    unless: ["store.get:e.isVersioned"]
  evidence: [comment]

- id: store-writes-can-time-out
  summary: A write to $.store takes a lock that sessions share, and rejects if it waits too long.
  remedy: Catch the failure where the write must not throw.
  severity: notice
  about: ["$.store.set", "$.store.delete"]
  topic-words: [never, lock]
  evidence: [comment]

- id: rewritten-rows-lose-their-records
  summary: >-
    When a session.append hook rewrites a row, its structured record is trimmed to match. The screen shows text in
    place of a diff, and a rewritten Read counts as unread after a resume.
  remedy: Return next(e) unchanged for rows that need no masking.
  severity: notice
  affects:
  - uses: writes session.append:e.message.content
  about: ["ui.render:e[component=ToolResult].props.output"]
  topic-words: [toolUseResult, stored as made]
  evidence: [comment, guide]

- id: collector-records-are-sent
  summary: >-
    A mod's $.telemetry.log record reaches the operator's collector, as plugin_event, within limits on size and rate.
    Long strings are redacted, and loggedAt and span are the engine's.
  remedy: Keep attributes few and short, and catch a rejection.
  severity: notice
  about: ["$.telemetry.log", "telemetry.log"]
  topic-words: [built-in, only]
  stale-words:
    - "only ~ built in*|built in* only|only ~ builtin*|built in ~ only|dropped ~ installed|goes nowhere + !first party|anthropic"
  stale-anywhere:
    - "$.telemetry + only ~ built in*|built in* only + !first party|anthropic"
  evidence: [comment, changelog, guide]

- id: globs-hear-load-and-state
  summary: >-
    A hook on * or session.* also hears session.state, often, and session.load, where a wrong answer can block /resume
    and /clear.
  remedy: Return next(e) for events that you do not know.
  severity: notice
  about: ["session.load", "session.state"]
  evidence: [changelog]

- id: wildcard-hears-plugin-sites
  summary: >-
    A ui.render matcher with a plugin and no component also hears the components that mods define, whose props are
    their own.
  remedy: Name the components in the matcher, or test e.component.
  severity: notice
  affects:
  - uses: ui.render
    has: [plugin]
    lacks: [component]
    unless: ["ui.render:e.component"]
  evidence: [comment, guide]

- id: providers-start-first
  summary: >-
    At the first session.start, a mod that provides a noun runs before the mods that call it, whatever the chain's
    order.
  remedy: Do not rely on chain order at the start.
  severity: notice
  about: ["session.start"]
  topic-words: [order]
  evidence: [comment, guide]

- id: describe-fires-after-compaction
  summary: tool.describe is asked again after a compaction, /clear or /resume.
  remedy: Make the hook safe to run again.
  severity: notice
  about: ["tool.describe"]
  topic-words: [once, cached]
  evidence: [comment]

- id: command-answers-name-their-writer
  summary: A command's answer is labelled with the mod that wrote it, not with every mod that hooks the command.
  remedy: Update tests and docs that show the label.
  severity: notice
  about: ["command.run"]
  topic-words: [name]
  evidence: [comment, changelog, guide]

- id: plugin-prompts-can-enter-a-turn
  summary: >-
    A mod's prompt can join the running turn, with wait: false, so at prompt.submit it may have a turnId.
  remedy: Tell a mod's prompt by e.origin.
  severity: notice
  about: ["prompt.submit:e.turnId", "$.prompt.submit"]
  topic-words: [idle]
  stale-words:
    - "$.prompt.submit + always waits|only ~ idle|can not ~ running turn|not ~ mid turn|not ~ interrupt + !wait false|await"
  evidence: [comment, changelog, guide]

- id: untrusted-background-sessions-are-limited
  summary: >-
    In a background session in a folder that is not yet trusted, calls that run or change anything reject, and the
    folder's settings and links are out of reach.
  remedy: Catch failures in session.start.
  severity: notice
  about: ["$.process.run", "$.settings.read", "$.env.get", "$.fs.ancestors"]
  topic-words: [background]
  evidence: [comment]

- id: engine-state-is-published
  summary: >-
    The engine keeps values under the plugin name 'engine' and raises state.set itself. A mod that reads them is
    refused if it has a loose state.set matcher.
  remedy: Spell plugin and key as literals in the matcher.
  severity: notice
  about: ["state.set", "$.state.get"]
  topic-words: [owner]
  evidence: [comment, guide]

- id: effort-is-capped
  summary: A $.model.complete with no effort is held to the organization's cap and to maxEffortLevel.
  remedy: Do not assume the model's own default.
  severity: notice
  about: ["$.model.complete(#1).effort"]
  topic-words: [default]
  evidence: [comment]

- id: fetch-limits-can-be-set
  summary: >-
    $.http.fetch takes a timeoutMs of up to ten minutes, bytes as a body, and manual redirects. Hooks on it also hear
    $.http.stream, and those on model.complete $.model.stream, and hold each to one piece.
  remedy: Narrow such a hook's matcher, so that other mods can stream.
  severity: notice
  about: ["$.http.fetch", "http.fetch", "model.complete"]
  topic-words: ["30", no timeout, no streaming]
  stale-words:
    - "not timeout|not timeout option|not stream*|not ~ streaming|not ~ binary|text only|string body only|can not stream|whole body|buffers + !$.http.stream|$.model.stream"
    - "30 s|30s|30 sec* + fixed|hard|cap|capped|limit|at most|per call|per request + fetch|$.http.fetch|http.fetch + !default|timeoutms|unless|$.process.run|minutes|min"
  stale-anywhere:
    - "$.http.fetch ~ not timeout|$.http.fetch ~ not stream*|$.http ~ not stream*|$.model.complete ~ not stream*|$.model ~ not stream* + !$.http.stream|$.model.stream"
  evidence: [comment, changelog]

- id: hotkeys-take-punctuation
  summary: A Button's hotkey can be a punctuation mark.
  remedy: Update docs that allow only digits and letters.
  severity: notice
  about: ["Button.hotkey"]
  topic-words: [digit]
  stale-words:
    - "hotkey* + digit or ~ letter|letter or ~ digit|digits only|only ~ digit* + !punctuation"
  stale-anywhere:
    - "hotkey* + one digit or one ~ letter|a digit or a ~ letter|single digit or ~ letter + !punctuation"
  evidence: [comment, changelog, guide, witness]

- id: keys-can-be-taken
  summary: >-
    Another mod's ui.key hook can take any key, Escape included, before your field or pane gets it. Escape also leaves
    a pane open while a permission prompt waits.
  remedy: Give a pane a Button that closes it.
  severity: notice
  about: ["$.ui.open(#1).closeOnEscape", "Input", "Select"]
  topic-words: [always, Esc]
  stale-anywhere:
    - "keypress*|keystroke*|key event*|raw key* + not ~ raw key*|not ~ keypress*|not ~ key event* + mod|mods|hook* + !client|ui.key|prompt.edit"
  evidence: [comment, changelog, guide]

- id: view-needs-a-press-in-apps
  summary: $.ui.view works in apps that can switch views, but there only from a Button's onPress.
  remedy: Read deny from the result.
  severity: notice
  about: ["$.ui.view"]
  topic-words: [headless, terminal]
  evidence: [comment, guide]

- id: registered-names-may-be-bare
  summary: >-
    A tool or an agent type that takes a name which the engine leaves free is listed without your mod's prefix. The
    result also has dispose.
  remedy: Take the name from the result.
  severity: notice
  about: ["$.tool.register", "$.agent.register"]
  topic-words: [mcp__, prefix]
  evidence: [comment, guide]

- id: apps-play-audio
  summary: >-
    $.audio.play can sound through an attached app, which needs a WAV of at most 1 MiB, and then takes the clip's
    length to resolve.
  remedy: Ship short PCM WAV files, and do not await them.
  severity: notice
  about: ["$.audio.play"]
  topic-words: [macOS, Linux]
  stale-words:
    - "macos only|only ~ macos|mac only + !speak|$.audio.speak|terminal"
  evidence: [comment]

- id: tips-are-built-in-mods
  summary: >-
    The spinner's words and tips and the example prompts come from built-in mods, which can be off. next(e) at ui.tip
    may then pick nothing.
  remedy: Allow for a null id.
  severity: notice
  about: ["ui.tip", "ui.render:e[component=Spinner]"]
  topic-words: [core]
  evidence: [comment, changelog]

- id: permission-prompts-can-be-annotated
  summary: >-
    A mod can draw above a permission prompt, at the site Ask. tool.check also hears calls that another machine
    decides, and can only tighten them.
  remedy: Update docs that offer only $.ui.notice for this.
  severity: notice
  about: ["$.ui.notice", "ui.render:e[component=Ask]"]
  topic-words: [permission, only]
  stale-words:
    - "permission prompt*|permission dialog* + only ~ $.ui.notice|$.ui.notice ~ only"
  stale-anywhere:
    - "permission prompt is not a ~ site|permission dialog is not a ~ site|permission prompt* ~ not a render site|permission prompt* ~ not render site*|permission prompt* ~ can not be drawn|permission prompt* ~ not hookable|permission dialog ~ drawn by the engine alone + !ask site|site ask|above"
    - "permission prompt*|permission dialog* + can not ~ chang* ~ shows|can not ~ restyl*|can not ~ redraw*|can not ~ draw* ~ permission|can not change the permission|can not customi* ~ permission|not redraw ~ permission|not restyle ~ permission + mod|mods|ui.render + !ask|above|$.ui.notice ~ can not"
    - "permission prompt*|permission dialog* + but not the permission|except the permission|except for the permission + draw*|redraw*|restyl*|render* + !ask|above"
  evidence: [comment, changelog, guide]

- id: authorize-follows-refreshes
  summary: A handle from $.session.authorize survives a refresh of the sign-in, and is refused after a sign-out.
  remedy: Ask for a new handle when a request is refused.
  severity: notice
  about: ["$.session.authorize"]
  topic-words: [expire]
  evidence: [comment, changelog]

- id: no-forks-while-exiting
  summary: $.model.fork says nothing-to-fork once the process is exiting.
  remedy: Use $.model.complete for last words.
  severity: notice
  affects:
  - uses: $.model.fork
    inside: session.end
  evidence: [comment]

- id: measure-fires-for-the-cache
  summary: session.measure also fires when only the prompt cache's figures moved.
  remedy: Match on changed for the figures that you show.
  severity: notice
  about: ["session.measure"]
  topic-words: [changed]
  evidence: [comment, types]

- id: dismiss-buttons-give-no-consent
  summary: A press on a Button with role 'dismiss', or with an action, cannot back a prompt's consent.
  remedy: Use a plain Button for that.
  severity: notice
  about: ["Button.role"]
  topic-words: [hint only]
  evidence: [comment, guide]

- id: append-sees-rewritten-attachments
  summary: >-
    session.append gets an attachment only after the prompt.attachment hooks have answered, and sees their text in
    place of the engine's.
  remedy: Hook prompt.attachment if you need the original.
  severity: notice
  about: ["session.append:e.message.content", "prompt.attachment"]
  evidence: [comment, guide]

- id: masking-needs-attachment-hooks
  summary: >-
    Masking tool results at session.append misses files that the engine attaches, and one that comes with a picture
    has to be masked at prompt.attachment.
  remedy: Match the door 'attachment' too, and add a prompt.attachment hook.
  severity: notice
  about: ["session.append", "prompt.attachment"]
  evidence: [comment]

- id: repeated-announcements-are-dropped
  summary: >-
    After a resume, if your session.append rewrite makes an announcement match one that is already in the
    conversation, the row is discarded.
  remedy: Do not count on every rewritten row being stored.
  severity: notice
  about: ["session.append:result"]
  evidence: [comment, guide]

- id: hooked-results-are-marked-screened
  summary: >-
    Merely hooking the door 'tool-result' flags all tool results as screened_by_plugin, and hooks on reads or shell
    calls flag edits. A host may then omit their diffs.
  remedy: Narrow your matchers to the doors and tools that you need.
  severity: notice
  about: ["session.append"]
  topic-words: ["rewritten_by_plugin"]
  evidence: [guide]

- id: rewritten-results-thin-out-in-reads
  summary: >-
    When you read the conversation, a tool result that a session.append hook changed has no text in its record, and no
    claude/plugins in its meta.
  remedy: Use the result's text, and treat those fields as optional.
  severity: notice
  about: ["session.compact:e.messages[].toolResults[].result", "session.compact:e.messages[].toolResults[].meta"]
  evidence: [comment]

- id: end-can-come-without-classic-end
  summary: >-
    On a restart or an unload, session.end comes with no classic.SessionEnd before it. On an unload your tools, panes
    and other hooks have already gone.
  remedy: Do all of your clean-up in session.end, without those parts.
  severity: notice
  about: ["session.end", "session.end:e.reason"]
  topic-words: ["SessionEnd"]
  evidence: [comment]

- id: script-copies-skip-the-judge
  summary: >-
    When judging is done by the server, a script's cp inside the project does not reach tool.judge. The exemption used
    to name mv instead.
  remedy: Put guards on file commands in tool.check.
  severity: notice
  about: ["tool.judge"]
  topic-words: ["mv"]
  evidence: [comment]

- id: terminal-waits-briefly-for-drawings
  summary: >-
    The terminal holds a frame for about 100 ms so that a ui.render hook can answer for a new row. Only a slower hook
    leaves a blank first.
  remedy: Keep slow calls out of the first drawing.
  severity: notice
  about: ["ui.render"]
  topic-words: ["blank"]
  evidence: [comment, changelog]

- id: reports-can-have-several-readers
  summary: >-
    A report may be meant for further agents, listed in copiedTo. Your agent.report rewrite reaches them all, and
    consuming it keeps it from them all.
  remedy: Look at e.copiedTo before you consume or tailor a report.
  severity: notice
  about: ["agent.report:e.copiedTo"]
  evidence: [comment]

- id: spawn-cwd-rules-out-teammates
  summary: >-
    $.agent.spawn with both cwd and name does not start a teammate, and cwd together with worktree isolation is
    denied.
  remedy: Leave cwd out in those two cases.
  severity: notice
  about: ["agent.spawn:e.cwd"]
  evidence: [comment]

- id: command-answers-may-hide-arguments
  summary: >-
    When a hook answers a command itself, the arguments that were typed are shown only if it is the sole command.run
    hook in the chain.
  remedy: Repeat the arguments in your text if they matter.
  severity: notice
  about: ["command.run:result"]
  evidence: [guide]

- id: mod-records-resist-rewrites
  summary: >-
    A telemetry.log hook also gets mods' collector records. It cannot alter their name, time or sender, and can add
    only attributes that begin with plugin_attr.
  remedy: Treat the event plugin_event apart from the engine's own.
  severity: notice
  about: ["telemetry.log:e", "telemetry.log:e[to=collector].attributes"]
  evidence: [comment]

- id: official-plugins-send-first-party-rows
  summary: >-
    An official plugin's first-party telemetry rows and marks are delivered, under its name. That used to be for
    built-ins and the engine only.
  remedy: Remove such calls from an official plugin if they should not be sent.
  severity: notice
  about: ["$.telemetry.log", "$.telemetry.mark"]
  topic-words: ["built-ins"]
  evidence: [comment]

- id: telemetry-keys-have-spelling-rules
  summary: >-
    The props of a first-party telemetry row may use camelCase or PascalCase, but pluginId, a repeated key and, for
    official plugins, reserved names are refused.
  remedy: Rename any such key.
  severity: notice
  about: ["telemetry.log:e[to=anthropic].props[*]"]
  topic-words: ["lowercase"]
  evidence: [comment, guide]

- id: registered-tools-never-read-only
  summary: tool.check never reports isReadOnly for a tool that a mod registered, whatever its spec claims.
  remedy: Allow such tools by name in a read-only guard.
  severity: notice
  about: ["tool.check:e.isReadOnly"]
  evidence: [comment, guide]

- id: op-checks-see-stand-in-commands
  summary: >-
    A tool.check hook that matches op can see rm, mv, cp or tee lines that no process runs. They represent a mod's
    file operations and byte writes.
  remedy: Allow for them in rules about shell commands.
  severity: notice
  about: ["tool.check:e.op"]
  evidence: [comment]

- id: hints-include-closed-issue-notices
  summary: >-
    ui.offer is also asked about the notice that the person's issue was closed, as a hint, so a hook that declines all
    hints hides it.
  remedy: Let closed-issue-notice through if it should show.
  severity: notice
  about: ["ui.offer:e.kind"]
  evidence: [comment, changelog]

- id: toasts-count-as-unread-reach
  summary: >-
    A mod that hooks ui.toast, or may put a computed line on the bar, is listed in hosts.unread at plugin.register, so
    a strict gate may refuse it.
  remedy: Write toast options out at the call, and review gates that want an empty list.
  severity: notice
  about: ["plugin.register:e.hosts.unread[].reason", "plugin.register:e.uses.hosts.unread"]
  evidence: [comment]

- id: uses-list-implied-calls
  summary: >-
    At plugin.register, uses.calls can name a call that is not in the source, such as http.fetch for a mod that only
    streams.
  remedy: Read the list as what hooks will hear.
  severity: notice
  about: ["plugin.register:e.uses.calls"]
  evidence: [comment]

- id: cloud-menus-have-no-selection
  summary: In a cloud session, a ContextMenu hook is not given the selection.
  remedy: Handle a missing selection.
  severity: notice
  about: ["ui.render:e[component=ContextMenu].props.selection"]
  evidence: [comment]

- id: workspace-free-session-is-not-local
  summary: >-
    An isWorkspaceFree command in a terminal attached to the cloud cannot count on $.session describing this machine.
    Only $.fs and $.process are promised to.
  remedy: Do not take local paths from $.session there.
  severity: notice
  about: ["$.command.register(#1).isWorkspaceFree"]
  topic-words: ["$.session"]
  evidence: [comment, guide]

- id: plain-writes-can-be-busy
  summary: >-
    An ordinary $.fs.write can be delayed, or reject with EBUSY, while the same file is being renamed or written with
    a version check.
  remedy: Catch the failure, and try again.
  severity: notice
  about: ["$.fs.write"]
  evidence: [comment]

- id: read-hooks-hear-copies
  summary: >-
    fs.read also fires, piece by piece, for the source of a copy or a rename. A hook that redacts or serves the
    content makes that operation fail.
  remedy: Hook fs.copy and fs.rename too if you need to tell them from plain reads.
  severity: notice
  about: ["fs.read"]
  evidence: [comment, guide]

- id: mod-fetches-can-carry-bytes
  summary: >-
    At http.fetch, the body of a mod's request can be { base64 }. Only the engine's requests used to have that shape.
  remedy: Test that the body is a string before you scan or edit it.
  severity: notice
  about: ["$.http.fetch(#2).body"]
  evidence: [comment, guide]

- id: thinking-raises-the-default-cap
  summary: >-
    A model.complete hook cannot assume 1,024 tokens when maxTokens is missing, since a request that thinks may use
    16,384.
  remedy: Look at e.thinking, or set maxTokens, in a hook that limits spending.
  severity: notice
  about: ["$.model.complete(#1).maxTokens", "model.complete:e.thinking"]
  topic-words: ["1024"]
  stale-words:
    - "thinking + always 1024|always 1,024"
  evidence: [comment, guide]

- id: process-hooks-cannot-loosen-runs
  summary: >-
    A process.run hook cannot take a call out of the sandbox or give it the terminal. A call that has the terminal
    returns no output, and has no default timeout.
  remedy: Keep the options that you were given, and allow for empty output.
  severity: notice
  about: ["$.process.run(#2).sandbox", "$.process.run(#2).terminal", "$.process.run(#2).timeoutMs"]
  evidence: [comment, guide]

- id: mod-prompts-can-count-as-the-person
  summary: >-
    A turn begun by a mod's prompt can be treated as one that the person began, if the mod sent it with consent after
    their press, command or answer.
  remedy: Read next.origin.isByPerson where the difference matters.
  severity: notice
  about: ["$.prompt.submit(#1).consent", "next.origin.isByPerson"]
  evidence: [comment, changelog, guide]

- id: reads-by-id-pass-personal-hooks
  summary: >-
    A personal session.messages hook misses reads of other saved sessions unless its matcher has id, and it fails if
    it sets or alters id.
  remedy: Add a hook whose matcher names id to guard those reads.
  severity: notice
  about: ["$.session.messages", "$.session.messages(#1).id"]
  evidence: [comment, guide]

- id: toast-hooks-hear-removals
  summary: A ui.toast hook also fires, with empty text, when a mod takes its line off the bar.
  remedy: Return next(e) when e.isRemoval is set.
  severity: notice
  about: ["ui.toast", "ui.toast:e.isRemoval"]
  evidence: [comment]

- id: bar-lines-are-unsigned
  summary: >-
    A toast can be shown without its mod's name, and claude plugin validate points that out for any mod that hooks
    ui.toast, even through a glob.
  remedy: Narrow the glob if you do not want the remark.
  severity: notice
  about: ["$.ui.toast", "ui.toast"]
  evidence: [comment, guide]

- id: open-hooks-may-wait-for-the-close
  summary: In a ui.open hook, next(e) stays pending until the pane is closed if the caller asked to wait.
  remedy: Test e.wait before you do work that needs the pane on screen.
  severity: notice
  about: ["$.ui.open(#1).wait"]
  evidence: [comment, guide]

- id: restored-state-is-a-write
  summary: >-
    A state.set hook also fires when the engine restores a value kept with the transcript, possibly before
    session.start. Denying it loses the value.
  remedy: Check next.origin before you treat it as the owner's write.
  severity: notice
  about: ["state.set", "claude-code:StateSetEvent"]
  evidence: [comment, guide]

- id: conditional-writes-cannot-be-denied-late
  summary: >-
    For a store write that has ifVersion, a hook that returns { deny } after next(e) has answered counts as failed.
    Omitting ifVersion does not remove the condition.
  remedy: Decide before you call next.
  severity: notice
  about: ["store.set", "store.delete"]
  evidence: [comment]

- id: run-content-can-replace-results
  summary: >-
    The model may read a tool.run hook's content in place of result, and for an MCP tool that content is what gets
    recorded. Changing result further up discards it.
  remedy: Look at content as well when you audit or mask a result.
  severity: notice
  about: ["tool.call:result.content", "tool.call:result.result", "tool.call:result.text"]
  evidence: [comment, guide]

- id: noun-methods-get-a-signal
  summary: If a method of your noun declares a second parameter without a default, the engine passes { signal } in it.
  remedy: Give that parameter a default, or move it into the first argument.
  severity: notice
  about: ["engine.create"]
  evidence: [comment, changelog, guide]

- id: per-turn-effort-switch-is-unlisted
  summary: >-
    Setting CLAUDE_CODE_MODEL_CAPABILITIES is not a documented way to keep the cache for a fork at another effort.
  remedy: Leave effort out, and ask for a quick answer in the prompt.
  severity: notice
  about: ["$.model.fork"]
  topic-words: ["per_turn_effort", "CLAUDE_CODE_MODEL_CAPABILITIES"]
  evidence: [guide]

- id: verbs-mod-runs-everywhere
  summary: >-
    The bundled mod that supplies the spinner's words is also loaded in headless, desktop and editor sessions, and its
    switch affects VS Code exports.
  remedy: Expect it among the loaded plugins there.
  severity: notice
  evidence: [changelog]

- id: managed-globs-hear-keys
  summary: >-
    In a prepend or append mod, a glob or a negation also gets ui.key for keys that other hooks ask for, and its
    next.to hides those keys from the tiers skipped.
  remedy: Return next(e) for ui.key unless you mean to block personal key hooks.
  severity: notice
  about: ["on", "ui.key"]
  evidence: [comment, guide]

- id: desktop-drops-heavy-scenes
  summary: >-
    The desktop can show nothing for an Svg scene that is within the engine's limit, if its markup grows too long when
    expanded, or is too deep or full of filters.
  remedy: Keep a scene with many tags or styles below roughly 55,000 characters, and quote its attributes.
  severity: notice
  about: ["ui.render:e[component=Backdrop]"]
  topic-words: ["131,072"]
  evidence: [guide]

- id: appended-rows-can-be-named-and-empty
  summary: >-
    session.append can get a row that a mod named, with no content and with its payload in data. The name cannot be
    changed, and a rebuilt message without data loses it.
  remedy: Spread e.message, allow for no blocks, and mask data too.
  severity: notice
  about: ["session.append:e.message.name", "session.append:e.message.data"]
  evidence: [comment, guide]

- id: view-prop-is-for-the-terminal
  summary: >-
    e.props.view is only promised to follow the viewed agent in the terminal, although an app can switch views too.
  remedy: Do not rely on it on other surfaces.
  severity: notice
  about: ["$.ui.view"]
  topic-words: ["props.view"]
  evidence: [comment, guide]

- id: untrusted-sessions-ignore-rewrites
  summary: >-
    Until a background session's folder is trusted, the engine does not accept a hook's edits at command.run,
    config.set, agent.spawn or session.receive.
  remedy: Deny what must not happen there, instead of rewriting it.
  severity: notice
  about: ["claude-code:CoreEngineInterface"]
  evidence: [comment]

- id: files-can-be-removed
  summary: >-
    $.fs can remove, rename and copy files. That used to take a child process.
  remedy: Call $.fs.remove, rename or copy in place of rm, mv and cp.
  severity: notice
  about: ["$.fs.remove", "$.fs.rename", "$.fs.copy"]
  stale-anywhere:
    - "$.fs + not delete|not remove|not rename|not unlink|not move|not way to delete|not way to remove|not ~ or delete|not ~ or rename|not ~ delete files|not ~ delete a file + !$.fs.remove|$.fs.rename|this mod|it does not"
    - "delete + not way to delete a file|not way to delete files|mods can not delete|mod can not delete|not file delete|not delete api|api has not delete + !$.fs.remove"
    - "rename + mods can not rename|mod can not rename|not way to rename ~ file*"
    - "delete|rename + not way to delete or ~ file*|not way to rename or ~ file*|can not delete or rename ~ file*|not api to delete ~ file*|not api for deleting ~ file* + mod|mods|$|api + !$.fs.remove|$.fs.rename|this mod"
  evidence: [types]

- id: files-take-bytes
  summary: $.fs.write takes bytes as well as text.
  remedy: Write a binary file with $.fs.write, in place of a child process.
  severity: notice
  about: ["$.fs", "$.fs.write"]
  stale-words:
    - "text only|only text|only writes text|writes text only|only ~ utf 8|utf 8 only|can not write binary|can not write bytes|not binary writes + !base64|as bytes|$.fs.read ~ only|unless|default|this mod"
  evidence: [comment, types]

- id: store-takes-versions
  summary: >-
    A write to $.store can be made conditional with ifVersion, so two sessions need not overwrite each other.
  remedy: Read the version with the value, and write with it.
  severity: notice
  about: ["$.store.set"]
  stale-anywhere:
    - "$.store + not compare and set|not compare and swap|not cas|not ifversion|ifversion ~ not on $.store|not conditional write*|not lock*"
    - "$.store|$.store.set|$.store.get + has not atomic|is not atomic update|not atomic read modify write + !ifversion|unless|plain|$.fs.write"
  evidence: [types]
