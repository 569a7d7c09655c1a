additions: Input takes rows, for a field of several lines.
advisories:
- id: re-entry-skips-the-catch
  summary: >-
    An event raised beneath a hook's own $ call passes that hook by, and its .catch is not asked. A guard that relied
    on the handler does not see those calls.
  remedy: Check what you pass to $ before the call, or guard it from a second hook.
  severity: notice
  affects:
  - uses: next.error.kind = re-entry
  about: ["on().catch"]
  topic-words: [re-entry, lent]
  stale-words:
    - "re entry|reentry + catch + !not|skip*|passes"
  evidence: [comment, changelog, guide, witness]

- id: env-set-can-resolve-with-deny
  summary: >-
    $.env.set resolves with { deny } when an organization's settings hold the variable, so an await that returns does
    not mean that it was set.
  remedy: Read deny from the result.
  severity: notice
  affects:
  - uses: $.env.set
    unless: ["$.env.set().deny"]
  topic-words: [void, rejects]
  evidence: [comment, changelog]

- id: fork-works-in-the-first-turn
  summary: $.model.fork answers once the first request is out. It used to say nothing-to-fork until the first reply.
  remedy: Expect a real, billed request there.
  severity: notice
  about: ["$.model.fork"]
  topic-words: [first response, first turn]
  evidence: [comment, changelog]

- id: question-trees-by-surface
  summary: >-
    A tree over the question dialog may have 48 rows and Markdown in the apps, but 12 and none in the terminal. The
    test kit rejects one that is too tall.
  remedy: Keep to 12 plain rows unless you test e.surface.
  severity: notice
  about: ["ui.render:e[component=AskUserQuestion]", "claude-code/testing:Engine.ui.mount"]
  topic-words: ["12", Markdown]
  evidence: [comment, changelog, guide]

- id: copy-fails-on-old-vte
  summary: $.ui.copy reports no-clipboard in an old VTE terminal that has no clipboard tool.
  remedy: Check isCopied.
  severity: notice
  about: ["$.ui.copy"]
  topic-words: [OSC 52]
  evidence: [comment, guide]

- id: dim-text-is-faint-on-its-own-colour
  summary: >-
    Where the theme's dim colour is plain white or black, dimColor text is faint again on a background of that same
    colour.
  remedy: Check muted text that you draw on a background.
  severity: notice
  about: ["Text.dimColor"]
  topic-words: [faint]
  evidence: [comment]

- id: input-text-can-have-newlines
  summary: >-
    The value of an Input comes untrimmed, and has newlines in it if the field has several rows. A ui.input hook can
    get such text from any mod's field.
  remedy: Trim and split the value yourself.
  severity: notice
  about: ["Input.onSubmit", "Input.onInput", "Input.onInput(#2).value"]
  topic-words: [one-line, single-line]
  stale-words:
    - "input ~ single line|input ~ one line|single line ~ input|one line ~ input|one line text field|single line text field + !rows|multiline|wrap*"
  evidence: [comment, changelog]

- id: env-set-value-is-an-object
  summary: >-
    A successful $.env.set gives an empty object where it gave nothing, and that is also what a hook or a test's
    stand-in on env.set has to supply.
  remedy: >-
    Answer with { value: {} }, and update tests that expect undefined.
  severity: notice
  about: ["$.env.set", "env.set"]
  topic-words: [undefined, void]
  stale-words:
    - "$.env.set ~ promise void|$.env.set ~ resolves undefined|$.env.set ~ returns nothing"
  evidence: [comment, changelog]

- id: question-trees-keep-their-place
  summary: >-
    On every surface, a tree for the question dialog must end with the engine's node, used once. Sizes, positions and
    hovers that reveal or move are refused.
  remedy: Stack plain rows above what next(e) gave.
  severity: notice
  about: ["ui.render:e[component=AskUserQuestion]"]
  evidence: [comment, guide]

- id: some-hosts-cannot-fork-early
  summary: >-
    On a host that keeps no snapshot of the conversation, $.model.fork says nothing-to-fork until a whole turn has
    finished, even with a request under way.
  remedy: Handle that reason throughout the first turn.
  severity: notice
  about: ["$.model.fork()[isAnswered=false].reason"]
  evidence: [comment]
