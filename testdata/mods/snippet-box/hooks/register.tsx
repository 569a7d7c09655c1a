import type { ConfigRow, EngineInterface, PromptFillMode, Register } from "claude-code"

import { gather, highlight, TRIGGER, type Snippet } from "./library"

const Names = { command: "snip", pane: "snippet-picker" } as const
const PICKER = { component: "Pane", requestId: Names.pane } as const

let library = new Map<string, Snippet>()
let settings: Record<string, ConfigRow> = {}
let query = ""

async function insert(claude: EngineInterface, name: string) {
  const { text: draft, cursor } = await claude.prompt.read()
  const mode: PromptFillMode = draft === "" ? "replace" : cursor === draft.length ? "append" : "insert"

  await claude.ui.close({ id: Names.pane })
  const { isFilled, refusal = "unanswered" } = await claude.prompt.fill({ text: library.get(name)?.body ?? "", mode })
  if (!isFilled) claude.ui.toast(refusal === "dialog" ? "Close the dialog first." : "The prompt box is not available.")
}

export const register = ((on) => {
  on("session.start", async (claude, event, forward) => {
    const started = await forward(event)
    await claude.command.register({ name: "snip", description: "Pick a snippet", isTerminalOnly: true })
    settings = Object.fromEntries((await claude.config.list()).map((row) => [row.key, row]))
    library = await gather(claude)
    return started
  })

  on("command.describe", { command: Names.command }, async (_claude, event, forward) => ({
    ...(await forward(event)),
    description: `${event.description} (${library.size})`,
    isHidden: library.size === 0,
  }))

  on("command.run", { command: Names.command }, async (claude, event) => {
    query = event.args
    await claude.ui.open({ id: Names.pane, title: "Snippets", rows: 14, focus: true, holdToasts: true })
    return {}
  })

  on("prompt.autocomplete", async (_claude, event, forward) => {
    const { suggestions } = await forward(event)
    if (!event.token.startsWith(";;")) return { suggestions }

    const mine = [...library.values()]
      .filter(({ name }) => name.startsWith(event.token.slice(2)))
      .map(({ name, body, from }) => ({ text: `;;${name}`, label: `${name} (${from})`, description: body.slice(0, 60) }))
    return { suggestions: [...mine, ...suggestions] }
  })

  on("prompt.edit", async (_claude, event, forward) => {
    const isExpansion = event.inputText === " " && !event.key?.meta
    const word = isExpansion ? /;;([\w-]+)$/.exec(event.text.slice(0, event.start)) : null
    const snippet = word && library.get(word[1]!)

    const box = await forward(snippet ? { ...event, start: word.index, inputText: `${snippet.body} ` } : event)
    const { decorations = [], ...rest } = box
    return { ...rest, decorations: decorations.concat(highlight(rest.text, library)) }
  })

  on("prompt.submit", { origin: { kind: "composer" } }, (_claude, event, forward) => {
    const unknown: string[] = []
    const text = event.text.replace(TRIGGER, (whole, name: string) => library.get(name)?.body ?? (unknown.push(name), whole))
    if (unknown.length > 0 && !event.attachments?.some(({ type }) => type === "document")) {
      return { drop: `No snippet is named ${unknown.join(" or ")}.` }
    }
    return forward({ ...event, text })
  })

  on("ui.input", { requestId: Names.pane, kind: "change" }, (claude, event, forward) => {
    query = event.value
    claude.ui.invalidate("ui.render")
    return forward(event)
  })

  on("ui.render", { component: "Placeholder" }, (_claude, event, forward) =>
    forward({ ...event, props: { ...event.props, text: event.props.text ?? "Type ;; for a snippet" } }),
  )

  on("ui.render", PICKER, (claude, event) => {
    const { Box: View, Text, ...controls } = claude.ui.resolve(event)
    const hits = [...library.keys()].filter((name) => name.includes(query))
    const choose = (name = hits[0]) => void (name && insert(claude, name))
    const Preview = settings["verbose"]?.value === true ? controls.Markdown : null

    return (
      <View flexDirection="column" padding="xs" minHeight={4}>
        <controls.Input key="query" label={event.props.title} value={query} autoFocus onSubmit={() => choose()} />
        {hits.length === 0 ? (
          <Text color="inactive">Nothing matches.</Text>
        ) : (
          <controls.Select key="hit" options={hits.map((value) => ({ value }))} onSelect={(_, { value }) => choose(value)} />
        )}
        {Preview && hits[0] && <Preview text={library.get(hits[0])!.body} dimColor />}
      </View>
    )
  })
}) satisfies Register
