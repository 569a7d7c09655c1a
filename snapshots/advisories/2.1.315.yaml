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
  stale-words: [invalidate, up to date]
  evidence: [comment, guide]

- id: media-is-for-every-mod
  summary: Any mod can read a prompt's images and documents with $.prompt.media, not just a managed one.
  remedy: Do not count on attachments being hidden from personal mods.
  severity: notice
  about: ["$.prompt.media"]
  stale-words: [managed]
  evidence: [comment]

- id: compose-changes-are-not-sent
  summary: A prompt.compose answer that changes in the middle of a thread is not sent.
  remedy: Add what changes as a new row, with $.session.append.
  severity: notice
  about: ["prompt.compose"]
  stale-words: [every turn, each turn]
  evidence: [guide]

- id: plugin-prompts-show-bare
  summary: The text of a UserMessage row for a plugin's prompt is just what the plugin sent.
  remedy: Read the sender from origin.name.
  severity: notice
  about: ["ui.render:e[component=UserMessage].props.text"]
  stale-words: [plugin sent]
  evidence: [comment]
