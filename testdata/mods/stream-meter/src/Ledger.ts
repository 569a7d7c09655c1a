import type { TurnUsage } from 'claude-code';
import type { Sample } from './Sample.js';

class Groups<T> {
    protected readonly groups = new Map<string, T[]>();

    public add(key: string, item: T): void {
        const group = this.groups.get(key);
        if (group) {
            group.push(item);
        } else {
            this.groups.set(key, [item]);
        }
    }
}

export class Ledger extends Groups<Sample> {
    private static hitRate(usage: TurnUsage): number {
        const all = usage.input_tokens + usage.cache_read_input_tokens + usage.cache_creation_input_tokens;
        return all === 0 ? 0 : usage['cache_read_input_tokens'] / all;
    }

    public lastOf(turnId: string): Sample | undefined {
        return this.groups.get(turnId)?.at(-1);
    }

    public clear(): void {
        this.groups.clear();
    }

    public *lines(): Generator<string> {
        for (const [turnId, samples] of this.groups) {
            yield `turn ${turnId.slice(0, 8)}`;
            for (const { request, usage, model, latencyMs, tools } of samples) {
                const cache = usage ? `${Math.round(100 * Ledger.hitRate(usage))}% cached` : 'no usage';
                yield `  #${request.index} ${model} (${request.effort ?? 'default'}), ${request.messageCount} messages, ` +
                    `${Math.round(latencyMs)} ms, ${cache} ${tools.join(' ')}`;
            }
        }
    }
}
