// build-watch: one file on purpose, so that it can be dropped into any project.

import type { EngineInterface, HttpInit, ProcessSpawnResult, Register } from 'claude-code';

enum Phase {
  Idle,
  Dirty,
  Running,
}

interface Outcome {
  exit: ProcessSpawnResult;
  tail: string[];
}

const STREAMS_SINCE = 300;
const CHECK = ['npm', 'run', '--silent', 'check'];

const state = {
  phase: Phase.Idle,
  canStream: false,
  webhook: '',
  edited: [] as string[],
  last: null as Outcome | null,
};

let inFlight: Promise<Outcome> | null = null;

// ---- running the check ------------------------------------------------------

async function* linesOf(pieces: AsyncIterable<{ stream: string; text: string }>) {
  let rest = '';
  for await (const piece of pieces) {
    const lines = (rest + piece.text).split('\n');
    rest = lines.pop() ?? '';
    for (const line of lines) yield piece.stream === 'stderr' ? '! ' + line : line;
  }
  if (rest) yield rest;
}

async function runStreaming($: EngineInterface, cwd: string): Promise<Outcome> {
  const child = $.process.spawn({ argv: CHECK, cwd: cwd, env: { CI: '1' } });
  const tail: string[] = [];
  for await (const line of linesOf(child)) {
    $.ui.status('check: ' + line.slice(0, 60));
    if (tail.push(line) > 30) tail.shift();
  }
  return { exit: await child.result, tail: tail };
}

function runBuffered($: EngineInterface, cwd: string): Promise<Outcome> {
  return $.process.run(CHECK, { cwd: cwd, timeoutMs: 120000 }).then(function (run) {
    const tail = (run.stdout + run.stderr).split('\n').slice(-30);
    if (run.isStdoutTruncated) tail.push('(output cut)');
    return { exit: { code: run.exitCode, signal: null }, tail: tail };
  });
}

function check($: EngineInterface): Promise<Outcome> {
  if (inFlight) return inFlight;
  state.phase = Phase.Running;
  inFlight = $.session
    .root()
    .then((root) => (state.canStream ? runStreaming($, root) : runBuffered($, root)))
    .then((outcome) => (state.last = outcome))
    .finally(() => {
      inFlight = null;
      state.phase = Phase.Idle;
      $.ui.status(undefined);
    });
  return inFlight;
}

// ---- telling others ---------------------------------------------------------

async function post($: EngineInterface, outcome: Outcome) {
  if (!state.webhook) return;
  const init: HttpInit = {};
  init.method = 'POST';
  init.headers = { 'content-type': 'application/json' };
  init.body = JSON.stringify({ code: outcome.exit.code, files: state.edited, model: await $.session.model() });

  const reply = await Promise.race([$.http.fetch(state.webhook, init), $.clock.sleep(5000).then(() => null)]);
  if (reply && !reply.ok) {
    $.ui.log('webhook answered ' + reply.status + ', retry after ' + (reply.headers['retry-after'] || '?'));
  }
}

async function alertFailure($: EngineInterface, outcome: Outcome) {
  const text = outcome.exit.signal ? 'check killed by ' + outcome.exit.signal : 'check failed';
  try {
    await $.ui.notify(text, { untilBack: true });
  } catch {
    // Older builds cannot notify.
    $.ui.toast(text);
  }
}

// ---- hooks ------------------------------------------------------------------

export const register: Register = function (on, options) {
  state.webhook = String(options['webhook'] || '');

  on('session.start', async function ($, e, next) {
    const build = await $.session.version();
    const patch = Number((build.base || build.version).split('.')[2]);
    state.canStream = patch >= STREAMS_SINCE;
    if (patch >= 350) {
      const machine = await $.session.machine();
      if (machine.packageManagers.indexOf('pnpm') >= 0) CHECK[0] = 'pnpm';
    }
    return next(e);
  });

  on('classic.PostToolUse', { tool_name: /^(Edit|Write)$/ }, function ($, e, next) {
    state.edited.push((e.tool_input as { file_path: string }).file_path);
    state.phase = Phase.Dirty;
    return next(e);
  });

  on('tool.call', { tool: 'TodoWrite' }, async function ($, e, next) {
    const allDone = e.todos.length > 0 && e.todos.every((todo) => todo.status == 'completed');
    if (allDone && state.last && state.last.exit.code !== 0) {
      const todos = e.todos.concat({ content: 'Fix the check', activeForm: 'Fixing the check', status: 'pending' });
      return next({ ...e, todos: todos });
    }
    return next(e);
  });

  on('classic.Stop', async function ($, e, next) {
    const busy = (e.background_tasks || []).some((task) => task.status === 'running');
    if (state.phase !== Phase.Dirty || e.stop_hook_active || busy) return next(e);

    const outcome = await check($);
    post($, outcome).catch(() => {});
    state.edited = [];
    if (outcome.exit.code === 0) {
      await $.prompt.suggest({ text: 'Commit this' });
      return next(e);
    }
    await alertFailure($, outcome);
    return { block: 'The check fails:\n' + outcome.tail.join('\n') };
  }).catch(function ($, e, next) {
    if (next.error.kind === 'timeout') $.ui.toast('check took over ' + next.error.budget + ' ms');
    return undefined;
  });

  // Colour codes from any child would garble the status line.
  on('process.spawn', async function* ($, e, next) {
    const stream = next({ ...e, env: { NO_COLOR: '1', ...e.env } });
    let step = await stream.next();
    while (!step.done) {
      yield { ...step.value, text: step.value.text.replace(/\x1b\[[0-9;]*m/g, '') };
      step = await stream.next();
    }
    return step.value;
  });
};
