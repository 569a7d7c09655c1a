advisories:
- id: budgets-count-mod-calls
  summary: /cost, --max-budget-usd and the usage metrics count a mod's completions and classifications.
  remedy: Allow for them in a budget.
  severity: notice
  about: ["$.model.complete", "$.session.usage"]
  topic-words: [not counted, budget]
  evidence: [changelog]

- id: unsafe-paths-are-skipped
  summary: Some links and paths in a plugin's folder are passed over at load, and reported by the validator.
  remedy: Keep real files inside the plugin's folder.
  severity: notice
  topic-words: [symlink]
  evidence: [changelog]

- id: mcp-bundles-unpack-elsewhere
  summary: An MCP bundle is unpacked in the plugins directory, not in the plugin's .mcpb-cache.
  remedy: Do not read files from .mcpb-cache.
  severity: notice
  topic-words: [".mcpb-cache"]
  evidence: [changelog]

- id: mid-turn-messages-log-a-prompt
  summary: >-
    A message sent during tool calls produces a user_prompt telemetry record, which shares the prompt.id of the turn
    under way.
  remedy: When counting turns, skip records whose delivery.mode is 'mid_turn'.
  severity: notice
  about: ["telemetry.log"]
  topic-words: ["user_prompt"]
  evidence: [changelog]
