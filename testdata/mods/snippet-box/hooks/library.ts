import type { EngineInterface, McpToolResult, PromptDecoration } from "claude-code"

export interface Snippet {
  name: string
  body: string
  from: "file" | "command" | "server"
}

export const TRIGGER = /;;([\w-]+)/g

const texts = ({ content, isError }: McpToolResult): string[] =>
  isError ? [] : content.flatMap((block) => (block.type === "text" && block.text ? [block.text] : []))

async function fromFiles(claude: EngineInterface): Promise<Snippet[]> {
  const found = await claude.tool.call({ tool: "Glob", pattern: ".snippets/*.md" })
  if (found.deny !== undefined || found.isError) return []

  const reads = found.result.filenames.map(async (path) => [path, await claude.fs.read(path)] as const)
  return (await Promise.all(reads)).map(([path, body]) => ({
    name: path.replace(/^.*\/|\.md$/g, ""),
    body: body.trim(),
    from: "file",
  }))
}

async function fromCommands(claude: EngineInterface): Promise<Snippet[]> {
  const snippets: Snippet[] = []
  for (const { name, description, source } of await claude.command.list()) {
    if (source === "user") snippets.push({ name, body: description, from: "command" })
  }
  return snippets
}

async function fromServer(claude: EngineInterface): Promise<Snippet[]> {
  const tools = await claude.tool.list()
  if (!tools.some((tool) => tool.mcp && tool.name === "mcp__snippets__list")) return []

  const link = await claude.mcp.connect("snippets")
  if (!link.isConnected) {
    if (link.reason === "auth") claude.ui.toast(link.message)
    return []
  }
  return claude.mcp
    .call(link.server, "list", { limit: 100 })
    .then(texts)
    .then((bodies) => bodies.map((body, i) => ({ name: `team-${i + 1}`, body, from: "server" })))
}

export async function gather(claude: EngineInterface) {
  const settled = await Promise.allSettled([fromServer(claude), fromCommands(claude), fromFiles(claude)])
  const all = settled.flatMap((one) => (one.status === "fulfilled" ? one.value : []))
  return new Map(all.map((snippet) => [snippet.name, snippet]))
}

export function highlight(text: string, known: Map<string, Snippet>): PromptDecoration[] {
  return [...text.matchAll(TRIGGER)].map((match) => {
    const range = { start: match.index, end: match.index + match[0].length }
    return known.has(match[1] ?? "") ? { ...range, color: "suggestion", bold: true } : { ...range, underline: true }
  })
}
