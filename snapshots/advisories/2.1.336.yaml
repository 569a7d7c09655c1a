additions: >-
  $.process.open holds a child process open to write to and read from. A site can tell when the transcript is
  scrolled back.
advisories:
- id: spawn-hooks-hear-held-children
  summary: A process.spawn hook also fires for each $.process.open, and again for every write to that child.
  remedy: Test e.child before you count or log a launch.
  severity: notice
  affects:
  - uses: process.spawn
    with: ["reads process.spawn:e.argv"]
    unless: ["process.spawn:e.child"]
  topic-words: [once]
  evidence: [comment, guide]

- id: validate-warns-of-bin
  summary: claude plugin validate warns of files in a plugin's bin folder, so --strict fails.
  remedy: Move them to another folder.
  severity: warning
  until: 2.1.346
  evidence: [changelog, witness]

- id: sites-redraw-on-scroll-back
  summary: >-
    The band's and panes' hooks run again when the transcript is scrolled away from its end and back, and view has
    isScrolledBack.
  remedy: Keep the drawing the same size, and compare view.agentId and not the whole view.
  severity: notice
  about: ["ui.render:e[component=AbovePrompt].props.view"]
  evidence: [comment, guide]

- id: percent-is-not-the-status-lines
  summary: The context's percent is tokens over window, and may differ from the status line's figure.
  remedy: Do not present the two as the same.
  severity: notice
  about: ["session.measure:e.context.percent"]
  topic-words: [used_percentage]
  evidence: [comment]

- id: desktop-seats-full-panes
  summary: The desktop app honours placement 'full' and a Client's autoFocus, which it ignored.
  remedy: Make the pane work at that size there.
  severity: notice
  about: ["$.ui.open(#1).placement", "Client.autoFocus"]
  topic-words: [terminal only]
  stale-words:
    - "full + terminal only|only ~ terminal|desktop ignores"
  evidence: [comment, guide]

- id: welcome-drops-access-warning
  summary: When a hook replaces the welcome logo, the engine's line after it has no warning about access.
  remedy: Keep next(e) in the tree if that matters.
  severity: notice
  about: ["ui.render:e[component=Welcome]"]
  topic-words: [access]
  evidence: [comment, guide]

- id: spawn-rewrites-reject-sends
  summary: >-
    A process.spawn hook that alters argv, env or anything else but the input makes a write to a held child fail, since
    each write passes that hook too.
  remedy: On a write to a held child, change only input and base64.
  severity: notice
  about: ["process.spawn", "$.process.send"]
  evidence: [comment]

- id: desktop-follows-focus-calls
  summary: >-
    A desktop app that supports it acts on $.ui.focus immediately, and can give a listening Client the keyboard with no
    click.
  remedy: Test e.surface if the move was meant for the terminal only.
  severity: notice
  about: ["$.ui.focus(#1).key"]
  topic-words: [terminal only, click]
  evidence: [comment]

- id: children-take-input
  summary: >-
    A child started with $.process.open stays open, and $.process.send writes to its input.
  remedy: Keep one child in place of starting one for each request.
  severity: notice
  about: ["$.process.open", "$.process.send"]
  stale-anywhere:
    - "stdin + not ~ write to ~ stdin|not interactive stdin|stdin ~ only once|stdin ~ written once|not way to ~ stdin + $.process*|spawn|child + !$.process.open|$.process.send"
  evidence: [types]
