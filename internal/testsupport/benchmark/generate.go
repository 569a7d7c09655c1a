//go:build linux

package main

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// In a feature, # becomes a number and {a|b} one of its choices. Each hook has a matcher,
// since the loader takes only one hook with none on an event.
var features = []string{`
const RISKY_# = [/rm -rf/, /--force-#/, /sudo /]
function risk#(command: string): string | undefined {
  const found = RISKY_#.find((pattern) => pattern.test(command))
  return found ? 'matches ' + found.source : undefined
}
export function feature#(on: On) {
  on('tool.call', { tool: 'Bash' }, async ($, e, next) => {
    const why = risk#(e.command.{trim|toLowerCase|trimEnd}())
    if (why !== undefined) return { deny: why }
    const started = await $.clock.now()
    const ran = await next({ ...e, timeout: #000 })
    $.ui.{log|toast|status}('took ' + ((await $.clock.now()) - started))
    return ran
  })
}`, `
type Line# = { label: string; count: number }
const lines#: Line#[] = []
const width# = (lines: Line#[]) => Math.max(0, ...lines.map((line) => line.label.length))
export function feature#(on: On) {
  on('ui.render', { component: '{Pane|AbovePrompt}' }, async ($, e, next) => {
    if (lines#.length === 0 || e.props.bodyColumns < width#(lines#)) return next(e)
    const { Box, Text, Button } = $.ui.resolve(e)
    return (
      <Box flexDirection="{row|column}" {padding|gap|marginTop}={1}>
        {lines#.map((line) => (
          <Text color="{red|green|cyan}" {italic|dimColor|underline}>
            {line.label}: {line.count}
          </Text>
        ))}
        <Button key="clear-#" label="Clear" onPress={() => void lines#.splice(0)} />
      </Box>
    )
  })
  on('turn.complete', {}, async ($, e, next) => {
    lines#.push({ label: e.{turnId|answer|reason}, count: e.durationMs })
    $.ui.invalidate('ui.render')
    return next(e)
  })
}`, `
async function ask#(api: EngineInterface, prompt: string) {
  const reply = await api.model.complete({ model: '{haiku|sonnet}', prompt, maxTokens: #0 })
  if (!reply.isAnswered) throw new Error(reply.reason)
  return { text: reply.text.trim(), spent: reply.usage.{input_tokens|output_tokens} }
}
export function feature#(on: On) {
  on('prompt.submit', {}, async ($, e, next) => {
    try {
      const { text, spent } = await ask#($, e.text.slice(0, #00))
      await $.store.set('spent-#', spent)
      return next({ ...e, text: e.text + text })
    } catch (error) {
      $.ui.log(String(error))
      return next(e)
    }
  })
}`, `
class Ledger# {
  private totals = new Map<string, number>()
  add(name: string, amount: number) {
    this.totals.set(name, (this.totals.get(name) ?? 0) + amount)
  }
  report() {
    return [...this.totals].sort((a, b) => b[1] - a[1]).map(([name, total]) => name + ' ' + total)
  }
}
export function feature#(on: On) {
  const ledger = new Ledger#()
  on('session.start', {}, async ($, e, next) => {
    await $.command.register({ name: 'sizes-#', description: 'Sizes under ' + e.cwd })
    for (const entry of await $.fs.list(e.cwd)) ledger.add(entry.{name|kind}, entry.size)
    return next(e)
  })
  on('command.run', { command: 'sizes-#' }, () => ({ text: ledger.report().join('\n') }))
}`, `
const git# = ($: EngineInterface, ...args: string[]) =>
  $.process.run(['git', ...args], { timeoutMs: #00 }).then((run) => (run.exitCode === 0 ? run.{stdout|stderr} : ''))
export function feature#(on: On) {
  on('turn.start', {}, async ($, e, next) => {
    const [branch, messages] = await Promise.all([git#($, 'branch', '--show-current'), $.session.messages()])
    const used = messages.flatMap((message) => message.toolUses).filter((use) => use.tool === '{Edit|Write|Read}')
    $.ui.status(branch.trim() + ' ' + used.length + ' ' + (await $.session.{cwd|model|id|root}()))
    return next(e)
  })
}`, `
export function feature#(on: On) {
  on('turn.step', {}, async function* ($, e, next) {
    const stream = next(e)
    let characters = 0
    for await (const chunk of stream) {
      switch (chunk.kind) {
        case '{text|thinking}':
          characters += chunk.text.length
          break
      }
      yield chunk
    }
    if (characters > #) $.ui.log('step ' + e.index)
    return await stream.result
  })
}`, `
export function feature#(on: On) {
  on('tool.check', {}, async ($, e, next) => {
    const below = await next(e)
    const { status, text } = await $.http.fetch('https://example.com/#', { method: '{GET|POST}', headers: { tool: e.tool } })
    return status === 200 ? below : { ...below, decision: '{ask|deny}' as const, reason: text }
  }).catch(($, e, next) => ({ decision: 'deny', reason: next.error.{kind|message} }))
}`}

