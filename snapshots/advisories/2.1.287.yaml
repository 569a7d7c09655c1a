additions: >-
  Mods are public, and on by default. A prompt.attachment hook gets the facts behind the plan mode reminders in
  e.detail.
advisories:
- id: function-hooks-switch-retired
  summary: Mods load without the early-access switch, and CLAUDE_CODE_ENABLE_FUNCTION_HOOKS does nothing.
  remedy: Drop the variable from set-up steps and CI, and do not test for it.
  severity: warning
  affects:
  - uses: $.env.get(#1) = CLAUDE_CODE_ENABLE_FUNCTION_HOOKS
  retired: [CLAUDE_CODE_ENABLE_FUNCTION_HOOKS]
  stale-anywhere:
    - "behind an environment variable|behind a flag|behind the flag|behind a feature flag|behind an env* + function hook*|mods + !was|were|not"
    - "function hooks are + gated|experimental ~ be enabled|disabled by default|off by default + !managed|organization*|policy|cloud|these|our|my|not + !was|were|not|before|until"
  evidence: [changelog, guide]

- id: plugin-types-retired
  summary: >-
    The /plugin-types command is gone. Loading a mod from your own folder puts its types in .claude-plugin/types.
  remedy: Load the mod once, or run moddrift types, and drop the step from your docs.
  severity: warning
  affects:
  - uses: $.command.run(#1).command = plugin-types
  retired: ["/plugin-types"]
  stale-anywhere:
    - "regenerate* + regenerate the types|regenerate them|regenerate it|regenerate after|regenerate the declarations|regenerate claude code.d.ts + after ~ claude code update*|after ~ claude code upgrade*|after ~ updating claude code|after ~ upgrading claude code + !not|load*|automatic*|itself|plugin types|moddrift|engine|npm|script"
  evidence: [comment, guide]

- id: types-folder-moved
  summary: >-
    Nothing writes .claude/types any more. A tsconfig.json that includes it compiles against old declarations, or
    none.
  remedy: Include .claude-plugin/types, where each part is a folder with an index.d.ts.
  severity: warning
  retired: [".claude/types", claude-code-mcp.d.ts, claude-code-plugins.d.ts]
  evidence: [comment, guide]

- id: contracts-need-dependencies
  summary: Another plugin's nouns are typed only if your plugin.json lists it. Having it enabled is not enough.
  remedy: Name the plugin under dependencies.
  severity: notice
  topic-words: [enabled plugins, claude-code-plugins]
  evidence: [comment, guide]

- id: audio-is-silent-off-macos
  summary: >-
    $.audio.play resolves without a sound in a Linux or Windows terminal, so success does not mean that anyone heard
    it.
  remedy: Pair the sound with a toast where it matters.
  severity: notice
  about: ["$.audio.play"]
  topic-words: [rejects, platform's player, Linux, Windows]
  stale-words:
    - "rejects ~ linux|rejects ~ windows|linux ~ rejects"
  evidence: [comment]

- id: compose-order-skips-the-hook
  summary: A prompt.compose hook is skipped if its answer puts a 'shared' section anywhere behind a 'session' one.
  remedy: Give a section that you append the scope 'session'.
  severity: notice
  about: ["prompt.compose", "prompt.compose:result.sections[].scope"]
  topic-words: [shared]
  evidence: [comment, guide]

- id: dynamic-import-stops-the-load
  summary: An import() expression anywhere in a hooks module keeps the module from loading.
  remedy: Use static imports at the top of the file.
  severity: notice
  topic-words: ["import(", dynamic import]
  evidence: [comment]

- id: attachment-detail-is-pinned
  summary: >-
    A prompt.attachment rewrite is refused if it alters e.detail on a plan mode row, or puts a detail on any other
    kind of row.
  remedy: Spread e and change only text.
  severity: notice
  about: ["prompt.attachment:e.detail"]
  evidence: [comment]

- id: mcp-types-refresh-on-save
  summary: >-
    The types of MCP tools date from the mod's last reload. Restarting the session does not bring them up to date.
  remedy: Save the mod again after you connect a server.
  severity: notice
  about: ["claude-code:McpToolInputs"]
  evidence: [comment, guide]

- id: tool-types-follow-the-machine
  summary: >-
    The types list only the built-in tools of the local build, so comparing e.tool with Glob or Grep fails tsc on
    native macOS and Linux.
  remedy: Compare String(e.tool) for such names.
  severity: notice
  about: ["claude-code:BuiltinToolInputs"]
  topic-words: [Glob, Grep]
  evidence: [guide]

- id: declined-mods-load-at-next-start
  summary: Turning down hot reloading only puts a session's mods off. They load when that session is started again.
  remedy: Delete the folder of a mod that must not run.
  severity: notice
  topic-words: [Not now, declined]
  evidence: [guide]
