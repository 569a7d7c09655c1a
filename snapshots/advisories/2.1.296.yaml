additions: $.agent.register takes autoCompactWindow.
advisories:
- id: listed-servers-connect-at-start
  summary: >-
    An MCP server in the manifest joins when the session starts. Waiting to call $.mcp.connect does not keep its tools
    away.
  remedy: To hold them back, deny their calls.
  severity: notice
  about: ["$.mcp.connect"]
  topic-words: [lazy, on demand, until]
  evidence: [comment]

- id: register-refused-after-reload
  summary: $.agent.register rejects in a hook that outlived its mod's reload or removal.
  remedy: Register from session.start.
  severity: notice
  about: ["$.agent.register"]
  topic-words: [reload]
  evidence: [changelog]

- id: tool-descriptions-reach-4096
  summary: The model reads 4,096 characters of a registered tool's description, up from 2,048.
  remedy: Drop any trimming that was for the old limit.
  severity: notice
  about: ["$.tool.register(#1).description"]
  topic-words: ["2,048", "2048"]
  stale-words:
    - "2,048|2048 + description* + !4,096|4096"
  evidence: [guide]

- id: head-ignores-body-limit
  summary: $.http.fetch answers a HEAD request for something larger than 4 MiB. It used to reject.
  remedy: Read content-length to learn the size.
  severity: notice
  about: ["$.http.fetch"]
  topic-words: [HEAD]
  evidence: [changelog]

- id: interrupt-stops-unchecked-prompt
  summary: An interrupt during a prompt.submit hook keeps the prompt out, where it could slip through unchecked.
  remedy: Do not assume that a prompt which reached the hook was sent.
  severity: notice
  about: ["prompt.submit"]
  topic-words: [interrupt, Esc]
  evidence: [changelog]

- id: hosted-servers-read-as-unlisted
  summary: >-
    $.mcp.connect gives the reason 'unlisted' for a server that is in your manifest, if the session's host is the one
    that runs it.
  remedy: Do not report that reason as a fault in the manifest.
  severity: notice
  about: ["$.mcp.connect()[isConnected=false].reason"]
  topic-words: [unlisted]
  evidence: [comment]

- id: copy-skips-osc-in-vte
  summary: >-
    In a VTE terminal, $.ui.copy relies on the local clipboard program alone when it can start one, and writes no OSC
    52.
  remedy: Do not count on the text reaching the far end of a remote login there.
  severity: notice
  about: ["$.ui.copy"]
  topic-words: [OSC 52]
  evidence: [guide]
