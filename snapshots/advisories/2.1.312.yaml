advisories:
- id: effort-changes-wait-for-input
  summary: >-
    On some models a turn.step hook's change of effort is not sent on a step that only carries tool results, and lasts
    through the tool steps that follow a prompt.
  remedy: Set effort on the turn's first step.
  severity: notice
  affects:
  - uses: writes turn.step:e.effort
  topic-words: [each step, every step]
  evidence: [comment]
