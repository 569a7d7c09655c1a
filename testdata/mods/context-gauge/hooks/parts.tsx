import type { Color, ElementTable, RenderChildren, TextProps } from 'claude-code'

import type { ContextGaugeLimit } from '../types'

type Kit = { ui: ElementTable }

const MUTED: TextProps = { dimColor: true, wrap: 'truncate-end' }

export const tone = (percent: number): Color => (percent >= 90 ? 'error' : percent >= 70 ? 'warning' : 'success')

export function Row({ ui: { Box }, children }: Kit & { children?: RenderChildren }) {
  return (
    <Box flexDirection="row" columnGap={2} alignItems="center">
      {children}
    </Box>
  )
}

export function Meter(props: Kit & { label: string; percent: number }) {
  const { Progress } = props.ui

  return <Progress label={props.label} value={props.percent} max={100} color={tone(props.percent)} />
}

export const Limit = ({ ui, limit, ...look }: Kit & { limit: ContextGaugeLimit; italic?: boolean }) => (
  <ui.Text {...MUTED} {...look} {...(limit.used >= 90 ? { bold: true, color: 'error' } : {})}>
    {limit.name} {Math.round(limit.used)}%{limit.resets && ` until ${limit.resets.slice(11, 16)}`}
  </ui.Text>
)