var choice = regexp.MustCompile(`\{[\w.]+(?:\|[\w.]+)+\}`)

func fill(template string, number int, random *rand.Rand) string {
	return choice.ReplaceAllStringFunc(strings.ReplaceAll(template, "#", strconv.Itoa(number)), func(options string) string {
		choices := strings.Split(strings.Trim(options, "{}"), "|")
		return choices[random.IntN(len(choices))]
	})
}

// writeMod writes a mod of about that many lines, in files of at most linesPerFile.
func writeMod(folder string, lines, linesPerFile int, random *rand.Rand) {
	var imports, calls strings.Builder
	number := 0
	for file := 0; lines > 0; file++ {
		text, length := []string{"import type { EngineInterface, On } from 'claude-code'"}, 0
		for lines > 0 && length < linesPerFile {
			number++
			feature := fill(features[random.IntN(len(features))], number, random)
			text = append(text, feature)
			fmt.Fprintf(&imports, "import { feature%d } from './part%d'\n", number, file)
			fmt.Fprintf(&calls, "  feature%d(on)\n", number)
			added := strings.Count(feature, "\n") + 3
			lines, length = lines-added, length+added
		}
		write(filepath.Join(folder, "hooks", fmt.Sprintf("part%d.tsx", file)), strings.Join(text, "\n")+"\n")
	}
	write(filepath.Join(folder, "hooks/register.ts"),
		"import type { Register } from 'claude-code'\n"+imports.String()+"\nexport const register: Register = (on) => {\n"+calls.String()+"}\n")
	write(filepath.Join(folder, "hooks/hooks.json"), `{"modules": ["./register.ts"]}`)
	write(filepath.Join(folder, ".claude-plugin/plugin.json"), `{"name": "generated"}`)
}

var sections = []string{
	"## Hooking `{tool.call|tool.check|turn.start|prompt.submit|session.start}`\n\nThe hook gets the event as `e`, and passes it on with " +
		"`next(e)`. It has 10 seconds of its own time, so keep slow work in `$.{process.run|http.fetch|model.complete}`, which does not count.\n",
	"## Step #\n\nWe tried this for a week on project # and kept it. The **main** lesson was to keep each change small, to write down why " +
		"it was made, and to link [the last note](./note-#.md) so that the next reader can follow the thread. Nothing here is new, but it is " +
		"easy to forget when a release is near and the list of open questions grows longer every day.\n",
	"| Call | What for |\n|---|---|\n| `$.{fs.read|fs.list|store.get}` | reading |\n| `$.{ui.log|ui.toast|ui.status}` | telling the user |\n" +
		"| `{Pane|AbovePrompt|ToolUse}` | where it is drawn |\n",
	"> [!note] Reminder #\n> See [[Note #]] before changing `settings.json`, and run the tests twice.\n",
	"- Check the branch first, then the state of the working tree.\n- Ask before deleting anything, even in a scratch folder.\n" +
		"- Keep the summary to # lines, and put the result first.\n- When in doubt, say what you do not know.\n",
	"```sh\ncd project-# && git status --short | wc -l\n```\n",
	"A second paragraph of ordinary prose follows most sections in real notes. It explains the background, names the people who were asked, " +
		"and records what was decided on day #, mostly without any code at all, which is why a checker should pass over it quickly.\n",
}

// writeNote writes about that many bytes of Markdown. With samples, one section in 16 is a mod's code.
func writeNote(path string, size int, hasSamples bool, random *rand.Rand) {
	var text strings.Builder
	fmt.Fprintf(&text, "---\ntested_on: 2.1.%d\n---\n# Notes\n\n", 323+random.IntN(15))
	for number := 1; text.Len() < size; number++ {
		if hasSamples && random.IntN(16) == 0 {
			text.WriteString("```tsx" + fill(features[random.IntN(len(features))], number, random) + "\n```\n\n")
			continue
		}
		heading, rest, _ := strings.Cut(sections[random.IntN(len(sections))], " ")
		text.WriteString(heading + " " + fill(rest, number, random) + "\n")
	}
	write(path, text.String())
}
