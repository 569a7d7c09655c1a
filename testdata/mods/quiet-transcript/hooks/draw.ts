import type { BoxProps, ElementTable, RenderElement, RenderNode, TextProps } from 'claude-code'

export type span = [text: string, style?: TextProps]

export const styles = {
  ok:    { color: 'success' },
  bad:   { color: 'error', bold: true },
  busy:  { color: 'warning' },
  faint: { dimColor: true },
  gone:  { dimColor: true, strikethrough: true },
} satisfies Record<string, TextProps>

// binds the two layout elements once, so callers write spans and nothing else
export const pen = ({ Box, Text }: ElementTable) => {
  const stack = (props: BoxProps) => (...children: RenderNode[]) => Box({ ...props, children })
  const row = stack({ flexDirection: 'row', gap: 1, flexWrap: 'nowrap' })
  return {
    column: stack({ flexDirection: 'column' }),
    indent: stack({ marginLeft: 2 }),
    line: (...spans: span[]) => row(...spans.map(([text, style]) => Text({ wrap: 'truncate', ...style, children: text }))),
  }
}

export const text_of = (node: RenderNode): string =>
  typeof node === 'string' ? node
  : node.type === 'Markdown' ? node.props.text
  : node.type === 'Box' || node.type === 'Text' ? (node.children ?? []).map(text_of).join('')
  : ''

export const is_engine = (tree: RenderElement) => tree.type === 'engine'
