import type { TurnStepChunk, TurnStepInput, TurnStepResult, TurnUsage } from 'claude-code';

/** One model request, from the moment it is sent until its stream ends. */
export class Sample {
    public readonly tools: string[] = [];
    public usage: TurnUsage | null = null;
    private firstAt?: number;
    private lastAt = 0;
    private characters = 0;
    #result?: TurnStepResult;

    public constructor(
        public readonly request: TurnStepInput,
        private readonly sentAt: number,
    ) {}

    public observe(chunk: TurnStepChunk, at: number): void {
        this.firstAt ??= at;
        this.lastAt = at;
        switch (chunk.kind) {
            case 'text':
            case 'thinking':
                this.characters += chunk.text.length;
                break;
            case 'input':
                this.characters += chunk.json.length;
                break;
            case 'tool':
                this.tools.push(chunk.name);
                break;
            case 'stop':
                this.usage = chunk.usage;
                break;
        }
    }

    public set result(value: TurnStepResult) {
        this.#result = value;
    }

    public get model(): string {
        return this.usage?.model ?? this.request.model;
    }

    public get latencyMs(): number {
        return (this.firstAt ?? this.sentAt) - this.sentAt;
    }

    public get tokensPerSecond(): number {
        const remote = (this.#result?.serverToolUses ?? []).reduce(
            (ms, use) => ms + (use.endedAt ?? use.startedAt) - use.startedAt,
            0,
        );
        const ms = this.lastAt - (this.firstAt ?? this.lastAt) - remote;
        return ms > 0 ? (1000 * (this.usage?.output_tokens ?? this.characters / 4)) / ms : 0;
    }

    public get wasCutOff(): boolean {
        return this.#result?.stopReason === 'max_tokens';
    }
}
