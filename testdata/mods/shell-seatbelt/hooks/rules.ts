import type { Args, ToolCallInput } from "claude-code";

export type BashCall = Extract<ToolCallInput, { tool: "Bash" }>;

export interface Rule {
  id: string;
  level: "refuse" | "confirm";
  why: string;
  applies(call: BashCall): boolean;
}

export const RULES: readonly Rule[] = [
  {
    id: "force-push",
    level: "refuse",
    why: "it rewrites a shared branch",
    applies: (call) => /\bgit\s+push\b.*\s(--force|-f)(\s|$)/.test(call.command),
  },
  {
    id: "hard-reset",
    level: "confirm",
    why: "it discards uncommitted work",
    applies: ({ command }) => command.includes("reset --hard"),
  },
  {
    id: "no-sandbox",
    level: "confirm",
    why: "it leaves the sandbox",
    applies(call) {
      return call.dangerouslyDisableSandbox === true;
    },
  },
  {
    id: "long-foreground",
    level: "confirm",
    why: "it may hold the turn for over five minutes",
    applies: ({ timeout = 0, run_in_background: detached }) => timeout > 300_000 && !detached,
  },
];

const PROTECTED = [/(^|\/)\.git\//, /\.pem$/, /(^|\/)package-lock\.json$/];

export const isProtected = (path: string): boolean => PROTECTED.some((p) => p.test(path));

/** The file that a call would change, if it changes one. */
export function writtenPath(call: Args<"tool.call">): string | undefined {
  switch (call.tool) {
    case "Edit":
    case "Write":
      return call.file_path;
    case "NotebookEdit":
      return call.notebook_path;
    default:
      return undefined;
  }
}
