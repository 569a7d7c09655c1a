additions: prompt.autocomplete adds rows to the typeahead. $.model.complete takes blocks of text that can be cached.
advisories:
- id: deny-after-next-fails
  summary: >-
    A hook on agent.spawn, config.set, state.set, env.set or ui.focus fails if it denies once next(e) has gone
    through, and the action stands.
  remedy: Decide before you call next(e).
  severity: warning
  affects:
  - uses: writes agent.spawn:result.deny = (string)
    when: agent.spawn:result
  - uses: writes config.set:result.deny = (string)
    when: config.set:result
  - uses: writes state.set:result.deny = (string)
    when: state.set:result
  - uses: writes env.set:result.deny = (string)
    when: env.set:result
  - uses: writes ui.focus:result.deny = (string)
    when: ui.focus:result
  topic-words: [after]
  stale-words:
    - "deny ~ after next|deny ~ after await|deny ~ after calling next|after next ~ deny + can|may|undo*|roll* + !fail*|not|too late|tool.call"
  evidence: [comment, changelog, witness]

- id: workflows-raise-spawn
  summary: >-
    agent.spawn also fires for each agent that a workflow script starts. They share one tool_use_id, which may be
    empty.
  remedy: Test e.workflow if the hook is for the Agent tool only, and do not key on tool_use_id.
  severity: notice
  affects:
  - uses: agent.spawn
    unless: ["agent.spawn:e.workflow"]
  topic-words: [Agent tool, workflow]
  stale-words:
    - "workflow* ~ not ~ fire*|workflow* ~ not ~ raise*|workflow* ~ not ~ agent.spawn|not ~ for ~ workflow*|not see* ~ workflow*|workflow* ~ bypass*"
    - "only ~ agent tool|agent tool only"
  evidence: [comment, changelog]

- id: allow-keeps-needed-dialogs
  summary: >-
    An allow from tool.check does not skip the dialog of a tool that needs the person, such as a question or a plan's
    approval.
  remedy: Answer such a tool from tool.call if nobody is to be asked.
  severity: notice
  affects:
  - uses: tool.check:e.tool = AskUserQuestion|ExitPlanMode
    with: ["writes tool.check:result.decision = allow"]
  about: ["tool.check:result.decision"]
  topic-words: [skip, dialog, auto-approve]
  evidence: [comment, changelog]

- id: catch-hears-re-entry
  summary: >-
    A .catch handler is also called, in its hook's place, for an event raised beneath that hook's own $ call. One that
    always refuses will refuse those.
  remedy: Test for next.error.kind === 're-entry', and judge e without calling $.
  severity: warning
  until: 2.1.301
  affects:
  - uses: tool.call
    has: [catch]
    with: ["$.tool.call"]
    unless: ["next.error.kind = re-entry"]
  - uses: tool.check
    has: [catch]
    with: ["$.tool.call"]
    unless: ["next.error.kind = re-entry"]
  about: ["on().catch", "next.error.kind"]
  topic-words: [throws, times out]
  evidence: [comment, changelog, guide, witness]

- id: test-hooks-can-fail-tests
  summary: >-
    In claude plugin test, a failed expect inside a hook that the test registered fails the test, and so does a
    stand-in's malformed answer. Both used to pass unseen.
  remedy: Fix the check or the stand-in in any test that turns red.
  severity: notice
  about: ["claude-code/testing:expect", "claude-code/testing:test"]
  topic-words: [silently, skipped, swallow]
  evidence: [comment, changelog, witness]

- id: one-line-answers-are-clipped
  summary: >-
    A drop, a deny, a description or a spoken text of over 4,096 characters is cut short and takes effect. It used to
    be refused.
  remedy: Keep such text short, and do not count on the refusal.
  severity: notice
  about: ["prompt.submit:result.drop", "$.audio.speak", "config.set:result.deny", "turn.complete:result.text"]
  topic-words: ["4096", "4,096"]
  evidence: [comment, guide, witness]

- id: tool-hooks-see-repaired-input
  summary: A tool.call hook gets the arguments after misnamed ones have been corrected.
  remedy: Drop any handling of misspelled parameters.
  severity: notice
  about: ["tool.call"]
  topic-words: [raw, misnamed]
  evidence: [changelog]

- id: interrupted-failures-reject
  summary: >-
    A call is rejected if its hook fails after next(e) while the turn is being interrupted. Calls also wait for the
    hooks while their worker restarts.
  remedy: Expect a rejection where the call used to slip through.
  severity: notice
  about: ["tool.call"]
  topic-words: [interrupt]
  evidence: [changelog]

- id: start-calls-are-not-repeated
  summary: >-
    When session.start runs again because the hooks worker was replaced, its prompt, command or spawn is not made a
    second time.
  remedy: Keep such calls inside the hook, since one from a later timer is repeated.
  severity: notice
  about: ["session.start"]
  topic-words: [twice, once]
  evidence: [changelog, guide]

- id: rebound-state-refs-refused
  summary: >-
    A module is refused if it reaches a $.state value through a top-level var that is assigned or declared twice.
  remedy: Declare the reference with const.
  severity: notice
  about: ["$.state.get", "$.state.set"]
  topic-words: [var]
  evidence: [changelog]

- id: managed-nouns-evict-personal-mods
  summary: >-
    If an organization's plugin reloads or is rebuilt and supplies a $ name that a personal mod had added, the
    personal mod is unloaded. It used to be the other way round.
  remedy: Give your noun a name that no managed plugin would use.
  severity: notice
  about: ["engine.create"]
  evidence: [changelog]

- id: deny-reasons-show-on-file-rows
  summary: >-
    The person sees your deny text on the rows of Write, Edit, NotebookEdit and LSP calls, and of lone Read, Grep and
    Glob calls. Those rows used to hide it.
  remedy: Word the reason for the person as well as the model.
  severity: notice
  about: ["tool.call:result.deny"]
  evidence: [changelog]

- id: drop-ignores-its-context
  summary: A prompt.submit answer with both drop and context drops the prompt, and the context goes nowhere.
  remedy: Return one or the other.
  severity: notice
  about: ["prompt.submit:result.drop"]
  evidence: [guide]

- id: validate-lists-command-gates
  summary: >-
    The validator counts command.run hooks among gatingHooks, except one that only answers the mod's own command and
    never touches next.
  remedy: Update any check of that report, and give a command guard a .catch.
  severity: notice
  about: ["command.run"]
  topic-words: [gatingHooks]
  evidence: [comment, guide]

- id: completion-rewrites-lose-cache-marks
  summary: >-
    A model.complete hook that changes the start of prompt or system costs the caller its prompt caching. Editing only
    the blocks changes no text.
  remedy: Add your text at the end of the string.
  severity: notice
  about: ["model.complete:e.prompt", "model.complete:e.system", "model.complete:e.promptBlocks"]
  evidence: [comment, guide]

- id: workflow-spawns-ignore-rewrites
  summary: >-
    For a workflow's agent, an agent.spawn hook can only deny. A changed prompt, model or other field has no effect
    and is reported as a failure once.
  remedy: Skip the rewrite when e.workflow is set.
  severity: notice
  until: 2.1.300
  about: ["agent.spawn:e.workflow"]
  evidence: [comment]

- id: workflow-spawns-show-less
  summary: >-
    For a workflow's agent, agent.spawn may carry a dummy prompt, is silent on retries and replays, and can give an
    agentId that no later event has.
  remedy: Do not rely on e.prompt, or wait on that id without a time limit, when e.workflow is set.
  severity: notice
  about: ["agent.spawn:e.workflow", "agent.spawn:result.agentId"]
  evidence: [comment]
