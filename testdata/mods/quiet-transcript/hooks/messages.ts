import type { On, RenderElement, UiPressArgument } from 'claude-code'

const unfolded = new Set<string>()

export function messages(on: On, { foldAfter }: { foldAfter: number }) {
  const component = ['UserMessage', 'CommandOutput'] as const

  on('ui.render', { component }, ($, e, next) => {
    const lines = e.props.text.split('\n')
    if (lines.length <= foldAfter || unfolded.has(e.requestId)) return next(e)
    const el = $.ui.resolve(e)
    const title = e.component === 'CommandOutput' ? `/${e.props.command}` : e.props.from?.name ?? 'you'
    const unfold = (press: UiPressArgument) => {
      unfolded.add(press.requestId)
      $.ui.invalidate('ui.render')
    }
    return h(el.Box, { flexDirection: 'column', borderStyle: 'single', borderDimColor: true },
      h(el.Text, { underline: true }, title),
      h(el.Markdown, { text: lines.slice(0, foldAfter).join('\n'), dimColor: true }),
      h(el.Button, { key: 'unfold', plain: true, label: `${lines.length - foldAfter} more lines`, onPress: unfold }),
    ) as RenderElement
  })

  on('ui.render', { component: 'AssistantMessage' }, (_, e, next) =>
    e.props.isFirstOfReply && !e.props.isSummary
      ? next({ ...e, props: { ...e.props, text: e.props.text.replace(/^(Sure|Certainly)[,!]\s*/, '') } })
      : next(e))

  on('ui.render', { component: 'CodeBlock' }, ($, e, next) => {
    const { isClosed, ...code } = e.props
    return isClosed ? $.ui.resolve(e).Code({ ...code, startLine: 1 }) : next(e)
  })
}

export function chrome(on: On) {
  on('ui.render', { component: ['TurnDuration', 'Welcome'] }, ($, e) => {
    const { Text } = $.ui.resolve(e)
    switch (e.component) {
      case 'TurnDuration': return Text({ dimColor: true, children: [Math.round(e.props.durationMs / 1000), 's'] })
      case 'Welcome':      return h(Text, null, e.props.model, ' in ', e.props.cwd) as RenderElement
    }
  })

  on('ui.tip', (_, e) => ({ id: e.candidates.find(tip => tip.source === 'organization')?.id ?? null }))
  on('ui.offer', { kind: 'upsell' }, () => ({ isShown: false }))
}
