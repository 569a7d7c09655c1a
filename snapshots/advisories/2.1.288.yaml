additions: $.ui.selection reads the text that the person selected with the mouse.
advisories:
- id: bad-diff-drawn-plain
  summary: >-
    A Code element with format 'diff' and a malformed source shows as ordinary code. It used to cost the whole tree.
  remedy: Do not count on a refusal to catch a diff that was cut short.
  severity: notice
  about: ["Code.format"]
  topic-words: [refused, rejected]
  stale-words:
    - "diff + malformed|invalid|not ~ hunk*|not parse + refus*|reject* + !plain"
  evidence: [comment, changelog, guide, witness]

- id: no-auth-without-nonessential-traffic
  summary: With CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC set, $.http.fetch fails for any mod that passes auth.
  remedy: Catch the failure, and do without the request.
  severity: notice
  affects:
  - uses: writes $.http.fetch(#2).auth
  about: ["$.http.fetch"]
  topic-words: [policy, nonessential]
  evidence: [comment]

- id: audio-urls-follow-fetch-policy
  summary: The web-fetch policy also covers the url of $.audio.play, which can be refused.
  remedy: Ship the clip as an asset, or catch the failure.
  severity: notice
  affects:
  - uses: writes $.audio.play(#1).url
  topic-words: [url]
  evidence: [comment]

- id: invalidate-follows-matchers
  summary: >-
    $.ui.invalidate('ui.render') redraws only what your own matchers can select. The rate of thirty a second is the
    terminal's alone, and covers the prompt hint.
  remedy: Hook each site that you want redrawn, with a requestId to spare the other instances.
  severity: notice
  about: ["$.ui.invalidate"]
  topic-words: [every, all, thirty, "30"]
  evidence: [comment]

- id: check-matchers-take-aliases
  summary: >-
    A tool.check matcher on a tool's name also fires for the tool's other names, so e.tool may differ from the name
    that you matched.
  remedy: Do not compare e.tool with the matcher's name again.
  severity: notice
  about: ["tool.check:e.tool"]
  topic-words: [exact]
  evidence: [comment]

- id: precompute-needs-same-history
  summary: >-
    A precomputed compaction is used only by the next compaction, and only if the messages that it covered are still
    there.
  remedy: Expect session.compact to be asked again.
  severity: notice
  about: ["session.compact:e.trigger"]
  topic-words: [precompute]
  evidence: [comment]

- id: plain-fetch-ignores-traffic-switch
  summary: >-
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC does not stop an installed mod's $.http.fetch that has no auth. Only
    built-in mods lose every request.
  remedy: Read the variable yourself if your mod should keep off the network.
  severity: notice
  about: ["$.http.fetch"]
  topic-words: [nonessential, policy switches]
  evidence: [comment]
