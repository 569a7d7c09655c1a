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
  stale-words: [compact]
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
  stale-words: [exit, once, reason]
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
  stale-words: [resume, transcript, each request]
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
  stale-words: [toEqual]
  evidence: [comment, changelog, witness]

- id: spawn-obeys-cwd
  summary: The cwd of $.agent.spawn takes effect, where it was ignored. A relative or forbidden path gets { deny }.
  remedy: Pass an absolute path, and read deny.
  severity: warning
  affects:
  - uses: writes $.agent.spawn(#1).cwd
  stale-words: [ignored]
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
  stale-words: [text]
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
  stale-words: [never, lock]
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
  stale-words: [toolUseResult, stored as made]
  evidence: [comment, guide]

- id: collector-records-are-sent
  summary: >-
    A mod's $.telemetry.log record reaches the operator's collector, as plugin_event, within limits on size and rate.
    Long strings are redacted, and loggedAt and span are the engine's.
  remedy: Keep attributes few and short, and catch a rejection.
  severity: notice
  about: ["$.telemetry.log", "telemetry.log"]
  stale-words: [built-in, only]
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
  stale-words: [order]
  evidence: [comment, guide]

- id: describe-fires-after-compaction
  summary: tool.describe is asked again after a compaction, /clear or /resume.
  remedy: Make the hook safe to run again.
  severity: notice
  about: ["tool.describe"]
  stale-words: [once, cached]
  evidence: [comment]

- id: command-answers-name-their-writer
  summary: A command's answer is labelled with the mod that wrote it, not with every mod that hooks the command.
  remedy: Update tests and docs that show the label.
  severity: notice
  about: ["command.run"]
  stale-words: [name]
  evidence: [comment, changelog, guide]

- id: plugin-prompts-can-enter-a-turn
  summary: >-
    A mod's prompt can join the running turn, with wait: false, so at prompt.submit it may have a turnId.
  remedy: Tell a mod's prompt by e.origin.
  severity: notice
  about: ["prompt.submit:e.turnId", "$.prompt.submit"]
  stale-words: [idle]
  evidence: [comment, changelog, guide]

- id: untrusted-background-sessions-are-limited
  summary: >-
    In a background session in a folder that is not yet trusted, calls that run or change anything reject, and the
    folder's settings and links are out of reach.
  remedy: Catch failures in session.start.
  severity: notice
  about: ["$.process.run", "$.settings.read", "$.env.get", "$.fs.ancestors"]
  stale-words: [background]
  evidence: [comment]

- id: engine-state-is-published
  summary: >-
    The engine keeps values under the plugin name 'engine' and raises state.set itself. A mod that reads them is
    refused if it has a loose state.set matcher.
  remedy: Spell plugin and key as literals in the matcher.
  severity: notice
  about: ["state.set", "$.state.get"]
  stale-words: [owner]
  evidence: [comment, guide]

- id: effort-is-capped
  summary: A $.model.complete with no effort is held to the organization's cap and to maxEffortLevel.
  remedy: Do not assume the model's own default.
  severity: notice
  about: ["$.model.complete(#1).effort"]
  stale-words: [default]
  evidence: [comment]

- id: fetch-limits-can-be-set
  summary: >-
    $.http.fetch takes a timeoutMs of up to ten minutes, bytes as a body, and manual redirects. Hooks on it also hear
    $.http.stream, and those on model.complete $.model.stream, and hold each to one piece.
  remedy: Narrow such a hook's matcher, so that other mods can stream.
  severity: notice
  about: ["$.http.fetch", "http.fetch", "model.complete"]
  stale-words: ["30", no timeout, no streaming]
  evidence: [comment, changelog]

- id: hotkeys-take-punctuation
  summary: A Button's hotkey can be a punctuation mark.
  remedy: Update docs that allow only digits and letters.
  severity: notice
  about: ["Button.hotkey"]
  stale-words: [digit]
  evidence: [comment, changelog, guide, witness]

- id: keys-can-be-taken
  summary: >-
    Another mod's ui.key hook can take any key, Escape included, before your field or pane gets it. Escape also leaves
    a pane open while a permission prompt waits.
  remedy: Give a pane a Button that closes it.
  severity: notice
  about: ["$.ui.open(#1).closeOnEscape", "Input", "Select"]
  stale-words: [always, Esc]
  evidence: [comment, changelog, guide]

- id: view-needs-a-press-in-apps
  summary: $.ui.view works in apps that can switch views, but there only from a Button's onPress.
  remedy: Read deny from the result.
  severity: notice
  about: ["$.ui.view"]
  stale-words: [headless, terminal]
  evidence: [comment, guide]

- id: registered-names-may-be-bare
  summary: >-
    A tool or an agent type that takes a name which the engine leaves free is listed without your mod's prefix. The
    result also has dispose.
  remedy: Take the name from the result.
  severity: notice
  about: ["$.tool.register", "$.agent.register"]
  stale-words: [mcp__, prefix]
  evidence: [comment, guide]

- id: apps-play-audio
  summary: >-
    $.audio.play can sound through an attached app, which needs a WAV of at most 1 MiB, and then takes the clip's
    length to resolve.
  remedy: Ship short PCM WAV files, and do not await them.
  severity: notice
  about: ["$.audio.play"]
  stale-words: [macOS, Linux]
  evidence: [comment]

- id: tips-are-built-in-mods
  summary: >-
    The spinner's words and tips and the example prompts come from built-in mods, which can be off. next(e) at ui.tip
    may then pick nothing.
  remedy: Allow for a null id.
  severity: notice
  about: ["ui.tip", "ui.render:e[component=Spinner]"]
  stale-words: [core]
  evidence: [comment, changelog]

- id: permission-prompts-can-be-annotated
  summary: >-
    A mod can draw above a permission prompt, at the site Ask. tool.check also hears calls that another machine
    decides, and can only tighten them.
  remedy: Update docs that offer only $.ui.notice for this.
  severity: notice
  about: ["$.ui.notice", "ui.render:e[component=Ask]"]
  stale-words: [permission, only]
  evidence: [comment, changelog, guide]

- id: authorize-follows-refreshes
  summary: A handle from $.session.authorize survives a refresh of the sign-in, and is refused after a sign-out.
  remedy: Ask for a new handle when a request is refused.
  severity: notice
  about: ["$.session.authorize"]
  stale-words: [expire]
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
  stale-words: [changed]
  evidence: [comment, types]

- id: dismiss-buttons-give-no-consent
  summary: A press on a Button with role 'dismiss', or with an action, cannot back a prompt's consent.
  remedy: Use a plain Button for that.
  severity: notice
  about: ["Button.role"]
  stale-words: [hint only]
  evidence: [comment, guide]
