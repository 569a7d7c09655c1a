// Tries each misfit beside a control that fits, and prints what the engine did.
import { test } from 'claude-code/testing'
import { type Notes, type Plan, settle } from './hooks/hooks.ts'
import { type Parameter, type Probe, argumentProbes, argumentsFor, armsOf, isRequired, matchersOf, probesOf, sample } from './hooks/misfits.ts'
import snapshot from './hooks/snapshot.js'
import { type Edit, type Value, edited, revive } from './hooks/values.ts'

/** `beneath` is what got past the mod, to where a session has the real backend. */
type Outcome = Notes & { beneath: Value[]; refused?: string }
type Attempt = (good: Value, edit?: Edit) => Promise<Outcome>

const overloadsOf = (type): Parameter[][] => armsOf(type).flatMap(arm => arm.calls ?? []).map(call => call.parameters ?? [])
const failureOf = (outcome: Outcome): string | undefined => outcome.threw ?? outcome.caught ?? outcome.refused
const traceOf = (outcome: Outcome): string => JSON.stringify([outcome.beneath, outcome.returned])

/** `without` tries the same with the misfit left out, which tells whether the engine dropped it. */
async function effectOf(place: string, { misfit, edit }: Probe, outcome: Outcome, without: () => Promise<Outcome>): Promise<string> {
  const isArgument = place === 'argument'
  if (failureOf(outcome) !== undefined) {
    if (place === 'prop') return outcome.threw === undefined ? 'tree-refused' : 'throws'
    if (outcome.caught !== undefined) return isArgument ? 'unseen' : 'hook-skipped'
    return isArgument ? 'throws' : 'unseen'
  }
  // A method that returns nothing, such as $.ui.toast, drops a bad call and does not throw.
  if (isArgument && outcome.beneath.length === 0) return outcome.isOver ? 'ignored' : 'unseen'
  // An argument that gets as far as the backend may yet be refused there.
  const mayYetThrow = isArgument && !outcome.isOver
  if (/^(unknown-field|undefined-field|too-many-arguments)$/.test(misfit)) return mayYetThrow && traceOf(outcome).includes('drift') ? 'unseen' : 'ignored'
  if ('to' in edit && typeof edit.at.at(-1) === 'string') {
    const other = await without()
    if (failureOf(other) === undefined && traceOf(other) === traceOf(outcome)) return 'ignored'
  }
  return mayYetThrow ? 'unseen' : 'wrong-value'
}

