import { atom, memberOf, read, update } from 'claude-code'
import type { EngineInterface, PaneOpenArgs, Register, Timer, ToolSpec } from 'claude-code'
import { PANE, actionsFor, addNote, refresh, snapshot } from './actions'
import drawDesk from './views'

const touched = atom({ plugin: 'review-desk', key: 'touched' } as const, '')

const NOTE_TOOL = {
  name: 'note',
  description: 'Leave a review note on a changed file for the person to read.',
  inputSchema: {
    type: 'object',
    properties: { path: { type: 'string' }, text: { type: 'string' } },
    required: ['path', 'text'],
  },
  isConcurrencySafe: true,
} satisfies ToolSpec

let debounce: Timer | undefined

const paneArgs = (isFullscreen: boolean): PaneOpenArgs => ({
  id: PANE,
  title: 'Review',
  focus: true,
  closeOnEscape: true,
  ...(isFullscreen ? { columns: 90 } : { rows: 24 }),
})

async function isShown(cc: EngineInterface): Promise<boolean> {
  return (await cc.ui.panes()).find(pane => pane.id === PANE)?.isShown ?? false
}

function refreshSoon(cc: EngineInterface): void {
  debounce?.cancel()
  debounce = cc.clock.after(400, async () => {
    if (await isShown(cc)) await refresh(cc)
  })
}

function countLines(hunks: readonly { lines: string[] }[]): string {
  const lines = hunks.flatMap(hunk => hunk.lines)
  const count = (sign: string) => lines.filter(line => line.startsWith(sign)).length
  return `+${count('+')} -${count('-')}`
}

export const register: Register = on => {
  on('session.start', async (cc, e, next) => {
    const [{ command }, { tool }] = await Promise.all([
      cc.command.register({ name: 'desk', description: 'Show or hide the review pane', immediate: true }),
      cc.tool.register(NOTE_TOOL),
    ])
    cc.ui.log(`/${command} and ${tool} are ready on ${e.surface ?? 'no surface'}`, { to: 'debug' })
    return next(e)
  })

  on('command.run', { command: 'desk' }, async (cc, e) => {
    if (await isShown(cc)) {
      await cc.ui.close({ id: PANE })
      return {}
    }
    const opened = await cc.ui.open(paneArgs(e.presentation.isFullscreen))
    if (!opened.isPlaced) return { text: `No room for the pane: ${opened.reason}` }
    await refresh(cc)
    return {}
  }).catch((_cc, _e, { error }) => ({ text: `The review pane failed: ${error.message}`, exitCode: 1 }))

  on('tool.call', { tool: 'mcp__review-desk__note' }, async (cc, e) => {
    const { path, text } = e
    if (typeof path !== 'string' || typeof text !== 'string') return { deny: 'Give both path and text.' }
    return { result: `Saved as note ${await addNote(cc, { path, text, author: 'model' })}.` }
  })

  on('tool.call', { tool: ['Edit', 'Write'] }, async (cc, e, next) => {
    const ran = await next(e)
    if (ran.deny === undefined && !ran.isError) {
      const stat = countLines(ran.result.structuredPatch)
      await update(cc, memberOf(touched, { requestId: e.tool_use_id }), () => stat)
      refreshSoon(cc)
    }
    return ran
  })

  on('ui.close', { id: PANE }, (cc, e, next) => {
    debounce?.cancel()
    if (e.origin.kind === 'person') cc.ui.toast('Your notes are kept; /desk brings them back.')
    return next(e)
  })

  on('ui.render', { component: 'Pane', requestId: PANE }, async (cc, site) =>
    drawDesk({ ...(await snapshot(cc)), site, el: cc.ui.resolve(site), act: actionsFor(cc) }),
  )

  on('ui.render', { component: 'ToolUse', props: { tool: ['Edit', 'Write'] } }, async (cc, e, next) => {
    const stat = await read(cc, memberOf(touched, { requestId: e.props.tool_use_id }))
    const row = await next(e)
    if (stat === '' || e.props.isErrored) return row

    const { Box, Text } = cc.ui.resolve(e)
    return (
      <Box flexDirection="column">
        {row}
        <Box paddingLeft={2}>
          <Text size="caption" dimColor>
            {stat} to review
          </Text>
        </Box>
      </Box>
    )
  })
}
