import type { EngineInterface, ModelCompleteRequest, ModelCompleteResult, VcsDiffFile } from 'claude-code'
import type { ReviewDeskBase, ReviewDeskChanges, ReviewDeskFile } from '../types'

type Engine = EngineInterface

function labelOf(file: VcsDiffFile): string {
  if (file.isUntracked) return `${file.path} (new)`
  return file.renamedFrom === null ? file.path : `${file.renamedFrom} → ${file.path}`
}

function toFile(file: VcsDiffFile): ReviewDeskFile {
  const { path, added, removed, ...more } = file
  return { path, added, removed, label: labelOf(file), patch: more.isBinary ? null : (more.patch ?? null) }
}

export async function loadChanges(cc: Engine, base: ReviewDeskBase): Promise<ReviewDeskChanges> {
  const copy = await cc.vcs.detect({ path: await cc.session.cwd() })
  if (copy === null) return { status: 'failed', why: 'This folder is not under version control.' }

  const where = { path: copy.root, vcs: copy.vcs }
  const [diff, state] = await Promise.all([cc.vcs.diff({ ...where, base }), cc.vcs.status(where)])
  if (diff.files === undefined) return { status: 'failed', why: diff.unknown ?? 'The diff could not be read.' }

  const conflicts = new Set(state.changes?.filter(c => c.state === 'conflict').map(c => c.path))
  return {
    status: 'ready',
    branch: copy.branch ?? copy.revision?.slice(0, 7) ?? 'no commits',
    unpublished: state.unpublished ?? 0,
    files: diff.files.map(toFile).map(f => (conflicts.has(f.path) ? { ...f, label: `${f.label} (conflict)` } : f)),
  }
}

export async function openInEditor(cc: Engine, path: string): Promise<string | undefined> {
  const editor = (await cc.env.get('VISUAL')) ?? (await cc.env.get('EDITOR'))
  if (!editor) return 'Set VISUAL or EDITOR first.'
  const repo = await cc.session.repo()
  const run = await cc.process.run([editor, path], { ...(repo && { cwd: repo.root }), terminal: true })
  return run.exitCode === 0 ? undefined : run.stderr.trim()
}

function summaryRequest(files: readonly ReviewDeskFile[], guide: string): ModelCompleteRequest {
  const request: ModelCompleteRequest = {
    model: 'haiku',
    prompt: files.flatMap(f => f.patch ?? []).join('\n').slice(0, 60_000),
    maxTokens: 800,
  }
  if (guide !== '') request.system = [{ text: guide, cache: true }, { text: 'Summarise this diff for a reviewer.' }]
  else request.system = 'Summarise this diff for a reviewer.'
  request.effort = files.length > 10 ? 'medium' : 'low'
  return request
}

function explain(reply: Extract<ModelCompleteResult, { isAnswered: false }>): string {
  switch (reply.reason) {
    case 'api-error':
      return reply.error === 'rate_limit' ? 'Rate limited; try again soon.' : `The request failed (${reply.status}).`
    case 'empty-reply':
      return 'The model had nothing to say.'
    case 'aborted':
      return 'Cancelled.'
  }
}

export async function summarise(
  cc: Engine,
  files: readonly ReviewDeskFile[],
  onText: (soFar: string) => Promise<unknown>,
): Promise<string> {
  const guides = await cc.fs.ancestors({ names: ['REVIEWING.md'] })
  const stream = cc.model.stream(summaryRequest(files, guides.map(g => g.content).join('\n\n')))
  let soFar = ''
  for await (const { text } of stream) await onText((soFar += text))

  const reply = await stream.result
  return reply.isAnswered ? `${reply.text}\n\n_${reply.usage.output_tokens} tokens_` : explain(reply)
}
