advisories:
- id: only-hand-backs-replace-the-message
  summary: >-
    SubagentStop's last_assistant_message is a report only for the hand-back tool, not for structured output. In Stop
    it can start with a line of JSON.
  remedy: Take structured output from the tool's result.
  severity: notice
  about: ["classic.SubagentStop:e.last_assistant_message", "classic.Stop:e.last_assistant_message"]
  topic-words: [JSON]
  evidence: [comment]

- id: motion-follows-the-computer
  summary: isMotionReduced follows the system's setting on any computer, not just a Mac.
  remedy: Make the still frame worth seeing.
  severity: notice
  about: ["client.isMotionReduced"]
  topic-words: [Mac]
  evidence: [comment]

- id: cache-misses-have-several-causes
  summary: lastMissCauses can name an expiry together with a change by the client.
  remedy: Read the whole list.
  severity: notice
  about: ["session.measure:e.promptCache.lastMissCauses"]
  evidence: [comment]
