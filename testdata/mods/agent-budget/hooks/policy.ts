import type { AgentInfo, AgentSpawnInput, AgentSpawnResult, AgentStatus, Timer } from "claude-code";
import type { Ports } from "./ports";

const ACTIVE: ReadonlySet<AgentStatus> = new Set(["pending", "running", "waiting"]);
const PATIENCE_MS = 15 * 60_000;

export type Decision = { kind: "refuse"; reason: string } | { kind: "run"; input: AgentSpawnInput };

interface Job {
  input: AgentSpawnInput;
  outcome: AgentSpawnResult;
  nudged: boolean;
}

export class Policy {
  readonly #ports: Ports;
  readonly #jobs = new Map<string, Job>();
  #timer: Timer | null = null;

  constructor(
    ports: Ports,
    readonly cap: number,
  ) {
    this.#ports = ports;
  }

  #active = async (): Promise<AgentInfo[]> => (await this.#ports.agents()).filter((a) => ACTIVE.has(a.status));

  async decide(input: AgentSpawnInput): Promise<Decision> {
    if (input.resume || input.fork) return { kind: "run", input };

    const [active, limits] = await Promise.all([this.#active(), this.#ports.limits()]);
    if (active.length >= Math.min(this.cap, limits.concurrent)) {
      return { kind: "refuse", reason: `Wait for one of these first: ${active.map((a) => a.description).join("; ")}` };
    }
    if (input.model !== undefined || input.parentModel.includes("haiku")) return { kind: "run", input };

    const label = await this.#ports.classify(input.prompt, ["lookup", "reasoning"]);
    return { kind: "run", input: label === "lookup" ? { ...input, model: "haiku" } : input };
  }

  started(input: AgentSpawnInput, outcome: AgentSpawnResult): void {
    if (outcome.agentId === undefined) return;
    this.#jobs.set(outcome.agentId, { input, outcome, nudged: false });
    this.#timer ??= this.#ports.time.every(30_000, this.patrol.bind(this));
  }

  finished(agentId: string): string | undefined {
    const job = this.#jobs.get(agentId);
    this.#jobs.delete(agentId);
    if (this.#jobs.size === 0) {
      this.#timer?.cancel();
      this.#timer = null;
      this.#ports.say.status();
    }
    return job && `${job.input.subagentType} on ${job.outcome.model}`;
  }

  async patrol(): Promise<void> {
    const { time, say } = this.#ports;
    const now = await time.now();
    let usd = 0;
    for (const agent of await this.#active()) {
      usd += agent.cost?.usd ?? 0;
      const job = this.#jobs.get(agent.id);
      if (!job || job.nudged || now - agent.startTime < PATIENCE_MS) continue;

      const sent = await this.#ports.tell(agent.id, "Please finish and report what you have.");
      job.nudged = sent.isDelivered;
      if (!sent.isDelivered) say.toast(`${agent.label}: ${sent.reason}`, { priority: "low", timeoutMs: 5000 });
    }
    say.status(`agents: $${usd.toFixed(2)}`);
  }
}
