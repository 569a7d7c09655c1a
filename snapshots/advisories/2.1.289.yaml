additions: >-
  ui.fault tells a mod that its Client failed, so that it can draw without it. tool.check's verdict names the
  classic hook behind it.
advisories:
- id: teammates-raise-spawn
  summary: >-
    agent.spawn also fires when a teammate starts. A guard or a counter now covers teammates, whose cwd and background
    cannot be rewritten.
  remedy: Return next(e) early when e.isTeammate is set, if the hook is for subagents only.
  severity: notice
  affects:
  - uses: agent.spawn
    unless: ["agent.spawn:e.isTeammate"]
  topic-words: [teammate, subagent]
  stale-words:
    - "not ~ for teammate*|not ~ for a teammate"
  stale-anywhere:
    - "teammate* ~ not ~ agent.spawn"
  evidence: [comment, changelog]

- id: agents-idle-and-wait
  summary: >-
    $.agent.list reports a live agent between turns as 'idle', and a blocked one as 'waiting'. A test for 'running'
    misses both.
  remedy: Treat every status but 'completed', 'failed' and 'killed' as alive.
  severity: warning
  affects:
  - uses: $.agent.list()[].status = running
    unless: ["$.agent.list()[].status = idle|waiting"]
  topic-words: [running]
  stale-words:
    - "status + running ~ completed + !idle|waiting"
  evidence: [comment, types, changelog]

- id: teammates-listed-by-type
  summary: A teammate's type in $.agent.list is the agent type that it was started as. 'teammate' is only the fallback.
  remedy: Tell a teammate by its teammateId.
  severity: warning
  affects:
  - uses: $.agent.list()[].type = teammate
  topic-words: [teammate]
  stale-words:
    - "type ~ is teammate|type ~ always teammate + !fallback"
  evidence: [comment]

- id: agent-list-ids-and-labels
  summary: >-
    $.agent.list has teammates of every kind, under the id that their events carry, and forgets an agent soon after it
    ends. Its description is the task's, not a row label.
  remedy: Join on id, use teammateId for the team's address, and keep your own record of finished agents.
  severity: notice
  about: ["$.agent.list", "$.agent.list()[].id", "$.agent.list()[].description"]
  topic-words: [subagents, label]
  evidence: [comment, changelog]

- id: link-takes-any-address
  summary: >-
    A Link takes any scheme and host in the terminal, and a bad href shows as plain text. The engine has stopped
    vetting the address by refusing the tree.
  remedy: Check an address yourself if it comes from outside the mod.
  severity: notice
  about: ["Link.href"]
  topic-words: [https, localhost, refused]
  stale-words:
    - "https + localhost|only + refus*|reject*|must|only + !terminal|plain text|ordinary text|remote"
    - "link ~ file|scheme + refuses the whole tree|refuses the tree"
    - "href|https|scheme + refus* ~ tree|reject* ~ tree|invalidates the tree|tree ~ refused + link + !plain|ordinary text|remote|not refus*|not reject*|2048|2,048|children"
    - "https + localhost + needs|takes|accepts|requires + !terminal|plain text|ordinary text|remote|desktop|mobile|vscode|any"
  evidence: [comment, changelog, witness]

