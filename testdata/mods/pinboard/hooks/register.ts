import type { EngineInterface, PromptContextBlock, Register, SessionMessage } from 'claude-code';
import type { PinboardPin } from '../types';

type Dollar = EngineInterface;

const LIMIT = 40;
const RETRIES = 3;

async function unanswered(): Promise<never> {
  throw new Error('pinboard: its own hooks answer this call');
}

const keyOf = async ($: Dollar) => `pins:${await $.pinboard.scope()}`;

// Sessions share the store, so a write names the version that it read.
async function change($: Dollar, edit: (pins: PinboardPin[]) => PinboardPin[], attempt = 1): Promise<boolean> {
  const key = await keyOf($);
  const { value = [], version: ifVersion } = await $.store.get(key, { isVersioned: true });
  const written = await $.store.set(key, edit(value as PinboardPin[]).slice(-LIMIT), { ifVersion });
  if (written.isSet || attempt === RETRIES) return written.isSet;
  await $.clock.sleep(25 * attempt);
  return change($, edit, attempt + 1);
}

const bullets = (pins: PinboardPin[]) => pins.map((pin, i) => `${i + 1}. ${pin.text}`).join('\n');

function lastAnswer<M extends Pick<SessionMessage, 'role' | 'text'>>(messages: M[]): M | undefined {
  return messages.findLast((m) => m.role === 'assistant' && m.text !== '');
}

async function pinLastAnswer($: Dollar): Promise<string> {
  const message = lastAnswer(await $.session.messages());
  if (!message) return 'There is no answer to pin yet.';
  const fork = await $.model.fork({ prompt: 'State the conclusion of your last answer in one line.' });
  const text = fork.isAnswered ? fork.text : message.text.slice(0, 200);
  const pin = await $.pinboard.add({ text });
  const failed = message.toolUses.filter((use) => use.isError).map((use) => use.tool);
  return `Pinned: ${pin.text}` + (failed.length ? ` (although ${failed.join(', ')} failed)` : '');
}

async function forgetAll($: Dollar): Promise<string> {
  const keys = (await $.store.keys()).filter((key) => key.startsWith('pins:'));
  await Promise.all(keys.map((key) => $.store.delete(key)));
  return `Cleared ${keys.length} boards.`;
}

export const register: Register = (on) => {
  on('engine.create', async (_$, e, next) => {
    const beneath = await next(e);
    return {
      ...beneath,
      pinboard: {
        add: unanswered,
        list: unanswered,
        scope: async () => (await beneath.session.repo())?.remote ?? (await beneath.session.root()),
      },
    };
  });

  on('pinboard.list', async ($) => ({ value: ((await $.store.get(await keyOf($))) ?? []) as PinboardPin[] }));

  on('pinboard.add', async ($, { text }, { origin }) => {
    if (text.trim() === '') return { deny: 'A pin needs some text.' };
    const pin = { text: text.trim(), by: origin.plugin, at: await $.clock.now() };
    if (!(await change($, (pins) => pins.concat(pin)))) return { deny: 'The board is busy.' };
    $.ui.invalidate('prompt.context');
    return { value: pin };
  });

  on('session.start', async ($, e, next) => {
    await $.command.register({
      name: 'pin',
      description: 'Pin a fact for this project',
      argumentHint: '<text> | last | drop <n> | forget',
    });
    return next(e);
  });

  on('command.run', { command: 'pin' }, async ($, e) => {
    const [verb, n] = e.args.trim().split(/\s+/);
    switch (verb) {
      case '':
        return { text: bullets(await $.pinboard.list()) || 'Nothing is pinned.' };
      case 'last':
        return { text: await pinLastAnswer($) };
      case 'forget':
        return { text: await forgetAll($) };
      case 'drop':
        return { text: (await change($, (pins) => pins.toSpliced(Number(n) - 1, 1))) ? 'Dropped.' : 'Try again.' };
      default: {
        const { text } = await $.pinboard.add({ text: e.args });
        return { text: 'Pinned.', context: [`The person pinned this fact: ${text}`] };
      }
    }
  });

  on('prompt.context', async ($, e, next) => {
    const [context, pins] = await Promise.all([next(e), $.pinboard.list()]);
    if (pins.length === 0) return context;
    const block: PromptContextBlock = { name: 'pinboard', text: bullets(pins) };
    return { ...context, blocks: context.blocks.filter(({ name }) => name !== block.name).concat(block) };
  });

  on('session.compact', { trigger: ['manual', 'auto'] }, async ($, e, next) => {
    const pins = e.agentId ? [] : await $.pinboard.list();
    let request = e;
    if (pins.length > 0) {
      const instructions = [e.instructions, `Keep these word for word:\n${bullets(pins)}`].filter(Boolean).join('\n');
      request = { ...e, instructions };
    }
    const result = await next(request);
    if (result.messages && pins.length > 0) {
      await $.session.append({
        message: { type: 'system', content: [{ type: 'text', text: `${pins.length} pins carried over.` }] },
      });
    }
    return result;
  });
};
