additions: >-
  $.ui.notify raises a native notification. A Button can hold Text, and a tool.call hook can set an MCP request's
  _meta.
advisories:
- id: late-deny-says-the-tool-ran
  summary: >-
    When tool.call denies after the tool ran, the model is told that it ran and that a plugin held the result back,
    and not just your text.
  remedy: Deny before next(e) to stop a call.
  severity: notice
  affects:
  - uses: writes tool.call:result.deny = (string)
    when: tool.call:result
  topic-words: [after]
  evidence: [comment, changelog]

- id: describe-fires-twice
  summary: >-
    tool.describe fires twice for an MCP tool behind tool search: for its short text, and again when it is loaded,
    with room for 16,384 characters.
  remedy: Make the hook safe to run again.
  severity: notice
  about: ["tool.describe"]
  topic-words: [once]
  stale-words:
    - "once per tool|once per session|once for each tool"
  evidence: [comment, guide]

- id: kit-restores-pinned-blocks
  summary: >-
    In claude plugin test, a session.append hook cannot strip tool calls, tool results or thinking from a row. They
    are put back, as in a session.
  remedy: Update any test that expects them gone.
  severity: notice
  about: ["session.append", "claude-code/testing:mock.session"]
  topic-words: [remove, strip]
  evidence: [comment, changelog, guide]

- id: types-only-where-hot-reloaded
  summary: >-
    The .claude-plugin/types folder is written only for a mod that the session hot-reloads. claude -p and SDK runs
    leave it out.
  remedy: In CI, get the declarations from moddrift types.
  severity: notice
  topic-words: [claude -p, headless]
  evidence: [changelog, guide]

- id: history-keeps-rewritten-prompts
  summary: Prompt history and the queue's records hold a prompt as prompt.submit left it, and not as typed.
  remedy: Do not expect the arrow keys to bring back the original.
  severity: notice
  about: ["prompt.submit"]
  topic-words: [history]
  evidence: [changelog]

- id: managed-toasts-go-first
  summary: Toasts from an organization's mods jump the queue, so yours may show late or in two parts.
  remedy: Do not time anything by a toast.
  severity: notice
  about: ["$.ui.toast"]
  topic-words: [order, queue]
  evidence: [changelog, guide]

- id: room-events-are-delivered
  summary: session.receive also hears the events of an artifact's page, with the source 'artifact-room'.
  remedy: Test e.event.source before you read its data.
  severity: notice
  until: 2.1.337
  about: ["session.receive"]
  topic-words: [github]
  evidence: [comment]

- id: deep-input-is-not-cut
  summary: >-
    A hook never gets a deeply nested tool input with its depths silently missing. Calls made during a worker restart
    are refused where a guard has a .catch.
  remedy: Retry a call that is refused just after a reload.
  severity: notice
  about: ["tool.call"]
  topic-words: [nested]
  evidence: [changelog]

- id: buttons-take-text-children
  summary: >-
    Text and several strings are allowed inside a Button, which must then be given key or label. Its label prop is
    then a name, and may not be what is on screen.
  remedy: Set a key on such a Button, and read children too when you inspect a tree.
  severity: notice
  about: ["Button.key", "Button.label", "Box.children[type=Button].props.label"]
  topic-words: [leaf, no children]
  stale-words:
    - "button ~ not children|button is a leaf|button ~ not take children|button ~ not have children|label ~ one string child"
  evidence: [comment, changelog, guide]

- id: request-meta-is-reserved
  summary: >-
    requestMeta on a tool.call event belongs to the engine and never reaches the tool as an argument. Any value but
    the one allowed shape is refused.
  remedy: Rename a tool parameter called requestMeta, and leave the key out when you collect arguments from e.
  severity: notice
  about: ["tool.call:e.requestMeta"]
  evidence: [comment]

- id: notification-hooks-hear-mods
  summary: >-
    classic.Notification also fires for a mod's $.ui.notify, as plugin_notification. Mods that answer it with a
    delayed notification of their own can loop.
  remedy: Filter on the notification's type.
  severity: notice
  about: ["classic.Notification", "$.ui.notify"]
  evidence: [comment, guide]

- id: validate-advises-install-line
  summary: >-
    claude plugin validate prints extra advice if the README does not say how to install the mod. The exit code is
    unaffected, with --strict too.
  remedy: Add the line that it suggests, or allow for the output.
  severity: notice
  evidence: [changelog]

- id: hot-reload-asks-three-times
  summary: >-
    The question about hot reloading is put at most three times with no choice made, and then hot reloading stays off.
    One dismissal by an SDK host does not end it.
  remedy: Have the host answer with one of the choices.
  severity: notice
  topic-words: [hot reloading]
  evidence: [changelog, guide]

- id: managed-toasts-are-not-evicted
  summary: >-
    When a personal mod's toast overfills the stack of 50, an organization's toasts are spared. Yours can also expire
    unseen while theirs take the visible places.
  remedy: Do not use a toast as the only record.
  severity: notice
  about: ["$.ui.toast"]
  evidence: [guide]

- id: mods-send-notifications
  summary: >-
    A mod can send the person a notification, with $.ui.notify.
  remedy: Call it in place of a program such as osascript.
  severity: notice
  about: ["$.ui.notify"]
  stale-anywhere:
    - "notification* + not ~ notification* api|not api for ~ notification*|mod* can not ~ notification*|not way to ~ notification* + !$.ui.notify"
  evidence: [types]
