import type { BuiltinToolInputs, BuiltinToolResults, On, ToolGroupCall } from 'claude-code'
import { is_engine, pen, styles, text_of, type span } from './draw'

const mark = (c: Pick<ToolGroupCall, 'isRunning' | 'isErrored' | 'isInterrupted'>): span =>
  c.isInterrupted ? ['-', styles.gone]
  : c.isErrored   ? ['x', styles.bad]
  : c.isRunning   ? ['~', styles.busy]
  :                 ['+', styles.ok]

const subject = ({ tool, input }: { tool: string, input: unknown }) => {
  if (tool === 'Bash') {
    const bash = input as BuiltinToolInputs['Bash']
    return bash.description ?? bash.command
  }
  if (tool === 'Read') return (<BuiltinToolInputs['Read']>input).file_path
  if (tool === 'Glob') return (input as BuiltinToolInputs['Glob']).pattern
  return ''
}

export const tools = (listen: On) => {
  listen('ui.render', { component: 'ToolUse', surface: 'terminal' }, ($, e, next) => {
    const p = e.props
    if (p.isExpanded) return next(e)
    return pen($.ui.resolve(e)).line(mark(p), [p.tool], [subject(p), styles.faint])
  })

  listen('ui.render', { component: 'ToolGroup' }, ($, e, next) => {
    const { calls, isActive, isExpanded } = e.props
    if (isExpanded || !calls.length) return next(e)
    const { line, column, indent } = pen($.ui.resolve(e))
    const by_tool = new Map<string, ToolGroupCall[]>()
    calls.forEach(c => by_tool.set(c.tool, [...by_tool.get(c.tool) ?? [], c]))
    const rows = Array.from(by_tool, ([tool, group]) =>
      line(mark(group.find(c => c.isErrored) ?? group[0]!), [`${tool} ×${group.length}`]))
    return isActive ? column(...rows, indent(line([subject(calls[calls.length - 1]!), styles.faint]))) : column(...rows)
  })

  listen('ui.render', { component: 'ToolResult', props: { tool: /^(Bash|Grep)$/, isErrored: false } }, async ($, e, next) => {
    const below = await next(e)
    if (e.props.isExpanded || (!is_engine(below) && text_of(below).length < 80)) return below
    const { line, indent } = pen($.ui.resolve(e))
    const count = e.props.tool === 'Grep'
      ? `${(e.props.output as BuiltinToolResults['Grep']).numFiles} files`
      : `${(e.props.output as BuiltinToolResults['Bash']).stdout.split('\n').length} lines`
    return indent(line([count, styles.faint]))
  })
}
