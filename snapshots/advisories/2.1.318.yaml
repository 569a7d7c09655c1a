additions: $.model.fork takes an effort. The mobile app gains Input, Select and the backdrop.
advisories:
- id: submit-context-stays-in-the-user-turn
  summary: The context that a prompt.submit hook attaches is sent inside the user's turn, not as a system message.
  remedy: Put standing instructions in prompt.compose.
  severity: notice
  about: ["prompt.submit:e.context"]
  topic-words: [system]
  evidence: [changelog]

- id: commands-reject-during-start
  summary: $.command.run rejects inside a hook that the session's start is waiting for.
  remedy: Run the command from a timer, once session.start has returned.
  severity: warning
  affects:
  - uses: $.command.run
    inside: session.start
  topic-words: [session.start]
  stale-words:
    - "call* $.command.run ~ session.start|session.start ~ call* $.command.run + !reject*|not|timer|after"
  evidence: [comment]

- id: backdrop-reaches-mobile
  summary: A Backdrop hook is also asked by the mobile app, where a Client draws nothing.
  remedy: Test e.surface, and draw an Svg for mobile.
  severity: notice
  affects:
  - uses: ui.render:e[component=Backdrop]
    with: [Client]
    unless: ["ui.render:e.surface"]
  topic-words: [desktop]
  evidence: [comment]

- id: mobile-may-draw-fields
  summary: >-
    Input and Select are accepted for mobile, where they were refused. An older app shows nothing for them, and the
    hook cannot tell.
  remedy: Offer a Button too for what must work there.
  severity: notice
  about: ["Input", "Select"]
  topic-words: [mobile]
  stale-words:
    - "mobile + refus*|reject* + !older|accept*"
  evidence: [comment, guide, witness]

- id: mobile-folds-tool-row-extras
  summary: >-
    On mobile, what a hook adds to a ToolUse row folds into one line, unless its Box has a border or a background.
  remedy: Give the Box a borderStyle for what must be seen.
  severity: notice
  about: ["ui.render:e[component=ToolUse]"]
  topic-words: [mobile]
  evidence: [comment, guide]

- id: step-hooks-keep-failures
  summary: >-
    With a turn.step hook loaded, a headless run whose reply was cut off or stopped ends as a failure. It used to
    report success.
  remedy: Expect the failing exit status in scripts.
  severity: notice
  about: ["turn.step"]
  topic-words: [headless]
  evidence: [changelog]

- id: validate-rejects-odd-marketplace-names
  summary: >-
    A marketplace file with a name of your own choosing fails claude plugin validate if it could not be added as a
    marketplace. It used to pass.
  remedy: Keep the file at .claude-plugin/marketplace.json.
  severity: notice
  evidence: [changelog]

- id: mobile-backdrops-ignore-blur
  summary: On mobile, a backdrop's glass is a single layer over the whole scene, and blur has no effect on it.
  remedy: Keep text readable through tint and opacity.
  severity: notice
  about: ["$.ui.backdrop(#1).glass"]
  topic-words: ["blur"]
  evidence: [comment]

- id: fork-results-carry-effort
  summary: >-
    The result of $.model.fork can hold an effort field even if you asked for none, so comparing the whole object may
    fail.
  remedy: Compare only the fields that you need.
  severity: notice
  about: ["$.model.fork()"]
  evidence: [comment, guide]
