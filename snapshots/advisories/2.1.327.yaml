advisories:
- id: consent-needs-a-real-press
  summary: >-
    consent on a tool call is ignored, except in the handler of your own element while someone is pressing it.
  remedy: Make the call, and await it, inside the Button's onPress.
  severity: warning
  affects:
  - uses: writes $.tool.call(#1).consent
  topic-words: [consent]
  stale-words:
    - "consent + any hook|from a hook|anywhere|from a timer + !not|ignored"
  evidence: [comment]

- id: model-calls-fail-at-usage-limits
  summary: At a usage limit, $.model.complete and classify fail at once with the API's error. They used to wait.
  remedy: Handle an answer whose isAnswered is false.
  severity: notice
  affects:
  - uses: $.model.complete().text
    unless: ["$.model.complete().isAnswered", "$.model.complete().reason"]
  about: ["$.model.classify"]
  topic-words: [limit, waits]
  evidence: [changelog]

- id: unlisted-plugins-can-be-managed
  summary: >-
    A plugin that managed settings enable from a declared marketplace is in the prepend tier even if no list names it,
    with a module or without. Writing into its folder drops it to user.
  remedy: List it in appendPlugins to run later, and keep its data in $.store.
  severity: notice
  about: ["plugin.register:e.tier", "claude-code:Tier"]
  topic-words: [prependPlugins]
  evidence: [comment]

- id: auto-installed-counts-as-required
  summary: requiredByOrganization is also true for a plugin that the organization merely installs automatically.
  remedy: Do not take it as proof of a policy.
  severity: notice
  about: ["plugin.register:e.requiredByOrganization"]
  evidence: [comment]

- id: tool-hooks-allow-code-mode
  summary: A mod that hooks tool calls does not keep Code Mode from starting.
  remedy: Turn Code Mode off in managed settings if a guard depends on that.
  severity: notice
  about: ["tool.call"]
  topic-words: [Code Mode]
  evidence: [changelog]

- id: managed-sessions-skip-some-hooks
  summary: >-
    Under managed settings, a personal mod's http.fetch and session.compact hooks may be passed over. One author
    reported it, and no build confirms it.
  remedy: Look in the debug log for a line that says the hook was bypassed.
  severity: notice
  about: ["http.fetch", "session.compact"]
  topic-words: [managed]
  evidence: [report]

- id: required-plugins-are-judged-as-managed
  summary: >-
    At plugin.register, a plugin with requiredByOrganization and no hooks module gets the organization's tier, so a
    gate on the user tier misses it.
  remedy: Test requiredByOrganization as well as tier.
  severity: notice
  about: ["plugin.register:e.requiredByOrganization", "plugin.register:e.tier"]
  evidence: [comment]

- id: unlisted-managed-plugins-start-as-user
  summary: >-
    A managed plugin that no order list names stays in the user tier until a background check confirms its files. A
    lone -p run never makes that check.
  remedy: Name it in prependPlugins or appendPlugins if its tier matters from the first start.
  severity: notice
  about: ["claude-code:Tier"]
  evidence: [comment]

- id: cached-plugins-lose-pycache
  summary: Python's __pycache__ folders are deleted from a managed plugin's installed copy each time it is verified.
  remedy: Ship the Python source, and keep nothing you need in those folders.
  severity: notice
  about: ["claude-code:Tier"]
  topic-words: ["__pycache__"]
  evidence: [comment]

- id: consent-ends-at-stop-or-client
  summary: >-
    A tool call's consent is disregarded if the person has stopped the turn since pressing, or if the press was inside
    a Client on the desktop.
  remedy: Take the approval with an ordinary Button, and handle a refusal.
  severity: notice
  about: ["claude-code:ToolCallReserved"]
  evidence: [comment]

- id: managed-post-hook-output-comes-once
  summary: >-
    When a mod attaches context to a tool call, the model reads a managed PostToolUse hook's lengthy output a single
    time. It used to be repeated.
  remedy: Drop any workaround for the repeat.
  severity: notice
  about: ["tool.call"]
  evidence: [changelog]
