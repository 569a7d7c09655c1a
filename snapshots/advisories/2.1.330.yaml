additions: >-
  The vcs events and $.vcs let a mod bring another version control system, and make the working copies for agents.
advisories:
- id: tool-hooks-get-20-minutes
  summary: >-
    A hook on a tool call's events fails once its $ calls have taken 20 minutes. Waiting for the person or for next(e)
    does not count, nor does serving your own tool.
  remedy: Move long jobs out of the hook.
  severity: notice
  about: ["budget", "tool.call", "tool.check"]
  topic-words: [not count, never count, no limit]
  evidence: [comment]

- id: focused-panes-wait-for-a-surface
  summary: A pane opened with focus from a hook that holds a tool call is not placed while no surface is attached.
  remedy: Ask with $.ui.ask there.
  severity: notice
  affects:
  - uses: writes $.ui.open(#1).focus
    inside: tool.call
  about: ["$.ui.open"]
  evidence: [comment]

- id: band-reaches-every-surface
  summary: AbovePrompt is asked on every surface, VS Code included.
  remedy: Test e.surface before you draw an element that only some surfaces have.
  severity: notice
  affects:
  - uses: ui.render:e[component=AbovePrompt]
    with: [Raster]
    unless: ["ui.render:e.surface"]
  - uses: ui.render:e[component=AbovePrompt]
    with: [Client]
    unless: ["ui.render:e.surface"]
  topic-words: [terminal and desktop, VS Code]
  stale-words:
    - "terminal and desktop only|only ~ terminal and desktop|terminal and desktop surfaces only|terminal desktop|not vscode|not vs code + !desktop mobile|desktop vscode|desktop vs code|desktop and mobile|client"
    - "raised on terminal and desktop|raised on the terminal and desktop|aboveprompt terminal and desktop + !mobile|vscode|vs code|every|all"
  evidence: [comment, changelog]

- id: repo-may-not-be-git
  summary: >-
    $.session.repo follows vcs.detect hooks, so the repository may not be Git's, and its remote may not be a URL.
  remedy: Parse the remote with care, and ask $.vcs.detect which system it is.
  severity: notice
  about: ["$.session.repo"]
  topic-words: [git]
  stale-words:
    - "always git|git only|only git"
  evidence: [comment]

- id: vcs-noun-is-taken
  summary: The engine has a noun named vcs, so a mod that adds its own under that name does not load.
  remedy: Rename the noun.
  severity: notice
  about: ["engine.create"]
  topic-words: [vcs]
  evidence: [types]

- id: worktree-create-gives-way
  summary: Making a worktree from a classic.WorktreeCreate hook is deprecated for mods.
  remedy: Answer vcs.isolate.
  severity: notice
  about: ["classic.WorktreeCreate"]
  evidence: [comment]

- id: presses-wait-for-promises
  summary: A press waits for the promise that onPress or onLinkPress returns.
  remedy: Return the promise of any work that the press starts.
  severity: notice
  about: ["Button.onPress", "Markdown.onLinkPress"]
  topic-words: [void]
  evidence: [comment]

- id: shader-presses-are-new-pointers
  summary: In a shader, each press is a pointer of its own, and its down stays 1 after it lifts.
  remedy: Loop over all pointers, and use gone to see a release.
  severity: notice
  affects:
  - uses: claude-code/shader:pointer
  topic-words: [down]
  evidence: [comment, guide]

- id: machine-is-the-tool-container
  summary: On the hosted server, $.session.machine describes the container where tools run, and can reject.
  remedy: Catch the failure.
  severity: notice
  about: ["$.session.machine"]
  topic-words: [server]
  evidence: [comment]

- id: terminal-lines-meet-the-ceiling
  summary: >-
    A line that a mod types in the desktop app's terminal gets a ceiling of 'deny' where a managed Bash rule covers
    it.
  remedy: Expect a managed guard to refuse it.
  severity: notice
  about: ["tool.check:e.ceiling"]
  evidence: [comment]

- id: isolate-hooks-preempt-worktree-create
  summary: >-
    A classic.WorktreeCreate hook is bypassed when a mod answers vcs.isolate itself, and for a worktree that a mod
    requests with $.vcs.isolate.
  remedy: Hook vcs.isolate for set-up that every copy needs.
  severity: notice
  about: ["classic.WorktreeCreate:result.worktreePath", "vcs.isolate"]
  evidence: [comment]

- id: hooks-can-run-before-a-session
  summary: >-
    With --worktree, vcs.isolate is raised ahead of session.start, so a catch-all hook can run while $.tool,
    $.command, $.config and $.mcp still reject.
  remedy: Return next(e) at once for events that you do not know.
  severity: notice
  about: ["vcs.isolate"]
  evidence: [comment, guide]

- id: other-systems-drop-git-context
  summary: >-
    When a mod claims the folder for another version control system, the model gets no Git status, and the shell
    tools' descriptions lose their commit instructions.
  remedy: Allow for that text being absent in hooks that edit it.
  severity: notice
  about: ["vcs.detect", "prompt.context", "tool.describe"]
  topic-words: ["gitStatus"]
  evidence: [comment, guide]

- id: flashing-shaders-are-stopped
  summary: >-
    A shader is halted and replaced by its Svg if enough of it flickers over three times a second. Ripples from quick
    clicks can be enough.
  remedy: Draw one short-lived ring for each press, and avoid overlapping waves.
  severity: notice
  about: ["claude-code/shader:pointer()"]
  evidence: [guide]

- id: built-in-charts-follow-mcp-results
  summary: >-
    On some plans a bundled mod, easel, puts a chart beneath MCP results that hold metrics, so a mod that draws its
    own may double up.
  remedy: Switch the automatic charts off in /config.
  severity: notice
  evidence: [changelog]
