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
  evidence: [changelog, guide]

- id: plugin-types-retired
  summary: >-
    The /plugin-types command is gone. Loading a mod from your own folder puts its types in .claude-plugin/types.
  remedy: Load the mod once, or run moddrift types, and drop the step from your docs.
  severity: warning
  affects:
  - uses: $.command.run(#1).command = plugin-types
  retired: ["/plugin-types"]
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
  stale-words: [enabled plugins, claude-code-plugins]
  evidence: [comment, guide]

- id: audio-is-silent-off-macos
  summary: >-
    $.audio.play resolves without a sound in a Linux or Windows terminal, so success does not mean that anyone heard
    it.
  remedy: Pair the sound with a toast where it matters.
  severity: notice
  about: ["$.audio.play"]
  stale-words: [rejects, platform's player, Linux, Windows]
  evidence: [comment]
