// Makes values from a snapshot's types: one that fits, and each way to spoil it.
import snapshot from './snapshot.js'
import { type Edit, type Value, EXTRA, FUNCTION, PROMISE, UNDEFINED } from './values.ts'

export type Parameter = { name: string; type: Type; optional?: boolean; rest?: boolean }
type Field = { type: Type; optional?: boolean }
type Compound = { kind: string; fields?: Record<string, Field>; index?: Type; item?: Type; minItems?: number; calls?: { parameters?: Parameter[] }[] }
type Arm = string | Compound
export type Type = Arm | Type[]
/** `good` fits, and no longer does after `edit`. `steps` spell the place, as a member's name does. */
export type Probe = { misfit: string; steps: string[]; good: Value; edit: Edit }

const MAX_DEPTH = 3
const MAX_ARMS = 6

export function armsOf(type: Type): Arm[] {
  if (Array.isArray(type)) return type.flatMap(armsOf)
  return typeof type === 'string' && type[0] === '#' ? armsOf(snapshot.types[type.slice(1)].type) : [type]
}

function kindOf(arm: Arm): string {
  if (typeof arm !== 'string') return arm.kind
  if (/^['`]/.test(arm)) return 'string'
  if (/^(true|false)$/.test(arm)) return 'boolean'
  if (/^(any|generic|unmodelled)$/.test(arm)) return 'any'
  return /^-?\d/.test(arm) ? 'number' : arm.replace('void', 'undefined')
}

// What the types do not say, by a field's name. A wrong guess only fails a control, and leaves a member unmeasured.
const TEXTS: [RegExp, string][] = [
  [/url|href/i, 'https://example.com/'],
  [/path|cwd|root|dir|^file$|^from$/i, '/probe'],
  [/color/i, 'red'],
  [/^names$/, 'probe.md'],
  [/^cells$/, 'IAAAAAAAAAAAAAAA'],
  [/base64|^png$|^rgba$/i, 'AAAAAA=='],
]
const NEEDED_THOUGH_OPTIONAL = /^(label|overrideColorScheme|promptModel)$/
const textFor = (name: string): string => TEXTS.find(([names]) => names.test(name))?.[1] ?? 'probe'

/** The least value of a type: no optional field. */
export function sample(type: Type, name = '', depth = 0): Value {
  const arms = armsOf(type).filter(arm => !/^(null|undefined|never)$/.test(kindOf(arm)))
  // A refusal is the one arm that would keep the rest from being tried.
  const arm = arms.find(arm => typeof arm === 'string') ?? arms.find(arm => !arm.fields?.deny || arm.fields.deny.optional) ?? arms[0]
  if (arm === undefined || depth > 8) return armsOf(type).includes('null') ? null : UNDEFINED
  if (typeof arm === 'string') {
    if (/^['`]/.test(arm)) return arm.slice(1, -1).replaceAll('*', 'probe')
    return { string: textFor(name), number: 1, boolean: false }[arm] ?? (/^(-?\d|true|false)/.test(arm) ? JSON.parse(arm) : {})
  }
  if (arm.kind === 'array') return Array.from({ length: arm.minItems ?? (depth < 3 ? 1 : 0) }, () => sample(arm.item!, name, depth + 1))
  if (arm.kind === 'function') return FUNCTION
  const required = Object.entries(arm.fields ?? {}).filter(([key, field]) => !field.optional || NEEDED_THOUGH_OPTIONAL.test(key))
  return Object.fromEntries(required.map(([key, field]) => [key, sample(field.type, key, depth + 1)]))
}

export function* probesOf(type: Type, name = '', depth = 0): Generator<Probe> {
  const arms = armsOf(type)
  const kinds = arms.map(kindOf)
  if (kinds.includes('any')) return
  const good = sample(type, name)
  const whole = (misfit: string, to: Value): Probe => ({ misfit, steps: [], good, edit: { at: [], to } })
  if (!kinds.includes('string')) yield whole('wrong-kind', 'driftText')
  else if (!kinds.includes('number')) yield whole('wrong-kind', 70707)
  if (kinds.includes('string') && !arms.includes('string')) yield whole('wrong-value', 'driftValue')
  if (depth === 1 && !kinds.includes('promise')) yield whole('promise', PROMISE)
  if (depth >= MAX_DEPTH) return

  const compounds = arms.filter(arm => typeof arm !== 'string')
  for (const arm of compounds.slice(0, MAX_ARMS)) {
    if (arm.kind === 'array') for (const probe of probesOf(arm.item!, name, depth + 1)) yield within([], 0, '[]', probe)
    if (arm.kind !== 'object') continue
    const least = sample(arm) as object
    if (!compounds.some(other => other.index)) {
      yield { misfit: 'unknown-field', steps: [], good: least, edit: { at: [EXTRA], to: 'driftText' } }
      yield { misfit: 'undefined-field', steps: [], good: least, edit: { at: [EXTRA], to: UNDEFINED } }
    }
    for (const [key, field] of Object.entries(arm.fields ?? {})) {
      if (key === 'children') continue
      // { deny } without deny is no misfit if another arm needs nothing.
      const isEnough = (other: Compound) => other.kind === 'object' && Object.keys(sample(other) as object).every(needed => needed !== key && needed in least)
      if (!field.optional && !compounds.some(isEnough) && !armsOf(field.type).some(arm => /^(undefined|any)$/.test(kindOf(arm))))
        yield { misfit: 'missing-field', steps: ['.' + key], good: least, edit: { at: [key] } }
      for (const probe of probesOf(field.type, key, depth + 1)) yield within(least, key, '.' + key, probe)
    }
  }
}

/** Probes of an argument list, which is a value like any other. */
export function* argumentProbes(overloads: Parameter[][]): Generator<Probe> {
  const longest = overloads.reduce((a, b) => (b.length > a.length ? b : a))
  const all = argumentsFor(longest)
  const fewest = Math.min(...overloads.map(parameters => parameters.filter(isRequired).length))
  if (fewest > 0) yield { misfit: 'too-few-arguments', steps: [], good: all, edit: { at: [fewest - 1] } }
  if (!longest.at(-1)?.rest) yield { misfit: 'too-many-arguments', steps: [], good: all, edit: { at: [all.length], to: 'driftText' } }
  for (const i of longest.keys()) {
    const type = [longest[i].type, ...overloads.flatMap(parameters => (parameters !== longest && parameters[i] ? [parameters[i].type] : []))]
    const others = all.filter((_, j) => j <= i || isRequired(longest[j]))
    for (const probe of probesOf(type, longest[i].name)) yield within(others, i, `(#${i + 1})`, probe)
  }
}

export const isRequired = (parameter: Parameter): boolean => !parameter.optional && !parameter.rest
export const argumentsFor = (parameters: Parameter[]): Value[] => parameters.map(parameter => sample(parameter.type, parameter.name))

function within(outer: object, key: string | number, step: string, probe: Probe): Probe {
  const good = Object.assign(Array.isArray(outer) ? [...outer] : { ...outer }, { [key]: probe.good })
  return { ...probe, good, steps: [step, ...probe.steps], edit: { ...probe.edit, at: [key, ...probe.edit.at] } }
}

/** Matchers for an event, one that fits, and one for each misfit. */
export function matchersOf(event: string): Record<string, object> {
  const type = snapshot.events[event].type.fields.e.type
  const matchers: Record<string, object> = { control: {}, 'unknown-field': { [EXTRA]: 'driftText' } }
  for (const { misfit, edit } of probesOf(type, '', MAX_DEPTH - 1))
    if (misfit.startsWith('wrong-') && edit.at.length === 1) matchers[misfit] ??= { [edit.at[0]]: edit.to }
  return matchers
}
