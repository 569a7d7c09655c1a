import type { EngineInterface, NextOrigin, TraceEntry } from "claude-code"

export type Detail = Record<string, string | number | boolean | undefined>

const KEEP_FILES = 20
const pending: string[] = []

export function note(what: string, by: NextOrigin, detail: Detail = {}) {
  pending.push(JSON.stringify({ what, by: `${by.tier}/${by.plugin}`, ...detail }))
}

export function slowest(trace: readonly Pick<TraceEntry, "plugin" | "ms" | "outcome">[]) {
  const [worst] = [...trace].filter(t => t.outcome !== "skipped").sort((a, b) => b.ms - a.ms)
  return worst && worst.ms > 250 ? worst.plugin : undefined
}

async function folder(engine: EngineInterface) {
  const { configRoot = engine.plugin.root } = await engine.session.info()
  return `${configRoot}/${engine.plugin.name}`
}

export async function flush(engine: EngineInterface) {
  if (!pending.length) return
  const file = `${await folder(engine)}/${await engine.session.id()}.jsonl`
  const fresh = await engine.session.redact(pending.splice(0).join("\n"))
  let before = ""
  if (await engine.fs.exists(file)) {
    const { size } = await engine.fs.stat(file)
    if (size > 1 << 20) await engine.fs.rename(file, `${file}.1`)
    else before = await engine.fs.read(file)
  }
  await engine.fs.write(file, `${before}${fresh}\n`)
}

export async function prune(engine: EngineInterface) {
  const dir = await folder(engine)
  const entries = await engine.fs.list(dir).catch(() => [])
  const stale = entries
    .filter(({ kind, isLink }) => kind === "file" && !isLink)
    .sort((a, b) => b.mtimeMs - a.mtimeMs)
    .slice(KEEP_FILES)
  for (let i = 0; i < stale.length; i++) await engine.fs.remove(`${dir}/${stale[i]!.name}`)
}
