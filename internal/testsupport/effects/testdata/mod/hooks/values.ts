// Values travel from the test to the mod as JSON, so those that JSON lacks have stand-ins.
export type Value = unknown
export type Keys = (string | number)[]
/** Puts `to` at a place in a value, or with no `to`, removes what is there. */
export type Edit = { at: Keys; to?: Value }

export const FUNCTION = '<function>'
export const PROMISE = '<promise>'
export const UNDEFINED = '<undefined>'
export const EXTRA = 'driftExtra'

export function revive(value: Value): Value {
  if (value === FUNCTION) return () => {}
  if (value === PROMISE) return Promise.resolve('probe')
  if (value === UNDEFINED) return undefined
  if (Array.isArray(value)) return value.map(revive)
  if (value === null || typeof value !== 'object') return value
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, revive(field)]))
}

export function edited(value: Value, edit?: Edit): Value {
  if (!edit) return value
  const [key, ...at] = edit.at
  if (key === undefined) return edit.to
  const copy = Array.isArray(value) ? [...value] : { ...(value as object) }
  if (at.length > 0 || 'to' in edit) copy[key] = edited(copy[key], { ...edit, at })
  else if (Array.isArray(copy)) copy.length = key as number
  else delete copy[key]
  return copy
}
