additions: >-
  BesidePrompt and Underlay are new sites. Box gains mono, blur and anchor, and takes fractional offsets.
  $.session.redact masks credentials, and $.session.info gives the data rules. A Client knows of focus and reduced
  motion.
advisories:
- id: code-mode-hides-its-own-tools
  summary: >-
    In Code Mode, tool hooks fire for each call that a script makes, and hear the script itself only if the matcher
    names REPL. tool.list cannot remove it, and tool.judge misses many edits.
  remedy: Guard at tool.check, and name REPL to see scripts.
  severity: notice
  about: ["tool.call", "tool.judge", "tool.list"]
  topic-words: [Code Mode, REPL, every tool]
  evidence: [comment]

- id: subagent-starts-wait-3-seconds
  summary: A subagent's first request waits for the turn.start hooks, but for 3 seconds at most.
  remedy: Finish quickly, and await any row that must be in that request.
  severity: notice
  about: ["turn.start"]
  topic-words: [wait]
  evidence: [comment, guide]

- id: question-trees-sit-above
  summary: At AskUserQuestion your tree is drawn above the dialog, so a border or padding does not enclose it.
  remedy: Lay the tree out as a header.
  severity: notice
  affects:
  - uses: ui.render:e[component=AskUserQuestion]
    with: ["passes ui.render:result"]
  topic-words: [around, wrap]
  stale-words:
    - "wrap* ~ dialog|around the dialog|enclos* ~ dialog + border|padding + !not"
  evidence: [comment, guide]

- id: floats-are-clipped-under-dialogs
  summary: While a dialog is open in the terminal, an absolute Box is cut to its site's own rows.
  remedy: Keep what must stay visible in the flow.
  severity: notice
  about: ["Box.position"]
  topic-words: [over]
  evidence: [comment, guide]

- id: offsets-take-fractions
  summary: A Box's top, left, right and bottom can be fractions, which the terminal rounds. They had to be whole.
  remedy: Drop any rounding that was only to avoid a refusal.
  severity: notice
  about: ["Box.top", "Box.left", "Box.right", "Box.bottom"]
  topic-words: [integer]
  stale-words:
    - "top|left|offset* + must be ~ integer*|must be whole|integers only|only integer*"
  evidence: [comment, witness]

- id: offers-can-be-asked-again
  summary: >-
    A tool.offer answer is not for the loop's whole life: an invalidate asks again, and e.for says whether it is for
    the list or one call.
  remedy: Test e.for, and add breakPromptCache to change the list at once.
  severity: notice
  about: ["tool.offer"]
  topic-words: [life, once]
  evidence: [comment, types, guide]

- id: create-runs-beneath-once
  summary: A second next(e) in engine.create gives the first one's result, and runs nothing again.
  remedy: Call it once.
  severity: notice
  about: ["engine.create"]
  topic-words: [twice]
  evidence: [comment]

- id: notices-move-above-dialogs
  summary: In fullscreen, $.ui.notice shows above the dialog.
  remedy: Do not word it as being below.
  severity: notice
  about: ["$.ui.notice"]
  topic-words: [under, below]
  stale-words:
    - "under ~ dialog|below ~ dialog|beneath ~ dialog|under it|below it + $.ui.notice|notice + !above|fullscreen"
  evidence: [comment]

- id: clients-redraw-more-often
  summary: >-
    A Client's function is also called when the window's focus, the motion setting or what lies beneath it changes.
  remedy: Keep side effects out of the drawing.
  severity: notice
  about: ["client.setState"]
  topic-words: [only]
  evidence: [comment]

- id: agent-call-returns-context
  summary: >-
    $.agent.call hands back what hooks left for the model as context, and the model sees it only if you pass it on.
  remedy: Copy it into your own tool's result.
  severity: notice
  about: ["$.agent.call"]
  topic-words: [context]
  evidence: [comment]

- id: identity-names-the-account
  summary: >-
    $.session.identity gives the account's id without a managed pin, and $.session.authorize accepts a key in
    ANTHROPIC_AUTH_TOKEN.
  remedy: Treat the id as personal data.
  severity: notice
  about: ["$.session.identity", "$.session.authorize"]
  topic-words: [forceLoginOrgUUID]
  evidence: [comment]

- id: script-output-is-a-tool-result
  summary: >-
    The output of a background script in Code Mode arrives at session.append as a tool result with no matching call.
  remedy: Mask it there, not at prompt.attachment.
  severity: notice
  about: ["session.append"]
  topic-words: [Code Mode]
  evidence: [guide]
