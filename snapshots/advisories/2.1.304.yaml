additions: >-
  tool.check says whether a call is read-only, and a hook can send an ask to a person alone. $.settings.read takes
  one key. Transcript rows say whether they are expanded.
advisories:
- id: settings-hooks-change-the-session
  summary: >-
    The engine runs settings.read hooks for its own settings too, so what a hook answers changes the whole session,
    and not only what mods read.
  remedy: Return next(e) when next.origin.plugin is 'engine', unless that is what you want.
  severity: warning
  affects:
  - uses: settings.read
    unless: [next.origin, "settings.read:e.layers"]
  about: ["$.settings.read"]
  topic-words: [other mods, other plugins, only]
  stale-words:
    - "only ~ mods|only ~ plugins|not ~ engine|not ~ session*|not ~ claude code + settings.read hook*|hook* on settings.read|hooking settings.read + !not only|also"
  evidence: [comment, changelog]

- id: settings-source-is-pinned
  summary: A settings.read hook fails if it changes e.source.
  remedy: Call $.settings.read for the other source.
  severity: warning
  affects:
  - uses: writes settings.read:e.source
  topic-words: [rewrite]
  stale-words:
    - "hook* + rewrit* ~ source|chang* ~ source + !not|fail*|pinned"
  evidence: [comment, witness]

- id: spawn-denied-after-stop
  summary: $.agent.spawn resolves with { deny } after a Stop or at a host's limit, with no hook involved.
  remedy: Read deny before you use agentId.
  severity: notice
  affects:
  - uses: $.agent.spawn().agentId
    unless: ["$.agent.spawn().deny"]
  about: ["$.agent.spawn"]
  topic-words: [hook]
  evidence: [comment]

- id: rewritten-managed-files-are-unverified
  summary: >-
    A managed instruction file that a personal mod adds or edits is not presented to the model as the organization's.
  remedy: Ship the mod through managed settings if it must speak for the organization.
  severity: notice
  about: ["prompt.context:result.instructionFiles"]
  topic-words: [managed]
  evidence: [comment]

- id: list-buttons-need-keys
  summary: >-
    A redraw recognises each Button by its key, so keyless ones that read the same get mixed up.
  remedy: Give each Button of a list its own key.
  severity: notice
  about: ["Button.key"]
  topic-words: [label]
  evidence: [comment, changelog, guide]

- id: vscode-draws-mods
  summary: VS Code attaches as a surface, so render hooks run there with e.surface 'vscode', and panes are placed.
  remedy: Do not assume that a surface is the terminal or the desktop.
  severity: notice
  about: ["ui.render:e.surface", "$.session.surfaces"]
  topic-words: [VS Code, vscode]
  stale-words:
    - "vscode|vs code + not ~ draw*|draws nothing|nothing draws|not ~ attach*|not ui + !svg|client|raster|image"
  stale-anywhere:
    - "vs code chat panel yes not|vs code ~ draws nothing|vs code ~ does not draw|vs code ~ not ui|vscode ~ draws nothing|vscode ~ does not draw + !svg|client|raster|image"
    - "nothing draws ~ vs code|nothing is drawn ~ vs code"
    - "vs code|vscode + mod* ~ not draw in vs code|mod* ~ not draw in vscode|mod* ~ not draw in the vs code|mod* ~ not render in vs code|mod* ~ not render in the vs code + !svg|client|raster|image"
    - "vs code|vscode + hooks run|runs hooks|runs the hooks|hooks still run|hooks fire|runs mods|mods run + but nothing is drawn|but nothing draws|but ~ not draw*|but ~ not render*|but ~ not appear*|but ~ not show*|but ~ draws nothing|but not ui + !but ~ cloud|but ~ p|but ~ headless|but ~ sdk|but ~ wsl|but ~ ssh|run and draw + !svg|client|raster|image|shader|unless|older|before"
    - "vs code|vscode + not ~ drawn in vs code|not ~ drawn in the vs code|not ~ shown in the vs code|not ~ appear in the vs code|not ~ appear in vs code|not ui in vs code|not ui in the vs code|nothing renders ~ vs code|vs code ~ does not render|vs code ~ renders nothing + mod|mods|pane*|band*|ui|draw*|nothing + !svg|client|raster|image|shader|unless|older|before"
    - "desktop + only in the terminal and the desktop|only in the terminal and desktop|only in terminal and desktop|only the terminal and the desktop|only the terminal and desktop|terminal and desktop only|terminal and the desktop app only + mods draw|mods can draw|mod draws|mod s pane*|mod ui|panes|drawing + !client|raster|image|shader|spinner|sessionmode|prompthint|besideprompt*|full|dock*|test*|this mod|our|my"
  evidence: [comment, changelog]

- id: validate-stops-predicting
  summary: >-
    claude plugin validate has dropped its notes on where hooks would be skipped. The session reports a bypassed hook
    instead.
  remedy: Look in the transcript or the debug log.
  severity: notice
  evidence: [changelog]

- id: failed-reload-keeps-tools
  summary: After a reload fails, the version that stays loaded keeps its tools and commands.
  remedy: Do not take a working command as proof that the edit loaded.
  severity: notice
  topic-words: [reload]
  evidence: [changelog]

- id: hot-reload-question-reworded
  summary: >-
    The question that turns on mods written in a session has new wording, with the answer "Turn them on", and stays
    until it is answered.
  remedy: Update instructions that quote it.
  severity: notice
  topic-words: [Enable for this session, Enable hot reloading]
  evidence: [changelog, guide]
