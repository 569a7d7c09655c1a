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
  stale-words: [teammate, subagent]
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
  stale-words: [running]
  evidence: [comment, types, changelog]

- id: teammates-listed-by-type
  summary: A teammate's type in $.agent.list is the agent type that it was started as. 'teammate' is only the fallback.
  remedy: Tell a teammate by its teammateId.
  severity: warning
  affects:
  - uses: $.agent.list()[].type = teammate
  stale-words: [teammate]
  evidence: [comment]

- id: agent-list-ids-and-labels
  summary: >-
    $.agent.list has teammates of every kind, under the id that their events carry, and forgets an agent soon after it
    ends. Its description is the task's, not a row label.
  remedy: Join on id, use teammateId for the team's address, and keep your own record of finished agents.
  severity: notice
  about: ["$.agent.list", "$.agent.list()[].id", "$.agent.list()[].description"]
  stale-words: [subagents, label]
  evidence: [comment, changelog]

- id: link-takes-any-address
  summary: >-
    A Link takes any scheme and host in the terminal, and a bad href shows as plain text. The engine has stopped
    vetting the address by refusing the tree.
  remedy: Check an address yourself if it comes from outside the mod.
  severity: notice
  about: ["Link.href"]
  stale-words: [https, localhost, refused]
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
  stale-words: [terminal's width, full width]
  evidence: [comment, changelog, guide]

- id: held-toasts-are-everyones
  summary: A pane opened with holdToasts silences the toasts of every mod, and the engine's, for as long as it shows.
  remedy: Keep holdToasts for short dialogs.
  severity: notice
  affects:
  - uses: writes $.ui.open(#1).holdToasts = true
    unless: ["writes $.ui.open(#1).closeOnEscape"]
  about: ["$.ui.toast"]
  stale-words: [own toasts, holdToasts]
  evidence: [comment, guide]

- id: draw-failures-stay-local
  summary: >-
    A tree or a Client that throws while it is drawn takes only its own site with it: a pane closes, and a band stays
    empty. An unknown borderStyle draws no border.
  remedy: Hook ui.fault to fall back when a Client fails.
  severity: notice
  about: ["ui.render", "Client", "Box.borderStyle"]
  stale-words: [crash, whole tree, unrecoverable]
  evidence: [comment, changelog, guide]

- id: selection-on-desktop
  summary: $.ui.selection can answer in the desktop app, where it used to give undefined.
  remedy: Do not take an answer to mean the terminal.
  severity: notice
  about: ["$.ui.selection"]
  stale-words: [terminal only, remote]
  evidence: [comment, guide]

- id: managed-rules-beat-nested-allow
  summary: On a managed machine, a rule against one part of a compound shell command wins over a personal mod's allow.
  remedy: Expect such a command to be asked about or denied.
  severity: notice
  about: ["tool.check:result.decision"]
  stale-words: [override, always]
  evidence: [changelog]

- id: validate-reads-plugin-beside-marketplace
  summary: >-
    claude plugin validate checks the plugin in a folder that is also a marketplace. It used to pass over it, so CI
    can fail on old faults.
  remedy: Fix what it reports.
  severity: notice
  evidence: [changelog]
