additions: >-
  CodeBlock, StatusLine and Welcome are new sites. ui.tip chooses the spinner's tip, and ui.offer declines upsells.
  Commands can have aliases, and be hidden.
advisories:
- id: refused-looks-are-not-missing
  summary: >-
    $.fs.exists rejects when a rule forbids the path, and a refused $.fs.stat is not ENOENT. Code that takes any
    failure for a missing file is misled.
  remedy: Treat only an error that ends in ENOENT as missing, and no realPath as unknown.
  severity: warning
  affects:
  - uses: $.fs.stat().realPath
    severity: notice
  about: ["$.fs.exists", "$.fs.stat"]
  topic-words: [never rejects, ENOENT]
  stale-words:
    - "exists ~ not reject*|exists ~ not throw*|exists ~ always resolves|$.fs.exists ~ not reject*|$.fs.exists ~ not throw*|$.fs.exists ~ always resolves + !unless|except|rule"
    - "rejects only ~ network"
    - "not rejects|not throws + exists|$.fs.exists|it + !unless|except|rule|$.fs.stat"
  evidence: [comment]

- id: status-fires-for-whole-copies
  summary: >-
    vcs.status is also raised with no name, to describe a working copy to the model at the start of a conversation.
  remedy: Answer for all of e.path when e.name is undefined.
  severity: warning
  affects:
  - uses: vcs.status
    with: ["reads vcs.status:e.name"]
    severity: notice
  topic-words: [name]
  evidence: [comment, guide]

- id: diff-serves-git
  summary: $.vcs.diff answers for Git, up to 500 files and 400 lines of each patch. It used to say unknown.
  remedy: Allow for a file with no patch.
  severity: notice
  about: ["$.vcs.diff", "vcs.diff"]
  topic-words: [Git]
  evidence: [comment, guide]

- id: hint-leaves-out-selection
  summary: In fullscreen, PromptHint's hint may lack the hint for selected text, and rewriting it hides that hint.
  remedy: Add your words with tail.
  severity: notice
  affects:
  - uses: writes ui.render:e[component=PromptHint].props.hint
  topic-words: [selected]
  evidence: [comment, changelog]

- id: added-tools-skip-checks-at-call
  summary: >-
    A tool added at tool.list and answered at tool.call passes no permission check. Its isReadOnly is only the mod's
    claim.
  remedy: Answer it from tool.run.
  severity: notice
  affects:
  - uses: tool.list
    with: ["writes tool.list:result.value[].inputSchema"]
    unless: [tool.run]
  about: ["tool.check:e.isReadOnly"]
  topic-words: [tool.call]
  evidence: [comment, guide]

- id: registered-tools-ignore-allowed-servers
  summary: >-
    A tool from $.tool.register survives allowedMcpServers. Only deniedMcpServers and deny rules take it away.
  remedy: Use one of those to block it.
  severity: notice
  about: ["$.tool.register"]
  topic-words: [allowedMcpServers]
  evidence: [comment]

- id: signed-plugins-are-managed
  summary: A required plugin from claude.ai is in the organization's tier when its files match a signed digest.
  remedy: Do not write into the plugin's folder.
  severity: notice
  about: ["claude-code:Tier", "next.origin.isOrganizations"]
  topic-words: [claude.ai]
  evidence: [comment]

- id: rewritten-results-are-marked
  summary: A tool result that a session.append hook changed is flagged as such to SDK hosts.
  remedy: Have the host read the flag before it shows the structured result.
  severity: notice
  about: ["session.append"]
  topic-words: [SDK]
  evidence: [guide]

- id: fs-looks-meet-managed-rules
  summary: >-
    $.fs.exists and stat also reach a tool.check hook that matches op, and fs.list hooks can hide files from
    $.vcs.status.
  remedy: Handle the two new values of e.op.
  severity: notice
  about: ["tool.check:e.op", "$.vcs.status"]
  evidence: [comment, types]

- id: flashing-scenes-stutter-first
  summary: A backdrop that flashes or is heavy plays for a moment before it is frozen, and stands still without a GPU.
  remedy: Keep the motion slow.
  severity: notice
  about: ["ui.render:e[component=Backdrop]"]
  topic-words: [flash]
  evidence: [guide]

- id: default-branch-reaches-the-model
  summary: The defaultBranch that a vcs.detect hook returns is shown to the model with the working copy's status.
  remedy: Return a real branch name, and stop adding it to the context yourself.
  severity: notice
  about: ["vcs.detect:result.defaultBranch"]
  evidence: [comment]

- id: breakdown-keeps-all-sections
  summary: >-
    The context breakdown can itemize system prompt sections and built-in tools, which were stripped from it, so a mod
    that prints all of it shows more.
  remedy: Pick the fields that you show.
  severity: notice
  about: ["session.measure:e.context.breakdown", "$.session.usage"]
  topic-words: [internal]
  evidence: [comment, types]

- id: status-line-is-a-site
  summary: >-
    The status line is a render site, StatusLine, so a mod can draw there.
  remedy: Hook it in place of a status line script.
  severity: notice
  about: ["ui.render:e[component=StatusLine]"]
  stale-anywhere:
    - "status line|statusline + status line is not a ~ site|statusline is not a ~ site|not status line ~ site|not statusline ~ site|not render site ~ status line|mod* can not ~ status line|mod* can not ~ statusline|status line ~ not hookable|status line ~ can not be hooked + !$.ui.status"
  evidence: [types]
