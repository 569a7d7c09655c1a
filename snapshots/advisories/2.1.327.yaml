advisories:
- id: consent-needs-a-real-press
  summary: >-
    consent on a tool call counts only when the call answers the person's press on your own element, before the
    handler returns. Elsewhere it is ignored.
  remedy: Make the call, and await it, inside the Button's onPress.
  severity: warning
  affects:
  - uses: writes $.tool.call(#1).consent
  stale-words: [consent]
  evidence: [comment]

- id: model-calls-fail-at-usage-limits
  summary: At a usage limit, $.model.complete and classify fail at once with the API's error. They used to wait.
  remedy: Handle an answer whose isAnswered is false.
  severity: notice
  affects:
  - uses: $.model.complete().text
    unless: ["$.model.complete().isAnswered", "$.model.complete().reason"]
  about: ["$.model.classify"]
  stale-words: [limit, waits]
  evidence: [changelog]

- id: unlisted-plugins-can-be-managed
  summary: >-
    A plugin that managed settings enable from a declared marketplace is in the prepend tier even if no list names it,
    with a module or without. Writing into its folder drops it to user.
  remedy: List it in appendPlugins to run later, and keep its data in $.store.
  severity: notice
  about: ["plugin.register:e.tier", "claude-code:Tier"]
  stale-words: [prependPlugins]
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
  stale-words: [Code Mode]
  evidence: [changelog]

- id: managed-sessions-skip-some-hooks
  summary: >-
    Under managed settings, a personal mod's http.fetch and session.compact hooks may be passed over. One author
    reported it, and no build confirms it.
  remedy: Look in the debug log for a line that says the hook was bypassed.
  severity: notice
  about: ["http.fetch", "session.compact"]
  stale-words: [managed]
  evidence: [report]
