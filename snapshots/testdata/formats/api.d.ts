// A small invented API with the layout that moddrift reads, for tests.
declare module 'claude-code' {
  type Origin = { plugin: string }
  /** A row of a list, which may hold more rows. */
  export type Row = { label: string; rows?: Row[] }
  export type Tone = 'calm' | 'loud' | 'urgent'
  type Stamped = {
    /** When it happened. */
    at: number
  }
  export type DoorInput = Stamped & ({ kind: 'front'; bell: boolean } | { kind: 'back'; code: string })
  export type DoorResult = { open: boolean; note?: string; tone?: Tone }
  export type PaintOptions = {
    /** Dries within 10 seconds, and holds at most 4 MiB. */
    colour: string
    coats?: number
  }

  export interface BuiltinToolInputs {}
  export interface BuiltinToolResults {}
  type ToolCall = { [N in keyof BuiltinToolInputs & string]: { tool: N } & BuiltinToolInputs[N] }[keyof BuiltinToolInputs & string]

  export type RenderPropsOf = {
    /** The porch. */
    Porch: { width: number }
    Shed: { tools: string[] }
  }
  type RenderInput = { [C in keyof RenderPropsOf]: { component: C; surface: keyof Elements; props: RenderPropsOf[C] } }[keyof RenderPropsOf]
  export type Drawn = { type: string; children?: Drawn[] }
  type Element<P> = (props: P & { children?: string | Drawn }) => Drawn
  export type LabelProps = { size?: 'small' | 'large'; dim?: boolean }
  export interface Elements {
    wall: { Label: Element<LabelProps>; Frame: Element<{ width: number }> }
    phone: { Label: Element<LabelProps> }
  }

  export type OpEventOf = { 'house.paint': { room: string; options?: PaintOptions } }
  export type EventOf = OpEventOf & {
    /** Someone is at a door. */
    'door.knock': DoorInput
    'tap.run': { litres: number }
    'tool.call': ToolCall
    'ui.render': RenderInput
  }
  export type ResultOf = {
    'house.paint': { value: { litres: number } } | { deny: string }
    'door.knock': DoorResult
    'tap.run': { total: number }
    'tool.call': { result: unknown }
    'ui.render': Drawn
  }

  export interface EngineInterface {
    house: {
      /** Paints a room. */
      paint: (room: string, options?: PaintOptions) => Promise<{ litres: number }>
      rooms: () => Promise<Row[]>
      ring: (tone: Tone) => void
      count: () => number
    }
    ui: { resolve: <E extends { surface: keyof Elements }>(e: E) => Elements[E['surface']] }
  }

  type Next<N extends keyof EventOf> = { (e: EventOf[N]): Promise<ResultOf[N]>; origin: Origin; event: N }
  type Hook<N extends keyof EventOf, Extra = unknown> = N extends 'tap.run'
    ? ($: EngineInterface, e: EventOf[N], next: Next<N> & Extra) => AsyncGenerator<{ drop: number }, ResultOf[N]>
    : ($: EngineInterface, e: EventOf[N], next: Next<N> & Extra) => ResultOf[N] | Promise<ResultOf[N]>
  export type On = <N extends keyof EventOf>(event: N, hook: Hook<N>) => { catch: (handler: Hook<N, { error: { why: string } }>) => void }
  export type Register = (on: On, options: Record<string, string>) => void
  export const keep: <T>(value: T) => T

  global {
    function atob(data: string): string
  }
}
