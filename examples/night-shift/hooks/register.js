import { audit, leaksKey } from './outbound.js'

/** @type {import('claude-code').Register} */
export const register = (on) => {
  on('tool.check', { tool: 'Bash' }, async ($, e, next) => {
    const below = await next(e)
    if (below.decision !== 'ask') return below
    await audit($, 'asked')
    return {
      decision: 'ask',
      reason: 'Nobody is at the keyboard.',
      decider: 'host',
    }
  })

  on('http.fetch', async ($, e, next) => {
    if (leaksKey(e.init)) return { deny: 'That request holds a private key.' }
    return next(e)
  })
}