- id: band-is-five-columns-narrower
  summary: >-
    The band's bodyColumns is five less than the column it stands in, and a pane's body stays clear of the close mark.
  remedy: Size the tree from e.props.bodyColumns, with no margin of your own for the marks.
  severity: notice
  affects:
  - uses: ui.render:e[component=AbovePrompt].viewport.columns
    unless: ["ui.render:e[component=AbovePrompt].props.bodyColumns"]
  about: ["ui.render:e[component=AbovePrompt].props.bodyColumns", "ui.render:e[component=Pane].props.bodyColumns"]
  topic-words: [terminal's width, full width]
  evidence: [comment, changelog, guide]

- id: held-toasts-are-everyones
  summary: A pane opened with holdToasts silences the toasts of every mod, and the engine's, for as long as it shows.
  remedy: Keep holdToasts for short dialogs.
  severity: notice
  affects:
  - uses: writes $.ui.open(#1).holdToasts = true
    unless: ["writes $.ui.open(#1).closeOnEscape"]
  about: ["$.ui.toast"]
  topic-words: [own toasts, holdToasts]
  evidence: [comment, guide]

- id: draw-failures-stay-local
  summary: >-
    A tree or a Client that throws while it is drawn takes only its own site with it: a pane closes, and a band stays
    empty. An unknown borderStyle draws no border.
  remedy: Hook ui.fault to fall back when a Client fails.
  severity: notice
  about: ["ui.render", "Client", "Box.borderStyle"]
  topic-words: [crash, whole tree, unrecoverable]
  evidence: [comment, changelog, guide]

- id: selection-on-desktop
  summary: $.ui.selection can answer in the desktop app, where it used to give undefined.
  remedy: Do not take an answer to mean the terminal.
  severity: notice
  about: ["$.ui.selection"]
  topic-words: [terminal only, remote]
  stale-words:
    - "terminal only|only ~ terminal|undefined ~ desktop|desktop ~ undefined + selection|$.ui.selection"
  evidence: [comment, guide]

- id: managed-rules-beat-nested-allow
  summary: On a managed machine, a rule against one part of a compound shell command wins over a personal mod's allow.
  remedy: Expect such a command to be asked about or denied.
  severity: notice
  about: ["tool.check:result.decision"]
  topic-words: [override, always]
  evidence: [changelog]

- id: validate-reads-plugin-beside-marketplace
  summary: >-
    claude plugin validate checks the plugin in a folder that is also a marketplace. It used to pass over it, so CI
    can fail on old faults.
  remedy: Fix what it reports.
  severity: notice
  evidence: [changelog]

- id: docked-panes-lose-a-row
  summary: >-
    A docked pane with no tab row gives one row to the close mark, so scroll.bodyRows is smaller and a pointer on that
    row has a negative row.
  remedy: Take the height from e.props.scroll.bodyRows, and ignore a pointer outside the body.
  severity: notice
  about: ["ui.render:e[component=Pane].props.scroll", "ui.scroll:e.pointer.row"]
  evidence: [comment, changelog]

- id: send-spells-teammates-by-name
  summary: >-
    When a message is addressed to a running teammate by agentId, a session.send hook finds the teammate's name in
    e.to, and not the id.
  remedy: Match e.to against both name and id from $.agent.list.
  severity: notice
  about: ["$.session.send(#1).to", "session.send"]
  evidence: [comment]

- id: remote-links-need-https
  summary: >-
    Outside the terminal, a Link works only with an https address. Any other, http://localhost included, shows as
    ordinary text.
  remedy: Use https, or spell the address out on those surfaces.
  severity: notice
  about: ["Link.href"]
  topic-words: [localhost]
  evidence: [comment]

- id: agent-list-has-forked-skills
  summary: >-
    $.agent.list includes loops that raised no agent.spawn, such as a forked skill, and leaves out the agents of a
    workflow.
  remedy: Do not expect the list to match the spawns that you heard.
  severity: notice
  about: ["$.agent.list"]
  evidence: [comment]

- id: pane-teammate-status-can-be-stale
  summary: >-
    A teammate with its own terminal pane can stay 'running' or 'idle' in $.agent.list after that pane is gone. Its id
    is its team address.
  remedy: Put a time limit on any wait for such a teammate to end.
  severity: notice
  about: ["$.agent.list()[].status", "$.agent.list()[].id"]
  evidence: [comment]

- id: spawn-names-may-not-be-final
  summary: >-
    For a teammate, agent.spawn's subagentType may name no agent definition, and a name that is taken gains a suffix
    after the hook has seen it.
  remedy: Allow for unknown types, and read the final name from the result's teammateId.
  severity: notice
  about: ["agent.spawn:e.subagentType", "agent.spawn:e.name"]
  evidence: [comment]

- id: agent-result-may-be-a-teammates
  summary: >-
    The type of the Agent tool's result includes a teammate's record, which has no agentId, so code that reads a
    subagent's fields may stop compiling.
  remedy: Test for teammate_id before you read the rest.
  severity: notice
  about: ["claude-code:ToolResultOf"]
  evidence: [comment]

- id: folder-marketplaces-run-in-place
  summary: >-
    A mod installed by a relative path from a marketplace on disk runs from that folder, so /reload-plugins picks up
    your edits.
  remedy: Drop the version bump and reinstall from your local steps.
  severity: notice
  topic-words: [reinstall, plugin update]
  evidence: [guide]

- id: failed-clients-are-retried
  summary: >-
    A Client that the terminal failed to draw starts over, without its state, when its props or the terminal's size
    change. It used to stay failed.
  remedy: Expect it to mount, and perhaps fail, more than once.
  severity: notice
  about: ["Client"]
  evidence: [comment, changelog]

- id: held-toasts-can-go-unseen
  summary: >-
    Not every toast survives a holdToasts pane. One on the notification line as it opens can expire hidden, and the
    stack resumes with just the latest ones.
  remedy: Send anything that must be read to $.ui.log too.
  severity: notice
  about: ["$.ui.open(#1).holdToasts", "$.ui.toast"]
  evidence: [comment]

- id: validate-json-omits-clean-manifest
  summary: claude plugin validate --json stops listing a plugin.json that has no faults in a case where it used to.
  remedy: Judge a run by its exit code and errors, not by which files are listed.
  severity: notice
  evidence: [changelog]
