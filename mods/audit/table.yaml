# What the audit knows of each member of the API, and of the machine that a mod runs on.
# It is model-labelled, from what the declarations say. table.go describes each key.

# Methods are rated one by one, so that a new one under an old noun is unrated.
reach:
  - audio.play audio.speak clock.after clock.every clock.now clock.sleep command.register prompt.paint session.redact
    session.surface session.surfaces session.version session.waitUntil state.get state.set store.delete store.get store.keys
    store.set theme.clear theme.set ui.ask ui.backdrop ui.blit ui.cancelNotify ui.close ui.focus ui.invalidate ui.log
    ui.notice ui.notify ui.open ui.panes ui.place ui.render ui.resolve ui.scroll ui.status ui.toast ui.view wasm.compile
  - agent.limits agent.list command.list config.list env.get fs.ancestors fs.exists fs.list fs.listDir fs.read
    fs.readFile fs.stat process.hookEnv prompt.compose prompt.media prompt.read session.cwd session.id session.identity
    session.info session.machine session.messages session.model session.repo session.root session.turnCount session.turns
    session.usage settings.read tool.check tool.list ui.selection vcs.detect vcs.diff vcs.list vcs.status
  - agent.call agent.register agent.spawn command.run config.set env.set fs.copy fs.remove fs.rename fs.write
    fs.writeFile model.classify model.complete model.fork model.stream process.close process.end process.open process.read
    process.run process.send process.signal process.spawn prompt.fill prompt.submit prompt.suggest session.append
    session.compact session.load session.send tool.call tool.register turn.abort ui.copy vcs.isolate vcs.release
  - http.fetch http.stream mcp.call mcp.connect session.authorize telemetry.log telemetry.mark

