import { atom, derive, read, update } from 'claude-code'
import type { EngineInterface, Register, SessionUsage } from 'claude-code'

import type { ContextGaugeReading } from '../types'
import { Limit, Meter, Row } from './parts'

const reading = atom({ plugin: 'context-gauge', key: 'reading' } as const, null)
const isHidden = atom({ plugin: 'context-gauge', key: 'isHidden' } as const, false)
const percent = derive([reading], now => (now ? Math.round((100 * now.tokens) / now.window) : 0))
const WARNED_AT = { plugin: 'context-gauge', key: 'warnedAt' } as const

// Both a session.measure event and a usage() answer have these three fields.
const toReading = ({
  context: { tokens = 0, window },
  cost,
  rateLimits,
}: Pick<SessionUsage, 'context' | 'cost' | 'rateLimits'>): ContextGaugeReading => ({
  tokens,
  window,
  usd: cost?.usd ?? null,
  limits: rateLimits.map(({ kind: name, percentUsed, resetsAt }) => ({
    name,
    used: percentUsed,
    resets: resetsAt ?? null,
  })),
})

async function warnOnce($: EngineInterface) {
  const [now, warned] = await Promise.all([read($, percent), $.state.get(WARNED_AT)])
  if (now < 80 || now - (warned.value ?? 0) < 10) return

  const { isSet } = await $.state.set(WARNED_AT, now, { ifVersion: warned.version })
  if (isSet) $.ui.toast(`Context is ${now}% full`, { key: 'context-gauge', priority: 'medium' })
}

async function compact($: EngineInterface) {
  const done = await $.session.compact({ instructions: 'Keep the open tasks and the paths of edited files.' })

  $.ui.toast(done.skip === undefined ? `Freed ${(done.tokensBefore ?? 0) - (done.tokensAfter ?? 0)} tokens` : done.skip)
}

export const register: Register = on => {
  on('session.start', async ($, e, next) => {
    const usage = await $.session.usage()
    await update($, reading, () => toReading(usage))
    await $.command.register({ name: 'gauge', description: 'Toggle the gauge', argumentHint: '[why]' })

    return next(e)
  })

  on('session.measure', async ($, e, next) => {
    await update($, reading, () => toReading(e))
    if (e.changed.includes('context')) await warnOnce($)

    return next(e)
  })

  on('command.run', { command: 'gauge' }, async ($, { args, presentation: { columns } }) => {
    if (args.trim() !== 'why') {
      return { text: (await update($, isHidden, was => !was)) ? 'Gauge hidden.' : 'Gauge shown.' }
    }

    const { breakdown } = (await $.session.usage({ breakdown: 'full', columns })).context
    if (!breakdown) return { text: 'No breakdown yet.', exitCode: 1 }

    const lines = breakdown.categories
      .filter(part => part.kind === 'used')
      .toSorted((a, b) => b.tokens - a.tokens)
      .map(part => `${String(part.tokens).padStart(8)}  ${part.name}`)
    const memory = breakdown.memoryFiles.reduce((sum, file) => sum + file.tokens, 0)

    return { text: [...lines, `${breakdown.totalTokens} in all, ${memory} of them memory files`].join('\n') }
  })

  on('ui.render', { component: 'AbovePrompt' }, async ($, e, next) => {
    const now = await read($, reading)
    if (e.props.hasSurvey || now === null || (await read($, isHidden))) return next(e)

    const ui = $.ui.resolve(e)
    const { Box, Button, Text: Label } = ui
    const full = await read($, percent)

    return (
      <Box flexDirection="column">
        <Row ui={ui}>
          <Meter ui={ui} label="context" percent={full} />
          {e.props.bodyColumns > 70 && now.limits.map(limit => <Limit key={limit.name} ui={ui} limit={limit} italic />)}
          {now.usd !== null && <Label tabular>${now.usd.toFixed(2)}</Label>}
          {full >= 70 && !e.props.isWorking && (
            <Button key="compact" label="Compact" hotkey="c" variant="primary" onPress={() => compact($)} />
          )}
        </Row>
        {await next(e)}
      </Box>
    )
  })

  on('ui.render', { component: 'PromptHint', props: { isDraft: false } }, async ($, e, next) =>
    next({ ...e, props: { ...e.props, hint: `${e.props.hint} · ${await read($, percent)}%` } }),
  )
}
