import type { On, PluginOptions } from "claude-code";
import { Policy } from "./policy";
import { portsOf } from "./ports";

const SCOUT = {
  name: "scout",
  description: "Finds files and symbols, and changes nothing.",
  prompt: "Locate what you are asked for. Answer with paths and line numbers.",
  tools: ["Read", "Grep", "Glob"],
  model: "haiku",
  maxTurns: 12,
} as const;

function register(on: On, { maxAgents = 4 }: PluginOptions): void {
  const app: { policy?: Policy } = {};

  on("session.start", async ($, e, next) => {
    app.policy = new Policy(portsOf($), Number(maxAgents));
    await $.agent.register(SCOUT);
    await $.command.register({ name: "scout", description: "Send the scout to find something" });
    return next(e);
  });

  on("agent.spawn", async (_$, e, next) => {
    const decision = await app.policy?.decide(e);
    if (decision === undefined) return next(e);
    if (decision.kind === "refuse") return { deny: decision.reason };

    const outcome = await next(decision.input);
    app.policy!.started(decision.input, outcome);
    return outcome;
  }).catch((_$, e, next) => next(e));

  on("agent.report", async (_$, e, next) => {
    const who = app.policy?.finished(e.agentId);
    return who && e.status !== "completed" ? next({ ...e, text: `[${who} ${e.status}]\n${e.text}` }) : next(e);
  });

  on("tool.offer", { tool: "Agent" }, (_$, e, next) => (e.subagentType?.endsWith("scout") ? { isOffered: false } : next(e)));

  on("tool.call", { tool: "Agent" }, (_$, e, next) =>
    next(e.isolation === "worktree" && e.run_in_background === undefined ? { ...e, run_in_background: true } : e),
  );

  on("command.run", { command: "scout" }, async ($, e) => {
    const { deny, agentId } = await $.agent.spawn({
      prompt: e.args,
      description: "Scouting",
      subagentType: `${$.plugin.name}:${SCOUT.name}`,
    });
    return { text: deny ?? `Scout ${agentId} is on its way.` };
  });

  on("ui.render", { component: "AgentRow" }, (_$, e, next) => {
    const { tokenCount, contextWindowSize, label } = e.props;
    if (!contextWindowSize) return next(e);
    return next({ ...e, props: { ...e.props, body: `${label} ${Math.round((100 * tokenCount) / contextWindowSize)}%` } });
  });
}

export { register };