test('measure', { timeoutMs: 600_000 }, async ($, on) => {
  const rows: string[] = []
  let beneath: Value[] = []
  for (const [event, { type }] of Object.entries(snapshot.events)) {
    const result = () => revive(sample(type.fields.result.type))
    if (type.fields.chunk) on(event, async function* (_, e) { beneath.push(e); return result() })
    else if (event === 'session.append') on(event, (_, e, next) => (beneath.push(e), next(e)))
    else on(event, (_, e) => (beneath.push(e), event === 'ui.render' ? { type: 'Text', children: ['probe'] } : result()))
  }

  async function order(orders: object): Promise<Notes> {
    const { text } = await $.turn.complete({ ...sample(snapshot.events['turn.complete'].type.fields.e.type), turnId: 'orders', answer: JSON.stringify(orders) })
    return JSON.parse(text)
  }

  /** Either the mod calls a method, or the test does something as the engine. */
  async function run(orders: { plan?: Plan; method?: string; args?: Value }, act?: () => Value): Promise<Outcome> {
    beneath = []
    const { isOver } = await order(orders)
    // A call that returns nothing is still on its way through the hooks.
    for (let trips = isOver ? 20 : 0; trips > 0; trips--) await order({ isIdle: true })
    const acted = await (async () => (act ? { returned: await settle(act()) } : {}))().catch(error => ({ refused: String(error) }))
    return { ...(await order({})), ...acted, beneath }
  }

  function raise(event: string, plan?: Plan): Promise<Outcome> {
    const [noun, verb] = event.split('.')
    const method = snapshot.methods['$.' + event]
    if (snapshot.events[event].answers && method) return run({ plan, method: '$.' + event, args: argumentsFor(overloadsOf(method.type)[0].filter(isRequired)) })
    const e = plan?.place === 'input' ? plan.good : sample(snapshot.events[event].type.fields.e.type)
    return run({ plan }, () => $[noun][verb](revive(e)))
  }

  async function measure(place: string, member: string, root: string[], probes: Iterable<Probe>, attempt: Attempt): Promise<void> {
    const known = new Map<string, Outcome>()
    const once: Attempt = async (good, edit) => {
      const key = JSON.stringify([good, edit])
      if (!known.has(key)) known.set(key, await attempt(good, edit))
      return known.get(key)!
    }
    for (const probe of probes) {
      // These two would double the time, for the rarest place.
      if (place === 'input' && /^(promise|undefined-field)$/.test(probe.misfit)) continue
      const control = await once(probe.good)
      const works = failureOf(control) === undefined && (place === 'argument' ? control.beneath.length > 0 : control.ran)
      if (!works) continue
      const outcome = await once(probe.good, probe.edit)
      const effect = await effectOf(place, probe, outcome, () => once(probe.good, { at: probe.edit.at }))
      rows.push(['measured', place, probe.misfit, effect, member, ...root, ...probe.steps].join('\t'))
    }
  }

  for (const [method, { type }] of Object.entries(snapshot.methods)) {
    const overloads = overloadsOf(type)
    if (overloads.length > 0) await measure('argument', method, [], argumentProbes(overloads), (good, edit) => run({ method, args: edited(good, edit) }))
  }

  for (const [event, { type }] of Object.entries(snapshot.events)) {
    for (const [place, part] of [['input', 'e'], ['result', 'result'], ['chunk', 'chunk']]) {
      // A tree is measured below, as the props that it is made from.
      if (!type.fields[part] || (event === 'ui.render' && place === 'result')) continue
      await measure(place, event, [':' + part], probesOf(type.fields[part].type), (good, edit) => raise(event, { place, member: event, good, edit }))
    }
    const { matched } = await raise(event, { place: 'input', member: event, good: sample(type.fields.e.type) })
    if (!matched.includes('control')) continue
    for (const misfit of Object.keys(matchersOf(event)))
      if (misfit !== 'control') rows.push(['measured', 'matcher', misfit, matched.includes(misfit) ? 'ignored' : 'never-matches', event].join('\t'))
  }

  const site = sample(armsOf(snapshot.events['ui.render'].type.fields.e.type).find(arm => arm.fields.component.type === "'Pane'"))
  const drawn = new Set<string>()
  for (const surface of ['terminal', ...Object.keys(snapshot.elements)]) {
    for (const [element, { type }] of Object.entries(armsOf(snapshot.elements[surface].type)[0].fields)) {
      if (drawn.has(element)) continue
      drawn.add(element)
      const mount = async () => {
        const ui = await $.ui.mount({ ...site, plugin: 'probe', surface, requestId: 'drawing' })
        return ui.drawn().finally(() => ui.unmount())
      }
      const props = overloadsOf(type).map(parameters => parameters[0].type)
      await measure('prop', element, [], probesOf(props), (good, edit) => run({ plan: { place: 'prop', member: element, good, edit } }, mount))
    }
  }
  // The build prints only what a failing test has to say.
  throw new Error('\n' + rows.join('\n'))
})

// This one needs a mod of its own, since it can keep the mod from loading.
const unsetKey = { name: 'unset', register(on) { on('tool.describe', { driftExtra: undefined }, ($, e, next) => next(e)) } }
test('a matcher with an undefined value', { plugins: [unsetKey] }, async ($, on) => {
  on('tool.describe', (_, e) => ({ description: e.description }))
  const failure = await $.tool.describe(sample(snapshot.events['tool.describe'].type.fields.e.type)).then(() => '', String)
  if (failure.includes('driftExtra')) throw new Error(['\nmeasured', 'matcher', 'undefined-field', 'module-refused', 'tool.describe'].join('\t'))
})
