additions: >-
  Client draws with a module of its own, and elements take hover styles. Hooks can have a .catch. $.env,
  $.settings.read, $.session.usage and the events session.compact and session.receive are new.
advisories:
- id: file-methods-renamed
  summary: >-
    The methods and events readFile, writeFile and listDir are now read, write and list. A hook that calls an old name
    throws and is skipped, so a guard is silently off.
  remedy: Use the new names.
  severity: notice
  about: ["$.fs.read", "$.fs.write", "$.fs.list"]
  topic-words: [readFile, writeFile, listDir]
  evidence: [types, report]

- id: elements-come-from-resolve
  summary: >-
    Elements are not globals, and div, span and b are gone. $.ui.resolve gives the table at once, since the ui.resolve
    event runs at load and never sees props.
  remedy: Take Box and Text from $.ui.resolve(e) in each hook.
  severity: notice
  about: ["$.ui.resolve", "ui.resolve"]
  topic-words: [await, global]
  stale-words:
    - "elements are global*|global elements + !not"
  stale-anywhere:
    - "global|globals + box ~ text + provide*|are global* + !not|resolve|$.ui.resolve|import*"
  evidence: [comment, types, guide]

- id: own-hooks-hear-own-calls
  summary: >-
    A mod's $ call skips only the hook that made it. The mod's other hooks hear it, where all of them were skipped.
  remedy: Test next.origin.plugin in a hook that should ignore your own calls.
  severity: notice
  about: ["next.origin"]
  topic-words: [own hooks]
  stale-words:
    - "own hooks ~ skip*|skip* ~ all ~ own hooks"
  evidence: [comment]

- id: origin-became-an-object
  summary: next.origin is { plugin, tier }, so it never equals a name.
  remedy: Compare next.origin.plugin.
  severity: notice
  about: ["next.origin"]
  topic-words: [string]
  evidence: [comment, types]

- id: reserved-tool-keys-are-refused
  summary: A tool.call hook fails if it changes tool, tool_use_id or agentId. Such a change used to be ignored.
  remedy: Deny the call, and make another with $.tool.call.
  severity: notice
  about: ["tool.call"]
  topic-words: [ignored]
  evidence: [comment]

- id: tall-bands-scroll
  summary: A band taller than maxRows scrolls, where it was cut off.
  remedy: Stay within maxRows if digits are to press its Buttons.
  severity: notice
  about: ["ui.render:e[component=AbovePrompt].props.maxRows"]
  topic-words: [clipped]
  stale-words:
    - "maxrows + clipped|cut off|truncated + !scroll*"
  evidence: [comment]

- id: store-holds-json
  summary: $.store keeps only what JSON can, and 4 MiB of it in all.
  remedy: Store a Map or a Date as plain data.
  severity: notice
  about: ["$.store.set"]
  topic-words: [Map, Date]
  evidence: [comment]

- id: some-calls-need-a-session
  summary: $.tool.register rejects before session.start, and $.ui.ask in claude -p.
  remedy: Register from session.start, and catch a failed question.
  severity: notice
  about: ["$.tool.register", "$.ui.ask"]
  topic-words: ["-p"]
  evidence: [comment]

- id: agent-list-has-teammates
  summary: $.agent.list includes in-process teammates, under the ids that their tool calls carry.
  remedy: Filter the list if you want subagents only.
  severity: notice
  about: ["$.agent.list"]
  topic-words: [subagents]
  evidence: [comment]
