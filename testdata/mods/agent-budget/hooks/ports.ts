import type { AgentInfo, AgentLimits, EngineInterface, Timer, ToastOptions } from "claude-code";

/** What the policy needs from the outside, so that it can be tested with plain objects. */
export interface Ports {
  agents(): Promise<AgentInfo[]>;
  limits(): Promise<AgentLimits>;
  classify(text: string, labels: readonly string[]): Promise<string | undefined>;
  tell(agentId: string, text: string): ReturnType<EngineInterface["session"]["send"]>;
  readonly time: {
    now(): Promise<number>;
    every(ms: number, tick: () => void): Timer;
  };
  readonly say: {
    toast(text: string, options?: ToastOptions): void;
    status(text?: string): void;
  };
}

export function portsOf($: EngineInterface): Ports {
  return {
    agents: () => $.agent.list(),
    limits: () => $.agent.limits(),
    classify: (text, labels) => $.model.classify(text, labels, { model: "haiku" }),
    tell: (agentId, text) => $.session.send({ to: { agentId }, text }),
    time: {
      now: () => $.clock.now(),
      every: (ms, tick) => $.clock.every(ms, tick),
    },
    say: {
      toast: (text, options) => $.ui.toast(text, options),
      status: (text) => $.ui.status(text),
    },
  };
}
