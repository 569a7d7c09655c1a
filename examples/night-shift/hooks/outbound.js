/** @param {import('claude-code').HttpInit | undefined} request */
export function leaksKey(request) {
  return request?.body?.includes('PRIVATE KEY') ?? false
}

/**
 * @param {import('claude-code').EngineInterface} api
 * @param {string} event
 */
export async function audit(api, event) {
  await api.telemetry.log({
    to: 'collector',
    event: `night-shift.${event}`,
    attributes: {},
    loggedAt: new Date(await api.clock.now()).toISOString(),
  })
}
