import type { Args, EngineInterface, EventName, EventResult, Next, PromptOrigin, Register } from 'claude-code'
import { after, attempt, before, tap, when, type Layer } from './middleware'

type LayerOn<N extends EventName> = Layer<Args<N>, EventResult<N>>

const FILE = 'STYLE.md'
const TYPED: readonly PromptOrigin['kind'][] = ['composer', 'bridge']

let rules = ''
let hasSignoff = false

const addSection: LayerOn<'prompt.compose'> = when(
  ({ traits }) => rules !== '' && !traits.includes('bare'),
  after(({ sections }, { outputStyle }) => ({
    sections: [
      ...sections.filter(({ id }) => id !== 'house-style'),
      {
        id: 'house-style',
        scope: 'session',
        text: outputStyle === null ? rules : `${rules}\n\nThese rules outrank the ${outputStyle.name} style.`,
      },
    ],
  })),
)

const remind: LayerOn<'prompt.submit'> = when(
  prompt => TYPED.includes(prompt.origin.kind) && !prompt.command && /\b(docs?|readme)\b/i.test(prompt.text),
  before(prompt => ({ ...prompt, context: [...(prompt.context ?? []), `${FILE} applies to this request.`] })),
)

const layers = {
  skill: when(
    skill => skill.source === 'projectSettings' && skill.frontmatter['house-style'] !== false,
    after(({ text }) => ({ text: `${text}\n\nWrite any prose as ${FILE} says.` })),
  ) satisfies LayerOn<'skill.prompt'>,
  tool: after<Args<'tool.describe'>, EventResult<'tool.describe'>>((described, { tool }) => ({
    ...described,
    description: `${described.description}\n${tool} must follow ${FILE} in Markdown files.`,
  })),
}

const load = async ($: EngineInterface, root: string) => {
  rules = (await attempt($, `read ${FILE}`, () => $.fs.read(`${root}/${FILE}`, { as: 'text', length: 8000 }))) ?? ''
  const settings = await attempt($, 'read the settings', () => $.settings.read({ source: 'project' }))
  hasSignoff = settings?.['signoff'] === true
}

const signOff = async ($: EngineInterface, e: Args<'attribution.text'>, next: Next<'attribution.text'>) => {
  const credit = await next(e)
  if (e.kind !== 'commit' || !hasSignoff) return credit
  const me = await attempt($, 'find the address', () => $.session.identity())
  return me?.email ? { text: `${credit.text}\nSigned-off-by: <${me.email}>` } : credit
}

export const register: Register = on => {
  on('session.start', ($, e, next) => load($, e.cwd).then(() => next(e)))
  on('prompt.compose', (_, e, next) => addSection(e, next))
  on('skill.prompt', (_, e, next) => layers.skill(e, next))
  on('tool.describe', { tool: ['Write', 'Edit'] }, (_, e, next) => (rules ? layers.tool(e, input => next({ ...e, description: input.description })) : next(e)))
  on('attribution.text', signOff)

  on('prompt.submit', ($, e, next) =>
    remind(e, next).then(tap(sent => sent.drop && $.ui.log(`dropped: ${sent.drop}`, { to: 'debug' }))),
  )

  on('prompt.attachment', { type: 'plan_mode' }, (_, e, next) =>
    next(e).then(({ text }) => ({
      text: text !== null && e.detail?.reminder === 'full' ? `${text}\n${e.detail.planFilePath} follows ${FILE} too.` : text,
    })),
  )

  on('prompt.mention', (_, e, next) =>
    e.path.endsWith(`/${FILE}`) && rules ? { deny: `${FILE} is already in the system prompt.` } : next(e),
  )

  on('classic.SessionStart', (_, e, next) =>
    next(e).then(result => ({ ...result, watchPaths: [...(result.watchPaths ?? []), `${e.cwd}/${FILE}`] })),
  )

  on('classic.FileChanged', async ($, e, next) => {
    if (e.file_path.endsWith(FILE) && e.event !== 'unlink') await load($, e.cwd)
    return next(e)
  })
}
