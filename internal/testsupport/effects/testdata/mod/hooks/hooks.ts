// The mod's hooks. Each passes its event on, unless the test has planned a misfit for it.
import { type Edit, type Value, edited, revive } from './values.ts'

export type Plan = { place: string; member: string; good: Value; edit?: Edit }
/** What the mod saw while a plan stood. A call `isOver` if it returned no promise or stream that could yet fail. */
export type Notes = { ran?: boolean; threw?: string; caught?: string; returned?: Value; isOver?: boolean; matched: string[] }
type Next = (e: Value) => any

let plan: Plan | undefined
let notes: Notes = { matched: [] }
let lastReturned: any

const isPlanned = (place: string, event: string): boolean => plan?.place === place && plan.member === event && (notes.ran = true)
const planned = (): Value => revive(edited(plan!.good, plan!.edit))
// The engine pins some fields of e, so only those that it left out come from the plan.
const inputFor = (event: string, e: object): Value => (isPlanned('input', event) ? revive(edited({ ...(plan!.good as object), ...e }, plan!.edit)) : e)

/** Takes the next plan, and gives the notes on the last. */
export function replan(next?: Plan): Notes {
  // A timer left running would show up in every later outcome.
  lastReturned?.cancel?.()
  const taken = notes
  plan = next
  notes = { matched: [] }
  return taken
}

export function answer(event: string, e: object, next: Next): Value {
  return isPlanned('result', event) ? planned() : next(inputFor(event, e))
}

export async function* stream(event: string, e: object, next: Next): AsyncGenerator<Value, Value> {
  if (isPlanned('result', event)) return planned()
  if (isPlanned('chunk', event)) yield planned()
  return yield* next(inputFor(event, e))
}

export function draw(elements: Record<string, (props: Value) => Value>): Value {
  notes.ran = true
  try {
    return elements[plan!.member](planned())
  } catch (error) {
    notes.threw = String(error)
    throw error
  }
}

export const noteFailure = (next: { error: { message?: string } }): void => void (notes.caught = String(next.error.message))
export const noteMatch = (misfit: string): void => void notes.matched.push(misfit)

/** What a call comes to: a stream is read to its end. */
export async function settle(returned: any): Promise<Value> {
  if (!returned?.[Symbol.asyncIterator]) return returned
  const chunks: Value[] = []
  for (;;) {
    const { done, value } = await returned.next()
    chunks.push(value)
    if (done) return chunks
  }
}

export async function noteCall(call: () => Value): Promise<Notes> {
  try {
    lastReturned = call()
    notes.isOver = !lastReturned?.then && !lastReturned?.[Symbol.asyncIterator]
    notes.returned = await settle(lastReturned)
  } catch (error) {
    notes.threw = String(error)
  }
  return notes
}
