export type ReviewDeskTab = 'files' | 'notes' | 'summary'
export type ReviewDeskBase = 'head' | 'default'

export type ReviewDeskFile = {
  path: string
  label: string
  added: number
  removed: number
  patch: string | null
}

export type ReviewDeskNote = { id: string; path: string; text: string; author: 'person' | 'model' }

export type ReviewDeskView = { tab: ReviewDeskTab; base: ReviewDeskBase; open: string | null }

export type ReviewDeskChanges =
  | { status: 'loading' }
  | { status: 'failed'; why: string }
  | { status: 'ready'; branch: string; unpublished: number; files: ReviewDeskFile[] }

declare module 'claude-code' {
  interface PluginState {
    'review-desk': {
      view: ReviewDeskView
      changes: ReviewDeskChanges
      notes: ReviewDeskNote[]
      summary: string
      touched: StateFamily<string>
    }
  }
}
