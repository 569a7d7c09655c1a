additions: A backdrop can be a picture from the mod's folder, until 2.1.326.
advisories:
- id: cost-includes-mod-calls
  summary: The session's cost includes what mods spend on $.model.complete and classify, and so does --max-budget-usd.
  remedy: Stop adding your own calls' cost to the total.
  severity: notice
  affects:
  - uses: $.session.usage().cost
    with: ["$.model.complete"]
  - uses: session.measure:e.cost
    with: ["$.model.complete"]
  about: ["$.model.classify"]
  stale-words: [not counted, cost, excluded]
  evidence: [comment, guide]

- id: band-rows-share-limits
  summary: >-
    The rows of the band share one tree's limits, so a row can vanish because of those above it. An AbovePromptList
    hook fails if it edits or repeats a row.
  remedy: Keep a row small, and only filter or reorder e.props.rows.
  severity: notice
  about: ["ui.render:e[component=AbovePrompt]", "ui.render:e[component=AbovePromptList]"]
  stale-words: [limit]
  evidence: [comment]

- id: bad-grounds-are-refused
  summary: One bad colour or path makes a surface reject a whole still backdrop. It used to leave out just that part.
  remedy: Keep each path complete, and under 16,384 characters.
  severity: notice
  about: ["$.theme.set(#1).backdrop.color", "$.theme.set(#1).backdrop.vector"]
  stale-words: [drops]
  evidence: [comment]

- id: engine-create-failures-unload
  summary: An engine.create hook that throws or returns the wrong thing unloads its mod. Other hooks are only skipped.
  remedy: Keep work that can fail out of it.
  severity: notice
  about: ["engine.create"]
  stale-words: [skipped]
  evidence: [comment, guide]

- id: tiers-come-from-settings
  summary: >-
    A mod from a remote marketplace is the organization's only if managed settings enable it, declare its marketplace
    and list it, and its copy is unchanged. pluginDigests is ignored.
  remedy: List the mod in prependPlugins or appendPlugins, and do not write into its folder.
  severity: notice
  about: ["claude-code:Tier"]
  stale-words: [pluginDigests]
  evidence: [comment, guide]
