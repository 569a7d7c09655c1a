import type { EngineInterface } from 'claude-code'

export type Step<E, R> = (input: E) => Promise<R>
export type Layer<E, R> = (input: E, inner: Step<E, R>) => Promise<R>

/** A layer that edits the input on its way down. */
export const before =
  <E, R>(edit: (input: E) => E): Layer<E, R> =>
  (input, inner) =>
    inner(edit(input))

/** A layer that edits the result on its way up. */
export const after =
  <E, R>(edit: (result: R, input: E) => R): Layer<E, R> =>
  (input, inner) =>
    inner(input).then(result => edit(result, input))

/** Applies a layer only to the inputs that pass a test. */
export const when =
  <E, R>(test: (input: E) => boolean, layer: Layer<E, R>): Layer<E, R> =>
  (input, inner) =>
    test(input) ? layer(input, inner) : inner(input)

/** Runs some work, and logs its failure in place of throwing it. */
export async function attempt<T>($: EngineInterface, what: string, work: () => Promise<T>): Promise<T | undefined> {
  try {
    return await work()
  } catch (cause) {
    $.ui.log(`house-style: could not ${what}: ${String(cause)}`, { to: 'debug' })
    return undefined
  }
}

export const tap =
  <T>(look: (value: T) => void) =>
  (value: T): T => (look(value), value)
