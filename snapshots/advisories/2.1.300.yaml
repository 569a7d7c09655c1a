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
  topic-words: [only refuse, only deny, ignored]
  stale-words:
    - "workflow* + only deny|only refuse|only be denied|rewrit* ~ ignored|not ~ rewrit*"
  evidence: [comment, changelog]

- id: newline-keys-raise-edit
  summary: prompt.edit also fires for a newline from a keybinding, such as Ctrl+J, with no e.key.
  remedy: Do not take a missing key to mean a paste.
  severity: notice
  about: ["prompt.edit", "prompt.edit:e.key"]
  topic-words: [paste]
  evidence: [comment, changelog]

- id: catch-hears-rewritten-calls
  summary: >-
    A guard's .catch is also asked about the guard's own $.tool.call or $.agent.spawn once another hook has changed
    it, with the cause 'rewritten'.
  remedy: Judge such a call at tool.check, and answer with a decision.
  severity: notice
  until: 2.1.301
  about: ["next.error.cause"]
  topic-words: [lent]
  evidence: [comment, guide]

- id: telemetry-keeps-rewritten-prompts
  summary: Telemetry and session titles get a prompt as prompt.submit left it, and not as typed.
  remedy: Log the original yourself if you need it.
  severity: notice
  about: ["prompt.submit"]
  topic-words: [telemetry]
  evidence: [changelog]

- id: dim-text-is-not-always-faint
  summary: >-
    In themes whose dim colour is plain white or black, dimColor text that is also bold, inverse or on a background
    loses its faintness.
  remedy: Set an explicit color where such text must look muted.
  severity: notice
  about: ["Text.dimColor"]
  topic-words: [faint]
  evidence: [comment]

- id: forced-model-beats-workflow-hooks
  summary: >-
    A session that fixes the model for all subagents overrides what an agent.spawn hook picks for a workflow's agent.
  remedy: Read the model from the result of next(e).
  severity: notice
  about: ["agent.spawn:e.model"]
  evidence: [comment]

- id: workflow-rewrites-have-gaps
  summary: >-
    A rewritten prompt is lost when the workflow hid the real one from the hook, and a run's journal matches agents by
    the script's request, not by your rewrite.
  remedy: Deny the spawn if it must not run without your change.
  severity: notice
  about: ["agent.spawn:e.prompt", "agent.spawn:e.workflow.agentIndex"]
  evidence: [comment]

- id: mods-can-switch-the-view
  summary: >-
    The transcript in view can be switched by any mod that is answering the person's input, which also changes the
    agent that gets their next prompt.
  remedy: Read e.props.view at each drawing, and hook ui.view to stop a switch.
  severity: notice
  about: ["ui.render:e[component=AbovePrompt].props.view"]
  topic-words: [read-only]
  evidence: [comment, changelog, guide]

- id: sharing-needs-a-secret-scan
  summary: >-
    Claude publishes a mod only after a scan for secrets, and stops if the scan is refused or missing. A folder with
    git history has to be copied afresh.
  remedy: Allow the scan_secrets tool, or publish the repository yourself.
  severity: notice
  evidence: [changelog, guide]
