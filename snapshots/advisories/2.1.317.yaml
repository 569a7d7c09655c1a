additions: $.ui.backdrop draws a scene behind the conversation in the desktop app. It was replaced two releases later.
advisories:
- id: mod-calls-offer-no-saved-rule
  summary: Remote Control and SDK hosts do not offer to remember an answer for a mod's own tool call.
  remedy: Add an allow rule to the settings if it should not ask.
  severity: notice
  about: ["$.tool.call"]
  topic-words: [don't ask again]
  evidence: [changelog]

- id: authoring-skill-offers-sharing
  summary: >-
    Once a mod that Claude built is working, the plugin-authoring skill makes one offer to help pass it on to others.
  remedy: Update walkthroughs that end when the mod loads.
  severity: notice
  evidence: [changelog]
