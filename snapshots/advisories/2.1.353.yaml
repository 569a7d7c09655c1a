additions: >-
  $.mcp.call can reach tools that are meant for apps. A toast can choose its corner in the desktop app, and
  $.session.info names a folder for drafts.
advisories:
- id: mcp-results-come-whole
  summary: >-
    $.mcp.call returns a long result whole, with structuredContent, unless a hook might redact it. For a structured
    result, expect JSON at the end of content where prose used to be.
  remedy: Prefer structuredContent, and bound what you pass on.
  severity: notice
  affects:
  - uses: $.mcp.call().content
    unless: ["$.mcp.call().structuredContent"]
  about: ["$.mcp.call"]
  topic-words: [truncated, structuredContent]
  stale-words:
    - "$.mcp.call + not structuredcontent|is truncated|are truncated + !error|unless"
  evidence: [comment, changelog]

- id: subagent-stop-gives-the-report
  summary: >-
    In classic.SubagentStop, last_assistant_message is the report that the agent handed in through a tool, if it did.
  remedy: Do not assume that it is the last thing said.
  severity: notice
  affects:
  - uses: classic.SubagentStop:e.last_assistant_message
  evidence: [comment]

- id: isolated-agents-learn-their-branch
  summary: An agent in a copy that a mod made is told its branch by the engine.
  remedy: Stop appending that yourself.
  severity: notice
  affects:
  - uses: writes vcs.isolate:result.branch
    with: ["$.session.append"]
  topic-words: [not told]
  evidence: [comment]

- id: release-spares-shared-folders
  summary: >-
    vcs.release can be handed the parent's own folder as path, if the agent never had a copy.
  remedy: Remove only what you made under name.
  severity: notice
  about: ["vcs.release"]
  topic-words: [delete]
  evidence: [comment]

- id: config-themes-apply-at-once
  summary: A theme chosen with $.config.set shows at once, and in $.config.list.
  remedy: Drop any request to restart.
  severity: notice
  about: ["$.config.set"]
  topic-words: [restart]
  stale-words:
    - "theme + restart + !not"
  evidence: [changelog]

- id: validate-checks-extensions
  summary: >-
    claude plugin validate --strict fails on a command, output style or workflow file whose extension keeps it from
    loading.
  remedy: Rename the file.
  severity: notice
  evidence: [changelog]

- id: merge-honours-restrictions
  summary: >-
    The last source does not always win in the merged settings: some keys count only from certain sources, and some
    take the strictest value.
  remedy: Read the merge, and do not rebuild it from the sources.
  severity: notice
  about: ["$.settings.read"]
  topic-words: [last source, precedence]
  stale-words:
    - "last source wins|last one wins|later source* win*|last wins + !not|except|some"
  evidence: [comment]

- id: odd-theme-values-are-dropped
  summary: Unknown keys in a theme's colors may be dropped, and values of the wrong type may become null.
  remedy: Keep to the declared shape.
  severity: notice
  about: ["$.theme.set(#1).colors"]
  evidence: [comment]

- id: replies-hide-more-tags
  summary: An AssistantMessage's text lacks whatever the surface hides, which is not only context blocks.
  remedy: Read the stored message for the full text.
  severity: notice
  about: ["ui.render:e[component=AssistantMessage].props.text"]
  topic-words: ["<context>"]
  evidence: [comment]

- id: motion-follows-the-mac
  summary: isMotionReduced follows a Mac's own setting when Claude Code's is unset.
  remedy: Make the still frame worth seeing.
  severity: notice
  about: ["client.isMotionReduced"]
  evidence: [comment]

- id: mcp-extras-can-be-missing
  summary: >-
    $.mcp.call still gives only what the model would see for an error, during loading and sometimes in the cloud. A
    field such as structuredContent can also be dropped above a million characters.
  remedy: Fall back on content when an optional field is absent.
  severity: notice
  about: ["$.mcp.call"]
  topic-words: [structuredContent]
  evidence: [comment]

- id: toast-corner-is-shared
  summary: >-
    On the desktop and the web, your toasts can appear at the bottom of the window, because any mod's position applies
    to all that follow.
  remedy: Pass position on every toast whose corner matters.
  severity: notice
  about: ["$.ui.toast"]
  topic-words: [top]
  evidence: [comment, guide]

- id: rerun-agents-change-id
  summary: >-
    When a workflow reruns an agent in its copy, the agent gets a different agentId, and vcs.isolate is not told of it.
  remedy: Do not rely on the id from vcs.isolate to recognize every agent in the copy.
  severity: notice
  about: ["vcs.isolate"]
  evidence: [comment]
