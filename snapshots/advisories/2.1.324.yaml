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
  topic-words: [not counted, cost, excluded]
  stale-words:
    - "not count*|not include*|exclud*|not show* + cost|usage + $.model.complete|$.model.classify|mod s|mods|plugin s"
  evidence: [comment, guide]

- id: band-rows-share-limits
  summary: >-
    The rows of the band share one tree's limits, so a row can vanish because of those above it. An AbovePromptList
    hook fails if it edits or repeats a row.
  remedy: Keep a row small, and only filter or reorder e.props.rows.
  severity: notice
  about: ["ui.render:e[component=AbovePrompt]", "ui.render:e[component=AbovePromptList]"]
  topic-words: [limit]
  evidence: [comment]

- id: bad-grounds-are-refused
  summary: One bad colour or path makes a surface reject a whole still backdrop. It used to leave out just that part.
  remedy: Keep each path complete, and under 16,384 characters.
  severity: notice
  about: ["$.theme.set(#1).backdrop.color", "$.theme.set(#1).backdrop.vector"]
  topic-words: [drops]
  evidence: [comment]

- id: engine-create-failures-unload
  summary: An engine.create hook that throws or returns the wrong thing unloads its mod. Other hooks are only skipped.
  remedy: Keep work that can fail out of it.
  severity: notice
  about: ["engine.create"]
  topic-words: [skipped]
  evidence: [comment, guide]

- id: tiers-come-from-settings
  summary: >-
    A mod from a remote marketplace is the organization's only if managed settings enable it, declare its marketplace
    and list it, and its copy is unchanged. pluginDigests is ignored.
  remedy: List the mod in prependPlugins or appendPlugins, and do not write into its folder.
  severity: notice
  about: ["claude-code:Tier"]
  topic-words: [pluginDigests]
  evidence: [comment, guide]

- id: band-wrappers-count-against-limits
  summary: >-
    What an AbovePromptList hook wraps around the rows uses up the same limits, so it can push rows out. Several
    wrappers can blank the band.
  remedy: Keep the wrapper small and shallow.
  severity: notice
  about: ["ui.render:e[component=AbovePromptList]"]
  evidence: [comment]

- id: throwing-rows-empty-the-band
  summary: >-
    In the terminal, one row that throws as it is painted takes every mod's row with it, unlike a row that is merely
    invalid.
  remedy: Check for another mod's fault when your row goes missing.
  severity: notice
  about: ["ui.render:e[component=AbovePrompt]"]
  evidence: [comment]

- id: worker-context-resent-in-more-modes
  summary: >-
    A changed workerToolsContext block can reach the model again in any mode that announces it, not just for a
    coordinator.
  remedy: Keep that block's text steady.
  severity: notice
  about: ["prompt.context:result"]
  topic-words: ["coordinator"]
  evidence: [comment]

- id: personal-mods-can-hold-outer-tiers
  summary: >-
    Without managed settings, a person can put their own mods in prepend or append through user settings, unless their
    plan or a policy overrides the list.
  remedy: Do not take those tiers as proof that an administrator chose the mod.
  severity: notice
  about: ["claude-code:Tier"]
  topic-words: ["administrator"]
  evidence: [comment, guide]

- id: edited-managed-copies-are-refetched
  summary: >-
    If the installed files of a mod that the organization lists are altered, they are downloaded again at start-up.
    Failing that, its hooks do not run.
  remedy: Publish a new version instead of editing the installed copy.
  severity: notice
  about: ["claude-code:Tier"]
  evidence: [comment]

- id: metrics-name-the-calling-mod
  summary: >-
    The cost and token metrics attribute model calls to the mod that made them, forks included, and /usage shows what
    mods spent.
  remedy: Allow for the new query_source values and the mod's name in dashboards.
  severity: notice
  about: ["$.model.complete", "$.model.classify"]
  topic-words: ["query_source"]
  evidence: [comment, guide]
