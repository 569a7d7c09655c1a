import type { On } from "claude-code";
import { describe, expect, mock, test } from "claude-code/testing";

function fakeShell(on: On): string[] {
  const ran: string[] = [];
  on("ui.status", () => ({ value: undefined }));
  on("session.surfaces", () => ({ value: [] }));
  on("tool.call", { tool: "Bash" }, (_, e) => {
    ran.push(e.command);
    return { result: { stdout: "", stderr: "", interrupted: false } };
  });
  return ran;
}

describe("shell-seatbelt", () => {
  test("lets a plain command run", async ($, on) => {
    const ran = fakeShell(on);
    const answer = await $.tool.call({ tool: "Bash", command: "git status" });
    expect(answer.deny).toBeUndefined();
    expect(ran).toEqual(["git status"]);
  });

  test("refuses a forced push", async ($, on) => {
    mock.clock(on, { now: 1_000 });
    const ran = fakeShell(on);
    const { deny } = await $.tool.call({ tool: "Bash", command: "git push --force" });
    expect(deny).toContain("force-push");
    expect(ran).toHaveLength(0);
  });

  test("lists what it stopped", { options: { strict: true } }, async ($, on) => {
    fakeShell(on);
    await $.tool.call({ tool: "Bash", command: "git reset --hard" });
    const listed = await $.command.run({
      command: "seatbelt",
      args: "",
      origin: { kind: "composer" },
      presentation: { isFullscreen: false, columns: 80 },
    });
    expect(listed.text).toMatch(/hard-reset/);
  });
});
