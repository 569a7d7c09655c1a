additions: >-
  $.prompt.paint decorates the draft between keys. A pane can have a backgroundColor, and a prepended mod can skip
  to the user tier.
advisories:
- id: disable-compact-is-one-way
  summary: $.env.set can turn compaction off with DISABLE_COMPACT, but cannot turn it on again.
  remedy: Veto compaction from a session.compact hook instead.
  severity: warning
  affects:
  - uses: $.env.set(#1) = DISABLE_COMPACT
  topic-words: [DISABLE_COMPACT]
  evidence: [changelog]

- id: next-to-reaches-user
  summary: A prepended mod can pass over the prepended mods below it, with next.to(e, 'user').
  remedy: Put a guard that must always run first in prependPlugins.
  severity: notice
  about: ["next.to"]
  topic-words: [prepend]
  evidence: [comment, types]

- id: read-hooks-blind-other-painters
  summary: >-
    While your mod hooks prompt.read, $.prompt.paint tells every other mod isPainted: false, even when their
    decorations were drawn.
  remedy: Hook prompt.read only if you must, and do not retry a paint without limit.
  severity: notice
  about: ["prompt.read", "$.prompt.paint"]
  evidence: [comment, guide]
