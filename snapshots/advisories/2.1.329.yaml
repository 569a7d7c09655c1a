additions: agent.report lets a mod rewrite or take an agent's report. A theme can have sound, and restyle the messages.
advisories:
- id: unanswered-may-have-landed
  summary: >-
    $.prompt.fill and $.ui.copy can report failure with 'unanswered' when an app did not reply, though the text may
    have arrived.
  remedy: Do not retry or fall back on 'unanswered'.
  severity: notice
  affects:
  - uses: $.prompt.fill().refusal = no_composer|dialog
    unless: ["$.prompt.fill().refusal = unanswered"]
  - uses: $.ui.copy().reason = no-clipboard
    unless: ["$.ui.copy().reason = unanswered"]
  about: ["$.prompt.fill().isFilled", "$.ui.copy().isCopied"]
  topic-words: [nothing was, no-clipboard]
  evidence: [comment, types, guide]

- id: globs-miss-tool-run
  summary: >-
    tool.run is left out of every pattern, be it tool.*, * or one with a !.
  remedy: Hook it by name.
  severity: notice
  about: ["tool.run"]
  topic-words: [glob, wildcard]
  evidence: [guide]

- id: backdrops-have-no-hover
  summary: Hover styles and hover groups do nothing in a Backdrop.
  remedy: React to ui.pointer, or use a Shader.
  severity: notice
  affects:
  - uses: ui.render:e[component=Backdrop]
    with: [writes Box.hover.scope]
  topic-words: [hover]
  evidence: [comment, guide]

- id: short-tool-lists-allow-code-mode
  summary: A tool.list hook that keeps only some tools does not turn Code Mode off.
  remedy: Turn it off in managed settings.
  severity: notice
  about: ["tool.list"]
  topic-words: [Code Mode]
  evidence: [changelog]

- id: hand-back-is-offered-more-often
  summary: tool.offer is asked about an agent's hand-back tool in more sessions.
  remedy: Do not hide it by accident with an allow list.
  severity: notice
  about: ["tool.offer"]
  topic-words: [hand-back]
  evidence: [comment, guide]

- id: message-colour-names-take-effect
  summary: >-
    Four keys in a theme's colors that used to do nothing, such as bg-user-message and text-assistant-message, colour
    the messages on the desktop.
  remedy: Remove those keys if you did not mean them to show.
  severity: notice
  about: ["$.theme.set(#1).colors.inputs.dark"]
  evidence: [comment, guide]

- id: agent-reports-may-never-arrive
  summary: >-
    Another mod can reword or swallow a subagent's report, so the parent may read something else, or hear nothing.
    SubagentStop hooks still get the original.
  remedy: Do not assume that the parent read what the agent wrote.
  severity: notice
  about: ["agent.report"]
  evidence: [comment, guide]

- id: copy-hooks-choose-their-reason
  summary: >-
    A ui.copy hook's own value gets to the caller unaltered, so a reason need not come from the engine or be
    'refused'.
  remedy: Handle every reason, whoever answered.
  severity: notice
  about: ["$.ui.copy()[isCopied=false].reason"]
  evidence: [comment]
