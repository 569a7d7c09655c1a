additions: >-
  prompt.change hears the edits that prompt.edit does not, and decorations can draw virtual text. $.ui.view switches
  to an agent's transcript, and Text takes dir.
advisories:
- id: workflow-rewrites-apply
  summary: >-
    An agent.spawn hook's change of model or prompt now applies to a workflow's agents too, and a deny makes the
    script's agent() throw.
  remedy: Return next(e) early when e.workflow is set, if scripts are to keep their own choices.
  severity: warning
  affects:
  - uses: writes agent.spawn:e.model
    unless: ["agent.spawn:e.workflow"]
  - uses: writes agent.spawn:e.prompt
    unless: ["agent.spawn:e.workflow"]
  about: ["agent.spawn:e.workflow"]
  stale-words: [only refuse, only deny, ignored]
  evidence: [comment, changelog]

- id: newline-keys-raise-edit
  summary: prompt.edit also fires for a newline from a keybinding, such as Ctrl+J, with no e.key.
  remedy: Do not take a missing key to mean a paste.
  severity: notice
  about: ["prompt.edit", "prompt.edit:e.key"]
  stale-words: [paste]
  evidence: [comment, changelog]

- id: catch-hears-rewritten-calls
  summary: >-
    A guard's .catch is also asked about the guard's own $.tool.call or $.agent.spawn once another hook has changed
    it, with the cause 'rewritten'.
  remedy: Judge such a call at tool.check, and answer with a decision.
  severity: notice
  until: 2.1.301
  about: ["next.error.cause"]
  stale-words: [lent]
  evidence: [comment, guide]

- id: telemetry-keeps-rewritten-prompts
  summary: Telemetry and session titles get a prompt as prompt.submit left it, and not as typed.
  remedy: Log the original yourself if you need it.
  severity: notice
  about: ["prompt.submit"]
  stale-words: [telemetry]
  evidence: [changelog]
