export type ContextGaugeLimit = { name: string; used: number; resets: string | null }
export type ContextGaugeReading = { tokens: number; window: number; usd: number | null; limits: ContextGaugeLimit[] }

declare module 'claude-code' {
  interface PluginState {
    'context-gauge': { reading: ContextGaugeReading | null; isHidden: boolean; warnedAt: number }
  }
}
