import type * as Claude from 'claude-code';
import { Ledger } from './Ledger.js';
import { Sample } from './Sample.js';

const ledger = new Ledger();
let live: Sample | undefined;

async function* measure($: Claude.EngineInterface, step: Claude.TurnStepInput, next: Claude.StreamNext<'turn.step'>) {
    const sample = new Sample(step, performance.now());
    const stream = next(step);
    live = sample;
    try {
        for await (const chunk of stream) {
            sample.observe(chunk, performance.now());
            yield chunk;
        }
        return (sample.result = await stream.result);
    } finally {
        live = undefined;
        ledger.add(step.turnId, sample);
        if (!next.signal.aborted) {
            $.ui.invalidate('ui.render');
        }
    }
}

export function register(on: Claude.On): void {
    on('turn.step', async function* ($, e, next) {
        if (e.agentId === undefined) {
            return yield* measure($, e, next);
        }
        const result = yield* next(e);
        $.ui.log(`${e.agentId} asked for ${result.toolUses.map((use) => use.name).join(', ')}`, { to: 'debug' });
        return result;
    });

    on('turn.complete', async function ($, e, next) {
        const sample = ledger.lastOf(e.turnId);
        if (e.reason === 'refusal') {
            $.ui.log(`Refused: ${e.refusal.explanation ?? e.refusal.category ?? 'no reason given'}`);
        } else if (sample?.wasCutOff) {
            $.ui.toast('The answer reached the output limit.');
        } else if (sample && !e.isAborted) {
            $.ui.status(`${sample.tokensPerSecond.toFixed(0)} tok/s over ${(e.durationMs / 1000).toFixed(1)} s`);
        }
        return next(e);
    });

    on('ui.render', { component: 'Spinner' }, function (_$, e, next) {
        if (!live || e.props.mode === 'requesting') {
            return next(e);
        }
        const props = Object.assign({}, e.props, { suffix: `${e.props.suffix} ${live.tokensPerSecond.toFixed(0)} tok/s` });
        return next({ ...e, props });
    });

    on('session.start', async function ($, e, next) {
        if (e.isInteractive) {
            await $.command.register({ name: 'speed', description: 'List the timing of each request', aliases: ['tps'] });
        }
        return next(e);
    });

    on('command.run', { command: 'speed' }, function () {
        return { text: [...ledger.lines()].join('\n'), isTextDisplayOnly: true };
    });

    on('session.end', { reason: 'clear' }, function ($, e, next) {
        ledger.clear();
        $.ui.status(undefined);
        return next(e);
    });
}
