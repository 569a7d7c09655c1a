advisories:
- id: policy-read-repeats-settings
  summary: >-
    With several managed tiers, the policy settings also come as managedTiers and administratorPolicy, so a hook that
    hides a key must hide it there too.
  remedy: Rewrite all three places.
  severity: notice
  affects:
  - uses: writes settings.read:result.value
    with: ["settings.read:e.source = policy"]
  about: ["$.settings.read"]
  topic-words: [policy]
  evidence: [comment]

- id: listing-edits-need-a-version
  summary: Most edits to a third-party marketplace's entry reach users only with a new version of the plugin.
  remedy: Raise the version when you change the entry.
  severity: notice
  evidence: [changelog]
