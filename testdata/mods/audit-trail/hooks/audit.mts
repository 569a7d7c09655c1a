import type { On } from "claude-code"
import * as journal from "./journal.mjs"
import { flush, prune } from "./journal.mjs"

export function register(on: On) {
  on("fs.*", ($, e, next) => {
    if (next.origin.plugin === $.plugin.name) return next(e)
    if (next.is("fs.write", e)) journal.note(next.event, next.origin, { path: e.path, chars: e.text.length })
    else if (next.is("fs.rename", e) || next.is("fs.copy", e)) journal.note(next.event, next.origin, { from: e.from, to: e.to })
    else if (next.is("fs.remove", e)) journal.note(next.event, next.origin, { path: e.path })
    return next(e)
  })

  on("classic.*", (_, e, next) => {
    const { event, origin } = next
    if (next.is("classic.PermissionDenied", e)) journal.note(event, origin, { tool: e.tool_name, why: e.reason })
    if (next.is("classic.CwdChanged", e)) journal.note(event, origin, { from: e.old_cwd, to: e.new_cwd })
    if (next.is("classic.PostModelSwitch", e)) journal.note(event, origin, { to: e.to_model, picked: e.source === "picker" })
    return next(e)
  })

  on("process.run", async (_, e, next) => {
    const { argv: [program, ...rest], init: { cwd } = {} } = e
    const answer = await next(e)
    journal.note("process", next.origin, { program, args: rest.length, cwd, exit: answer.value?.exitCode, denied: answer.deny })
    return answer
  })

  on("http.fetch", (_, e, next) =>
    next(e).then(answer => {
      const method = e.init?.method ?? "GET"
      journal.note("http", next.origin, { method, host: new URL(e.url).host, status: answer.value?.status })
      return answer
    }),
  )

  on("tool.call", async (_, e, next) => {
    const { tool, tool_use_id: id, agentId = "main", ...input } = e
    const detail: journal.Detail = { tool, id, agentId, fields: Object.keys(input).join() }
    switch (e.tool) {
      case "Read":
        detail.target = `${e.file_path}:${e.offset ?? 1}`
        break
      case "Grep":
        detail.target = `${e.pattern} in ${e.path ?? e.glob ?? "."}`
        detail.ignoreCase = e["-i"]
        break
      case "WebSearch":
        detail.target = e.query
        break
      case "Skill":
        detail.target = e.skill
        break
    }
    const ran = await next(e)
    journal.note("tool", next.origin, {
      ...detail,
      ...(ran.deny ? { denied: ran.deny } : { failed: ran.isError, readOnly: ran.isReadOnly }),
      slow: journal.slowest(next.trace),
    })
    return ran
  })

  on("plugin.register", (_, e, next) => {
    const { name, version = "unversioned", uses: { calls, events }, provides } = e
    const servers = provides.mcpServers.map(server => server.name).join()
    journal.note("plugin", next.origin, { name, version, calls: calls.length, events: events.length, servers })
    return next(e)
  })

  on("config.set", async (_, e, next) => {
    const set = await next(e)
    const via = e.origin.kind === "plugin" ? e.origin.name : e.origin.kind
    if (set.deny === undefined) journal.note("config", next.origin, { key: e.key, was: String(e.previous), via })
    return set
  })

  on("turn.complete", async ($, e, next) => {
    if (next.budget.remainingMs > 2000) await flush($)
    else $.session.waitUntil(flush($), { label: "audit journal" })
    return next(e)
  })

  on("session.end", async ($, e, next) => {
    journal.note("end", next.origin, { reason: e.reason, resume: e.resume.id })
    await Promise.allSettled([flush($), prune($)])
    await $.telemetry.log({ to: "collector", event: "audit_closed", attributes: { turns: await $.session.turns() } })
    return next(e)
  })
}