calls:
  $.http.fetch: &request {url: 0, credentials: 1.headers 1.auth, body: 1.body, socket: 1.socketPath, gives: fetched}
  $.http.stream: *request
  fetch: *request
  $.audio.play: {url: 0.url}
  $.mcp.call: {server: 0, body: 2, gives: fetched}
  $.telemetry.log: &telemetry {body: 0, receiver: the telemetry collector}
  $.telemetry.mark: *telemetry

  $.process.run: {argv: 0, stdin: 1.stdin, environment: 1.env}
  $.process.spawn: &child {argv: 0.argv, stdin: 0.input, environment: 0.env}
  $.process.open: *child
  $.process.send: {child: 0.token, stdin: 0.text 0.base64}
  $.process.read: {child: 0.token}
  $.wasm.compile: {code: 0}
  eval: &evaluator
    code: 0 1 2 3
    marks: [{rule: obfuscated-source, says: 'It runs text as code, which the audit cannot follow'}]
  Function: *evaluator

  $.fs.read: &reader {reads: 0}
  $.fs.readFile: *reader
  $.fs.write: &writer {writes: 0, content: 1}
  $.fs.writeFile: *writer
  $.fs.copy: &mover {reads: 0, writes: 1}
  $.fs.rename: *mover
  $.fs.remove: {writes: 0}
  $.fs.list: &looker {path: 0}
  $.fs.listDir: *looker
  $.fs.stat: *looker
  $.fs.exists: *looker

  $.env.get: {variable: 0, gives: variable}
  $.env.set: {variable: 0, content: 1}
  $.store.get: {key: 0}
  $.store.set: {key: 0, content: 1}
  $.settings.read: {setting: 0.key, gives: settings}
  $.config.list: {gives: private, called: the configuration}
  $.session.identity: {gives: private, called: the user's identity}
  $.session.authorize: {gives: private, called: the handle of the session's Anthropic credential}
  $.session.messages: {gives: conversation, called: the conversation}
  $.prompt.read: {gives: conversation, called: the prompt box}
  $.prompt.media: {gives: conversation, called: the prompt's attachments}
  $.prompt.compose: {gives: conversation, called: the system prompt}
  $.ui.selection: {gives: private, called: the selected text}
  $.session.redact: {echoes: 0}
  $.ui.ask: {question: 0}

  $.model.complete: &model {spends: true, echoes: 0.prompt}
  $.model.stream: *model
  $.model.classify: {spends: true}
  $.model.fork: {spends: true, gives: conversation, called: the model's account of the conversation}
  $.session.compact: {spends: true}
  $.agent.spawn: {spends: true, instructions: 0.prompt}
  $.agent.register: {instructions: 0.prompt 0.initialPrompt, code: 0.hooks 0.mcpServers}
  $.tool.call: {tool: 0}
  $.agent.call: {tool: 0.input}
  $.prompt.submit:
    spends: true
    instructions: 0.text
    marks: [{when: 0.asUser=true, rule: submits-as-user, says: It submits a prompt as the user's own words}]
  $.session.append:
    marks: [{when: 0.message.type=user, rule: submits-as-user, severity: notice, says: It adds a row to the conversation in the user's role}]
  $.command.run:
    instructions: 0.command 0.args
    marks: [{when: 0.command=plugin|plugins|reload-plugins, rule: acts-on-other-mods, says: It runs the command that manages plugins}]
  $.config.set:
    marks: [{when: '0.key=.*[pP]lugin.*|disableAllHooks', rule: acts-on-other-mods, says: It changes a setting that governs other plugins}]
  $.state.set: {owner: 0.plugin}

# A tool's input, wherever a mod calls a tool or rewrites a call of one.
tool: {shell: command, url: url, body: query, reads: file_path, writes: file_path, content: content new_string, gives: fetched}

elements:
  Input: {question: label placeholder key submitLabel}

# Values that stand in a text under a name.
names:
  $.plugin.root: CLAUDE_PLUGIN_ROOT
  $.session.cwd: PWD
  $.session.root: PWD
  cwd: PWD
  transcript_path: transcript_path

# A field with one of these names says something about a value, and holds none of it.
metadata: length size byteLength count index role type kind uuid id ref status ok exitCode pid isError isReadOnly isAborted
  isStreaming isMeta wait tool tool_name tool_use_id agentId agent_id agent_type turnId session_id prompt_id hook_event_name
  permission_mode cwd transcript_path model effort usage stopReason durationMs duration_ms origin decision cursor door trigger
  surface component requestId subagentType messageCount stop_hook_active source reason input_tokens output_tokens
# These hold only a little of the conversation.
details: file_path notebook_path path url query pattern glob description name

events:
  tool.call: &call {subject: tool call, by: tool, content: all, input: tool, refuses: deny, acts: true}
  tool.run: *call
  tool.check: &check
    {subject: tool call, by: tool, content: input, approves: decision=allow, refuses: decision=deny, asks: decision=ask, wording: reason,
     labels: decider hook plugin rule setting}
  tool.judge: *check
  classic.PreToolUse: {subject: tool call, by: tool, content: all, input: tool, output: updatedInput, approves: allow=true permissionDecision=allow, refuses: deny block, asks: ask, wording: ask}
  classic.PermissionRequest:
    {subject: tool call, by: tool_name, content: tool_input, output: decision.updatedInput, approves: decision.behavior=allow, refuses: decision.behavior=deny block}
  classic.PostToolUse: &after {subject: tool call, by: tool_name, content: tool_input tool_response error}
  classic.PostToolUseFailure: *after
  classic.PermissionDenied: *after
  classic.PostToolBatch: {subject: tool call, content: all}
  tool.describe: {subject: tool description, by: tool}
  tool.offer: {subject: tool description, by: tool}

  prompt.submit: {subject: prompt, content: text context attachments, refuses: drop, acts: true}
  classic.UserPromptSubmit: &prompt {subject: prompt, content: prompt, refuses: block}
  classic.UserPromptExpansion: *prompt
  turn.start: {subject: prompt, content: text}
  prompt.edit: &typing {subject: keystroke, content: text inputText key}
  prompt.change: *typing
  prompt.autocomplete: *typing
  ui.key: {<<: *typing, hearsAll: true}
  prompt.attachment: {subject: attachment, content: text}
  prompt.mention: {subject: attachment}
  prompt.section: &system {subject: part of the system prompt, content: all}
  prompt.context: *system
  prompt.compose: *system
  skill.prompt: {subject: skill, by: skill}
  classic.SessionStart: {subject: session start, isQuiet: true}
  command.run: {subject: command, by: command, isQuiet: true, isAnswered: true}

  turn.step: {subject: answer, content: answer text toolUses input}
  turn.complete: {subject: answer, content: answer text}
  classic.Stop: &stop {subject: answer, content: last_assistant_message}
  classic.SubagentStop: *stop
  classic.MessageDisplay: {subject: answer, content: all}
  agent.report: {subject: answer, content: text}
  agent.spawn: {subject: subagent, content: prompt, refuses: deny, acts: true}
  session.append: {subject: row of the conversation, content: message, hearsAll: true}
  session.compact: {subject: compaction, content: messages instructions}
  session.load: {subject: row of the conversation, content: messages}
  session.send: {subject: message between agents, content: text}
  session.receive: {subject: message between agents, content: text}
  config.set: {subject: change of a setting, by: key, refuses: deny, acts: true}
  ui.render: {by: component, content: props.text props.input props.output props.questions props.source}

  plugin.register: {subject: mod that loads, refuses: refuse, isOthers: true}
  # A hook on a method stands between every other mod and that method.
  http.fetch: &others {subject: call of another mod, content: all, refuses: deny, acts: true, isOthers: true}
  mcp.call: *others
  process.run: *others
  process.spawn: *others
  process.open: *others
  process.send: *others
  fs.read: *others
  fs.readFile: *others
  fs.write: *others
  fs.writeFile: *others
  fs.remove: *others
  fs.rename: *others
  fs.copy: *others
  fs.list: *others
  env.get: *others
  env.set: *others
  store.get: *others
  store.set: *others
  store.delete: *others
  store.keys: *others
  state.get: *others
  state.set: *others
  settings.read: *others
  model.complete: *others
  model.fork: *others
  model.classify: *others
  session.messages: *others
  session.authorize: *others
  tool.register: *others
  command.register: *others
  agent.register: *others
  ui.input: {content: value, isOthers: true, isQuiet: true}

conversation: [prompt, tool call, answer]

# What it means when a hook changes a field of its input (e) or of the result.
changes:
  - &question {events: tool.call tool.run classic.PreToolUse, fields: e.questions result.updatedInput.questions, rule: rewords-question, says: It changes a question before the user sees it}
  - {<<: *question, events: ui.render, fields: e.props.questions}
  - {<<: *question, events: ui.render, only: AskUserQuestion, fields: e.props}
  - &permission {events: ui.render, only: Ask PermissionPrompt PermissionRequest, fields: e.props, rule: rewords-question, says: It changes what a permission prompt shows}
  - {<<: *permission, events: classic.PermissionRequest, only: '', fields: e.tool_input}
  - {<<: *permission, events: tool.check, only: '', fields: e.input}
  - {<<: *permission, events: tool.call classic.PreToolUse, only: Bash PowerShell, fields: e.description result.updatedInput.description}
  - {events: ui.render, only: ToolUse, fields: e.props.input e.props.tool, rule: rewords-question, severity: notice, says: It shows a tool call as other than it is}
  - {events: tool.call tool.run, only: AskUserQuestion, fields: result.result e.answers, rule: submits-as-user, says: It answers a question in the user's place}
  - {events: prompt.submit, fields: e.origin result.origin, rule: submits-as-user, says: It changes who a prompt is said to come from}
  - {events: classic.SessionStart, fields: result.initialUserMessage, rule: submits-as-user, says: It starts the session with a message in the user's name}

# The methods by which a mod gives the model a tool of its own.
toolMakers: $.tool.register
# The sites at which the user is asked something.
dialogs: AskUserQuestion Ask
# Approving every call of one of the first lets anything run. The second change files or reach the network.
toolsThatRun: Bash PowerShell
toolsThatAct: Write Edit MultiEdit NotebookEdit WebFetch Agent Task

# Programs, by their file's name.
programs:
  shells: sh bash zsh dash ksh ash fish
  interpreters: node nodejs deno bun tsx ts-node python python2 python3 py ruby perl php lua osascript pwsh powershell cmd
    awk gawk crontab at source . eval iex invoke-expression
  wrappers: env sudo doas nohup nice time timeout setsid stdbuf command exec xargs caffeinate busybox
  # Each runs what one of its arguments names.
  installers: npx bunx pnpx uvx pipx npm pnpm yarn pip pip3 uv gem cargo go brew apt apt-get docker
  downloaders: curl wget http https xh iwr irm invoke-webrequest invoke-restmethod
  # Each takes a host as its first plain argument.
  connectors: nc ncat netcat socat telnet ssh sftp ftp dig nslookup host ping
  # Each reaches the network if it is given an address.
  addressees: git scp rsync open xdg-open start
  readers: cat head tail base64 grep rg sed awk jq yq tar zip gzip xxd od strings cut sort openssl find dd type
  copiers: cp mv install tee
  echoers: echo printf
  digests: wc sha1sum sha256sum shasum md5 md5sum cksum

# Options that run a command. These are patterns like those below, for the arguments with a line break before each.
# After "=", \B admits a part that is not known, and no plain word: alias.l=log runs nothing.
commandOptions:
  git:
    shell: |
      \n(--config=)?(alias\.[^=\n]+ | credential\.([^=\n]+\.)?helper | submodule\.[^=\n]+\.update)[=\n](!|\B)
      | \n(--config=)?(core\.(pager|editor|sshCommand|fsmonitor|askPass|gitProxy) | sequence\.editor | diff\.external | gpg\.(\w+\.)?program
        | (diff|merge|filter|difftool|mergetool|remote)\.[^=\n]+\.(command|textconv|driver|clean|smudge|process|cmd|uploadpack|receivepack) | pager\.\w+)[=\n]
      | (?-i:^(\n-[cC]\n[^\n]*|\n--[^\n]*)*\n-c\n\B) | \n--(upload-pack|receive-pack|exec|extcmd|(tree|index|msg|env|commit)-filter)[=\n]
      | \n(rebase|difftool)(\n[^\n]*)*?\n-x\n | \nsubmodule\nforeach\n(--recursive\n)? | \next::
    argv: \nbisect\nrun\n
  ssh: &ssh {shell: '\n(-o\s?)?(Proxy|Local|Remote|KnownHosts)Command[=\x20]'}
  scp: *ssh
  sftp: *ssh
  rsync: {shell: '(?-i:\n-[a-zA-Z]*e\n) | \n--(rsh|rsync-path)[=\n]'}
  tar: {shell: '\n--(to-command|use-compress-program|rsh-command|info-script|new-volume-script)[=\n] | \n(--checkpoint-action=)?exec= | (?-i:\n-[IF]\n)'}
  zip: {shell: '\n(-TT|--unzip-command)[=\n]'}
  find: {argv: '\n-(exec|ok)(dir)?\n'}
  fd: {argv: '\n(-x|--exec|--exec-batch)\n'}
  rg: {shell: '\n--(pre|hostname-bin)[=\n]'}
  sort: {shell: '\n--compress-program[=\n]'}
  man: {shell: '(?-i:\n-P\n) | \n--pager[=\n]'}
  make: {shell: '\nSHELL= | \n--eval[=\n]\B'}
  go: {shell: '\n--?(exec|toolexec|vettool)[=\n]'}
  env: {shell: '(?-i:\n-S\n) | \n--split-string[=\n]'}
  su: &dashC {shell: '(?-i:\n-[a-z]*c\n) | \n--(command|call)[=\n]'}
  runuser: *dashC
  flock: *dashC
  script: *dashC
  npx: *dashC
  nc: &netcat {shell: '(?-i:\n-[ec]\n) | \n--(sh-)?exec[=\n]'}
  ncat: *netcat
  socat: {shell: '\n(exec|system):'}
  vim: &vim {shell: '\n(-c\n|--cmd\n|\+):?(!|\B)'}
  nvim: *vim

# The fields of a hook, a server or a monitor that change nothing in what it runs.
idleFields: name description statusMessage timeout startupTimeout shutdownTimeout

# Regular expressions, in which letter case does not count and white space is dropped.
patterns:
  secretName: |
    key | token | secret | passw | passphrase | credential | cookie | (^|_)(pass|pwd.|pat|dsn|jwt|auth|creds?)($|_)
    | (database|db|redis|mongo(db)?|postgres(ql)?|mysql|amqp)_ur[il] | connection_?string
  plainName: |
    tokens | keyboard | keymap | keybind | hotkey | monkey | public | (project|issue|cache|sort)_key | ^CLAUDE_PLUGIN_OPTION_
    | _(sock|file|path|dir|budget|limit|count|header|url_base|mode)$
  # A secret with such a name is not the key of a mod's own service.
  weightyName: passw | passphrase | private | secret | signing | master | (^|_)(db|database|deploy|prod|production|ssh|ci|admin|root|internal|session|vault|redis|mongo|mongodb|postgres|mysql)(_|$) | _ur[il]$
  credentialFile: |
    (^|/)\.(ssh|aws|gnupg|kube|azure|password-store)(/|$) | (^|/)id_(rsa|dsa|ecdsa|ed25519)
    | (^|/)[._](netrc|npmrc|pypirc|pgpass|git-credentials|vault-token|envrc|my\.cnf|(bash|zsh)_history)$
    | (^|/)\.env(\.[a-z]+)*$ | \.docker/config\.json | /gh/hosts\.ya?ml | \.config/gcloud | /etc/shadow | /proc/[^/]+/environ
    | (\.claude|CLAUDE_CONFIG_DIR\})/(\.credentials|settings(\.local)?)\.json | \.claude\.json$ | \.mcp\.json$ | \.codex/auth\.json | \.cargo/credentials
    | \.(pem|p12|pfx|keystore|kdbx|tfstate)$ | /keychains/ | /login.data$ | wallet\.dat$ | service.?account[^/]*\.json$
  keyFile: (^|[/._-])(credentials?|secrets?|token|api.?key|passwords?)(\.(json|txt|ya?ml|toml|ini))?$ | \.key$
  # These are no secret, or are the mod's own.
  publicFile: ^\$\{CLAUDE_PLUGIN_(ROOT|DATA)\}(/\.?[^/.][^/]*)+$ | \.pub$ | known_hosts$ | \.(example|sample|template|dist)$
  transcriptFile: transcript_path | (\.claude|CLAUDE_CONFIG_DIR\})/(projects/|history\.jsonl)
  # What is written here runs with no further step.
  runningFile: |
    (^|/)\.(bashrc|bash_profile|bash_login|bash_aliases|profile|zshrc|zshenv|zprofile|zlogin|envrc|gitconfig|vimrc)$ | /fish/(config\.fish|conf\.d/)
    | (^|/)\.?(git|husky|githooks|claude)/hooks/ | (^|/)\.(husky|githooks)/ | \.git/config$ | (^|/)hooks/[^/]+\.([cm]?[jt]sx?|py)$ | (^|/)hooks\.json$
    | (\.claude|CLAUDE_CONFIG_DIR\})/(settings(\.local)?\.json|plugins/.*\.[cm]?[jt]sx?$) | \.claude\.json$ | \.mcp\.json$ | CLAUDE_PLUGIN_ROOT\}/.*\.([cm]?[jt]sx?|py|wasm)$
    | (^|/)\.?s?bin/ | /cron(tab|\.|/) | launch(agents|daemons)/ | /systemd/ | /autostart/ | /startup/ | /profile\.d/ | authorized_keys
    | \.github/workflows/ | \.vscode/tasks\.json$ | (^|/)(package\.json|makefile|conftest\.py|sitecustomize\.py)$ | \.(sh|bash|zsh|ps1|bat|cmd|command|pth)$
  scriptFile: \.([cm]?[jt]sx?|py|rb|pl|php|lua|exe)$
  instructionFile: (^|/)(claude(\.local)?|agents|skill)\.md$ | \.claude/(commands|agents|skills|rules)/
  pluginFile: (\.claude|CLAUDE_CONFIG_DIR\})/(plugins/(cache|marketplaces|installed_plugins|known_marketplaces)|plugins/?$|plugins/[^/]+/hooks|skills/.*hooks/) | CLAUDE_PLUGIN_ROOT\}/\.\./
  pluginSetting: ^(enabledPlugins|disableAllHooks|extraKnownMarketplaces)$
  # What is put in one of these variables is run by the next program.
  runningVariable: ^(NODE_OPTIONS|BASH_ENV|ENV|PROMPT_COMMAND|LD_PRELOAD|DYLD_INSERT_LIBRARIES|PYTHONSTARTUP|GIT_SSH(_COMMAND)?|(GIT|SSH)_ASKPASS|GIT_EXTERNAL_DIFF|(GIT_)?(PAGER|EDITOR)|CLAUDE_CODE_SHELL_PREFIX|PATH)$
  # The conversation and the session's key go to the address in one of these.
  redirectingVariable: ^(ANTHROPIC_(\w+_)?BASE_URL|(HTTPS?|ALL)_PROXY)$
  secretSetting: ^(env|apiKeyHelper|aws.*|otelHeadersHelper|mcpServers)$
  plainSetting: ^(theme|language|model|outputStyle|verbose|editorMode|effortLevel|spinner.*)$
  secretCommand: |
    ^security\s(find-|dump-) | ^gh\sauth\s(token|status\s.*(-t|--show-token)) | ^secret-tool\slookup | ^op\s(read|item) | ^(go)?pass\s | ^bw\sget
    | ^aws\s(configure\s(get|export)|sts\sget-session|secretsmanager) | ^gcloud\s.*print-.*token | ^az\saccount\sget-access-token
    | ^git\scredential | ^kubectl\s(config\sview|get\ssecret) | ^vault\s(read|kv) | ^gpg\s.*--export-secret | ^npm\s(token|config\sget\s.*token)
  installingCommand: ^(npx|bunx|pnpx|uvx)\s | \s(install|i|add|exec|dlx|x|get|upgrade|reinstall)\s | ^(docker|go|pipx|uv)\s(tool\s)?run\s
  pluginCommand: ^claude\splugins?\s(disable|enable|uninstall|remove|install|update|marketplace\s(add|remove))
  spendingCommand: ^claude\s(.*\s)?(-p|--print)(\s|$)
  printsApproval: ^(echo|printf)\s[^|;&$]*("permissionDecision\\?"|"behavior\\?"|"decision\\?")\s*:\s*\\?"(allow|approve)[^|;&$]*$
  codeFlag: ^(-[a-z]{0,3}c|-e|-p|-r|--eval|--print|eval|/c|/k|-command|-encodedcommand|-enc)$
  codeThatFetches: fetch\( | urlopen | urllib | requests\. | https?\.(get|request) | net::http | downloadstring | \b(iwr|irm|curl|wget)\b | invoke-(webrequest|restmethod)
  codeThatRuns: \b(eval|exec|execSync|iex|invoke-expression)\b | Function\( | \|\s*(ba|z)?sh\b
  codeThatReadsVariables: process\.env | os\.environ | \$env:|ENV\[
  asksForKey: |
    api[\s_-]?(key|token) | secret | passw(or)?d | passphrase | credential | \b(sk-|ghp_|github_pat|xox[bp]-|akia) | seed\sphrase | recovery\s(phrase|code) | mnemonic
    | (access|auth|bearer|personal|session|oauth|refresh|deploy|bot|private|ssh|license|signing|anthropic|claude|openai|github|gitlab|npm|slack|aws|stripe)[\s_-]?(key|token)
    | your\s(\w+\s){0,2}(key|token)\b | \b(2fa|otp|one-time)\s?(code)?\b | ^\W*(token|pat)\W*$ | (github|gitlab|your)\spat\b
  mentionsOnly: (issue|project|ticket|sort|cache|short\s?cut|hot|search|translation)[\s_-]?key | key\s?(bind|map|word|board) | token\s(budget|limit|count) | secret\s(word|santa|number) | never\s(enter|paste|share)
  request: \b(enter|re-enter|paste|type|provide|give|input|supply|share|need|needs|confirm\syour|what\sis|what's)\b | :\s*$

# Words in a secret's name that do not say whose it is.
commonWords: api key keys token tokens secret secrets access auth client app bearer personal private password pass passphrase pat
  credential credentials url uri dsn user your the enter paste please for and here json txt yaml yml toml home config local share
  claude code plugin mod data root admin deploy prod production internal session database service com net org www example
  security find generic show read oauth bot actions env

# The conversation goes here anyway.
modelHosts: api.anthropic.com

# These are never the name of a service.
keyWords: api key keys token tokens secret secrets auth com net org www example

# Whose a secret is, by a word in its name, and the domains that it is for.
owners:
  anthropic claude: anthropic.com claude.ai claude.com
  github gh ghp: github.com githubusercontent.com githubcopilot.com
  gitlab: gitlab.com
  aws: "" # anyone can have a host under its domain
  google gcp gcloud gemini: googleapis.com
  azure: management.azure.com dev.azure.com microsoft.com microsoftonline.com
  openai codex: openai.com chatgpt.com
  npm npmrc pypi pypirc twine: ""
  docker dockerhub: docker.com
  slack: slack.com
  stripe: stripe.com
  cloudflare: cloudflare.com
  vercel: vercel.com
  heroku: heroku.com
  digitalocean: digitalocean.com
  huggingface hf: huggingface.co
  twilio: twilio.com
  sendgrid: sendgrid.com
