advisories:
- id: changed-prompt-text-loses-thinking
  summary: >-
    Changing a section or a tool's description that the model has been sent costs the thread its earlier thinking, as
    well as the prompt cache.
  remedy: Keep those answers steady, and add news with $.session.append.
  severity: warning
  until: 2.1.321
  affects:
  - uses: $.ui.invalidate(#1) = tool.describe|prompt.section
  about: ["prompt.section", "tool.describe"]
  topic-words: [invalidate, up to date]
  evidence: [comment, guide]

- id: media-is-for-every-mod
  summary: Any mod can read a prompt's images and documents with $.prompt.media, not just a managed one.
  remedy: Do not count on attachments being hidden from personal mods.
  severity: notice
  about: ["$.prompt.media"]
  topic-words: [managed]
  evidence: [comment]

- id: compose-changes-are-not-sent
  summary: A prompt.compose answer that changes in the middle of a thread is not sent.
  remedy: Add what changes as a new row, with $.session.append.
  severity: notice
  about: ["prompt.compose"]
  topic-words: [every turn, each turn]
  evidence: [guide]

- id: plugin-prompts-show-bare
  summary: The text of a UserMessage row for a plugin's prompt is just what the plugin sent.
  remedy: Read the sender from origin.name.
  severity: notice
  about: ["ui.render:e[component=UserMessage].props.text"]
  topic-words: [plugin sent]
  evidence: [comment]

- id: section-changes-miss-subagents
  summary: >-
    A changed prompt.section answer never reaches a subagent that is under way. A resumed thread ignores it too,
    unless it changes after the first turn.
  remedy: Give such a thread the news in an appended row.
  severity: notice
  about: ["prompt.section", "$.ui.invalidate"]
  evidence: [comment, guide]

- id: engine-asks-for-prompt-text-again
  summary: >-
    prompt.section and tool.describe are asked again without your invalidating: when any mod loads or leaves, the
    worker is lost or, for sections, on entering a worktree.
  remedy: Keep times, counts and other moving values out of those answers.
  severity: notice
  about: ["prompt.section", "tool.describe"]
  topic-words: [once, cached until]
  evidence: [guide]

- id: compaction-keeps-tool-descriptions
  summary: >-
    Compaction does not raise tool.describe again, and an automatic one still goes out with the earlier section text.
  remedy: Do not wait for a compaction to refresh a description.
  severity: notice
  until: 2.1.333
  about: ["tool.describe"]
  topic-words: [compaction]
  evidence: [guide]
