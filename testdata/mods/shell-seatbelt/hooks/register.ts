import type { EngineInterface, Hook, MatchedHook, Register } from "claude-code";
import { RULES, isProtected, writtenPath, type Rule } from "./rules";

const SHELL = { tool: "Bash" } as const;
const WRITERS = ["Edit", "Write", "NotebookEdit"] as const;
const QUESTION = { header: "Seatbelt", options: ["Run it", "Skip it"] };

let strict = false;
const refused: { rule: string; callId: string }[] = [];

function refuse(api: EngineInterface, callId: string, rule: Pick<Rule, "id" | "why">) {
  refused.push({ rule: rule.id, callId });
  api.ui.status(`seatbelt: ${refused.length} stopped`);
  return { deny: `Stopped by shell-seatbelt (${rule.id}): ${rule.why}.` };
}

async function confirmed(api: EngineInterface, rule: Rule): Promise<boolean> {
  if (strict) return false;
  const surfaces = await api.session.surfaces();
  if (surfaces.length === 0) return false;
  return (await api.ui.ask(`Careful: ${rule.why}. Go on?`, QUESTION)) === "Run it";
}

const guardShell: MatchedHook<"tool.call", typeof SHELL> = async (api, call, proceed) => {
  for (const rule of RULES.filter((r) => r.applies(call))) {
    if (rule.level === "refuse" || !(await confirmed(api, rule))) {
      return refuse(api, call.tool_use_id, rule);
    }
    api.ui.notice(call.tool_use_id, `allowed once: ${rule.id}`);
  }
  const outcome = await proceed(call);
  if (outcome.deny !== undefined || outcome.isError) return outcome;
  if (outcome.result.interrupted) {
    return { ...outcome, context: [...(outcome.context ?? []), "The command was cut short; its output is partial."] };
  }
  const pushed = outcome.result.gitOperation?.push?.branch;
  if (pushed) api.ui.toast(`Pushed ${pushed}`, { timeoutMs: 3000 });
  return outcome;
};

const askAgain: Hook<"tool.check"> = async (api, request, proceed) => {
  const verdict = await proceed(request);
  const { url } = request.input as { url?: string };
  if (request.tool === "WebFetch" && verdict.decision === "allow" && url?.startsWith("http:")) {
    api.ui.log(`plain HTTP was allowed by ${verdict.rule ?? "the mode"}`, { to: "debug" });
    return { decision: "ask", reason: "This address is not encrypted." };
  }
  return verdict;
};

export const register: Register = (hook, options) => {
  strict = options.strict === true;

  hook("tool.call", SHELL, guardShell).catch((api, call, proceed) => {
    api.ui.log(`seatbelt ${proceed.error.kind}: ${proceed.error.message ?? "no detail"}`);
    return proceed.called ? proceed(call) : { deny: "shell-seatbelt could not check this command." };
  });

  hook("tool.call", { tool: WRITERS }, async (api, call, proceed) => {
    const path = writtenPath(call);
    if (path === undefined) return proceed(call);
    const stat = await api.fs.stat(path, { resolve: true }).catch(() => undefined);
    if (isProtected(stat?.realPath ?? path)) {
      return refuse(api, call.tool_use_id, { id: "protected-file", why: `${path} is protected` });
    }
    return proceed(call);
  }).catch(() => ({ deny: "shell-seatbelt could not check this path." }));

  hook("tool.check", askAgain);

  hook("session.start", async (api, start, proceed) => {
    await api.command.register({ name: "seatbelt", description: "List what was stopped", immediate: true });
    return proceed(start);
  });

  hook("command.run", { command: "seatbelt" }, () => ({
    text: refused.map(({ rule, callId }) => `${callId}  ${rule}`).join("\n") || "Nothing stopped yet.",
  }));
};
