additions: >-
  One Box of a pane can scroll between a fixed header and footer. A Button can be a card with pictures, and Image is
  on every surface. $.model.fork takes a signal.
advisories:
- id: room-events-are-gone
  summary: session.receive has stopped delivering the events of an artifact's page.
  remedy: Remove the branch for 'artifact-room'.
  severity: warning
  affects:
  - uses: session.receive:e.event.source = artifact-room
  topic-words: [artifact-room]
  stale-words:
    - "artifact room + !not|stopped|gone"
  evidence: [comment]

- id: images-reach-every-surface
  summary: >-
    Image is accepted on every surface, and drawn on the desktop, so having it does not mean the terminal. $.ui.blit
    is denied elsewhere, and a tree's pictures share 2 MiB.
  remedy: Test e.surface before you blit, and write a useful alt.
  severity: notice
  affects:
  - uses: $.ui.blit
    with: [Image]
    unless: ["ui.render:e.surface"]
  about: ["Image"]
  topic-words: [terminal only, terminal's alone, only on the terminal]
  stale-words:
    - "image ~ not ~ desktop app|image ~ terminal s alone + !blit|$.ui.blit"
  evidence: [comment, types, guide, witness]

- id: buttons-hold-boxes
  summary: A Button with a Box, an Image or an Svg inside is drawn as a card. It used to be refused.
  remedy: Give a card a label, which is all that some surfaces show.
  severity: notice
  about: ["Button"]
  topic-words: [leaf, only text, refused]
  stale-words:
    - "button ~ only text|button ~ text only|button ~ can not contain|button ~ can not hold|button ~ can not wrap"
  evidence: [comment, changelog, guide, witness]

- id: budgets-vary-by-build
  summary: A hook's time budget is 40 seconds on a build with no JIT, and 10 on others.
  remedy: Read next.budget, and do not assume the number.
  severity: notice
  about: ["budget.ms", "claude-code/testing:mock.clock"]
  topic-words: ["10", ten]
  evidence: [comment, types]

- id: keys-include-free-chords
  summary: ui.key also hears a chord that nothing binds, as one key such as 'ctrl+x c'.
  remedy: Match the keys that you want.
  severity: notice
  affects:
  - uses: ui.key
    lacks: [key]
    unless: ["ui.key:e.key"]
  topic-words: [chord]
  evidence: [comment, changelog, guide]

- id: running-progress-spins
  summary: >-
    The terminal animates a valueless Progress in a pane, and makes file paths in Markdown clickable.
  remedy: Drop a spinner of your own.
  severity: notice
  about: ["Progress.value", "Markdown"]
  evidence: [comment, changelog, guide]

- id: scroll-targets-are-remembered
  summary: >-
    $.ui.scroll remembers a target that has yet to appear, and goes there once it does, without raising ui.scroll.
  remedy: Drop any retry.
  severity: notice
  about: ["$.ui.scroll(#1).to"]
  topic-words: [not drawn]
  evidence: [comment]

- id: inputs-wrap
  summary: An Input's text wraps at the width of its site in the terminal, so the field can grow taller.
  remedy: Leave it room.
  severity: notice
  about: ["Input"]
  topic-words: [one line, one-line]
  stale-words:
    - "input ~ not wrap*"
  evidence: [comment]

- id: fewer-results-are-marked
  summary: An edit's result is flagged to SDK hosts only if a hook changed it, not whenever a hook on reads exists.
  remedy: Do not rely on the flag to hide the lines around an edit.
  severity: notice
  about: ["session.append"]
  topic-words: [screened_by_plugin]
  evidence: [guide]

- id: early-access-ends
  summary: The declarations have dropped their early-access label.
  remedy: Update docs that quote it.
  severity: notice
  topic-words: [early access]
  stale-anywhere:
    - "early access + are early access|is early access|in early access|still early access|an early access|are an early|is an early|early access feature|early access api + mod|mods|hook*|api|feature|surface + !was|were|during|ended|left|out of|not|move*|chang*"
    - "beta + hooks are in beta|mods are in beta|hooks are beta|mods are beta|hooks beta + !was|were|not"
  evidence: [comment, guide]

- id: pane-tabs-keep-their-scroll
  summary: >-
    A pane is still scrolled to the same place when the person returns to its tab, and tabs with no room are folded into
    a count.
  remedy: Call $.ui.scroll if the pane has to start at the top.
  severity: notice
  about: ["ui.render:e[component=Pane].props.scroll"]
  evidence: [changelog]

- id: page-keys-scroll-past-inputs
  summary: PgUp and PgDn move a pane even while one of its Inputs has the keyboard.
  remedy: Do not assume that the pane stays still during typing.
  severity: notice
  about: ["Input", "ui.scroll"]
  topic-words: [PgUp, PgDn]
  evidence: [changelog]

- id: unknown-plugins-mark-no-results
  summary: Tool results are not flagged screened_by_plugin merely because the set of plugins is still unknown.
  remedy: Take the flag to mean that a hook may run at the tool-result door.
  severity: notice
  about: ["session.append"]
  topic-words: [screened_by_plugin]
  evidence: [guide]

- id: progress-color-tints-the-label
  summary: On a Progress with no value in a terminal pane, color tints the label as well as the spinner.
  remedy: Choose a colour that is readable as text.
  severity: notice
  about: ["Progress.color"]
  topic-words: [fill]
  evidence: [comment]

- id: by-person-means-their-machine
  summary: >-
    isByPerson stands for something that the person did on their own machine, so an act from elsewhere may not carry it.
  remedy: Do not take its absence to mean that no person was involved.
  severity: notice
  about: ["next.origin.isByPerson"]
  evidence: [comment]

- id: detect-is-not-experimental
  summary: vcs.detect has lost its experimental label.
  remedy: Update docs that warn of it.
  severity: notice
  about: ["vcs.detect"]
  topic-words: [experimental]
  evidence: [comment]
