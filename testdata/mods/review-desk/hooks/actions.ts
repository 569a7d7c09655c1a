import { atom, read, update, type EngineInterface, type RenderSurface } from 'claude-code'
import type { ReviewDeskNote, ReviewDeskView } from '../types'
import { loadChanges, openInEditor, summarise } from './repo'

export const PANE = 'review-desk'

const view = atom({ plugin: 'review-desk', key: 'view' } as const, { tab: 'files', base: 'head', open: null })
const changes = atom({ plugin: 'review-desk', key: 'changes' } as const, { status: 'loading' })
const notes = atom({ plugin: 'review-desk', key: 'notes' } as const, [])
const summary = atom({ plugin: 'review-desk', key: 'summary' } as const, '')

export async function snapshot(cc: EngineInterface) {
  return {
    view: await read(cc, view),
    changes: await read(cc, changes),
    notes: await read(cc, notes),
    summary: await read(cc, summary),
  }
}

export async function refresh(cc: EngineInterface): Promise<void> {
  const loaded = await loadChanges(cc, (await read(cc, view)).base)
  await update(cc, changes, () => loaded)
}

export async function addNote(cc: EngineInterface, note: Omit<ReviewDeskNote, 'id'>): Promise<number> {
  const id = crypto.randomUUID()
  const all = await update(cc, notes, list => [...list, { id, ...note }], { lasts: 'transcript' })
  return all.length
}

const asMarkdown = (list: readonly ReviewDeskNote[]) => list.map(n => `- \`${n.path}\`: ${n.text}`).join('\n')

export function actionsFor(cc: EngineInterface) {
  const go = (patch: Partial<ReviewDeskView>) => update(cc, view, v => ({ ...v, ...patch }))

  return {
    go,
    close: () => cc.ui.close({ id: PANE }),
    drop: (id: string) => update(cc, notes, list => list.filter(n => n.id !== id)),

    async rebase(value: string) {
      await go({ base: value === 'default' ? 'default' : 'head', open: null })
      await refresh(cc)
    },

    async show(path: string) {
      await go({ tab: 'files', open: path })
      const moved = await cc.ui.scroll({ in: PANE, to: { key: `file:${path}` }, block: 'start' })
      if (!moved.deny) await cc.ui.focus({ requestId: PANE, key: 'note' })
    },

    async note(path: string, text: string) {
      const quoted = (await cc.ui.selection())?.text
      await addNote(cc, { path, author: 'person', text: quoted ? `${text} (at "${quoted}")` : text })
    },

    async edit(path: string) {
      const problem = await openInEditor(cc, path)
      if (problem) cc.ui.toast(problem)
    },

    async copy(surface: RenderSurface) {
      const copied = await cc.ui.copy({ text: asMarkdown(await read(cc, notes)), surface })
      if (copied.isCopied) cc.ui.toast('Notes copied.')
      else cc.ui.toast(copied.reason === 'no-clipboard' ? 'There is no clipboard here.' : 'Could not copy.')
    },

    async send() {
      const text = `Please address these review notes:\n\n${asMarkdown(await read(cc, notes))}`
      const sent = await cc.prompt.submit({ text, asUser: true })
      if (sent.drop !== undefined) return cc.ui.toast(`Not sent: ${sent.drop}`)
      await update(cc, notes, () => [])
    },

    async summarise() {
      const now = await read(cc, changes)
      if (now.status !== 'ready') return
      const text = await summarise(cc, now.files, soFar => update(cc, summary, () => soFar))
      await update(cc, summary, () => text)
    },
  }
}

export type Actions = ReturnType<typeof actionsFor>
export type Snapshot = Awaited<ReturnType<typeof snapshot>>
