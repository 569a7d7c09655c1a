import type { BoxProps, ElementTable, RenderElement, RenderInput, SelectOption } from 'claude-code'
import type { ReviewDeskFile, ReviewDeskTab } from '../types'
import type { Actions, Snapshot } from './actions'

export interface Ctx extends Snapshot {
  el: ElementTable
  site: RenderInput<'Pane'>
  act: Actions
}

const BASES: SelectOption[] = [
  { value: 'head', label: 'Uncommitted' },
  { value: 'default', label: 'Whole branch' },
]

const card = (isActive: boolean): BoxProps => ({
  flexDirection: 'column',
  paddingX: 1,
  ...(isActive && { borderStyle: 'round', borderColor: 'suggestion' }),
})

function Empty({ ctx, children }: { ctx: Ctx; children: string }) {
  return (
    <ctx.el.Box marginY={1} justifyContent="center">
      <ctx.el.Text dimColor>{children}</ctx.el.Text>
    </ctx.el.Box>
  )
}

function FileCard({ ctx, file }: { ctx: Ctx; file: ReviewDeskFile }) {
  const {
    el: { Box, Button, Code, Input, Text },
    site: { props: pane },
    act,
  } = ctx
  const isOpen = ctx.view.open === file.path

  return (
    <Box key={`file:${file.path}`} {...card(isOpen)} hover={{ backgroundColor: 'subtle' }}>
      <Box gap={1}>
        <Button key={`open:${file.path}`} plain label={file.label} onPress={() => act.show(file.path)} />
        <Text color="diffAdded">+{file.added}</Text>
        <Text color="diffRemoved">-{file.removed}</Text>
      </Box>
      {isOpen && (
        <>
          {file.patch === null ? (
            <Text italic>No text to show.</Text>
          ) : (
            <Code source={file.patch} path={file.path} format="diff" wrap={pane.bodyColumns < 100 ? 'wrap' : 'truncate-end'} />
          )}
          <Input
            key="note"
            placeholder="What should change here?"
            submitLabel="Add note"
            onSubmit={(value, input) => {
              if (input.kind === 'submit' && value.trim()) void act.note(file.path, value.trim())
            }}
          />
          <Button key="edit" label="Open in editor" hotkey="e" dimColor onPress={() => act.edit(file.path)} />
        </>
      )}
    </Box>
  )
}

function filesTab(ctx: Ctx): RenderElement {
  const { Box, Select, Text } = ctx.el
  const { changes } = ctx

  switch (changes.status) {
    case 'loading':
      return <Empty ctx={ctx}>Reading the diff…</Empty>
    case 'failed':
      return <Text color="error">{changes.why}</Text>
    case 'ready':
      return (
        <Box flexDirection="column">
          <Box justifyContent="space-between">
            <Text weight="semibold">
              {changes.branch}
              {changes.unpublished > 0 ? ` ↑${changes.unpublished}` : ''}
            </Text>
            <Select key="base" label="Compare" options={BASES} value={ctx.view.base} onSelect={ctx.act.rebase} />
          </Box>
          {changes.files.map(file => (
            <FileCard ctx={ctx} file={file} />
          ))}
        </Box>
      )
  }
}

function notesTab(ctx: Ctx): RenderElement {
  const { el, notes, act, site } = ctx
  if (notes.length === 0) return <Empty ctx={ctx}>No notes yet.</Empty>

  const room = Math.max(3, site.props.scroll.bodyRows - 4)
  return (
    <el.Box flexDirection="column" rowGap={1}>
      {notes.slice(-room).map(note => (
        <el.Box key={note.id} gap={1}>
          <el.Text maxLines={2} italic={note.author === 'model'}>
            {note.path}: {note.text}
          </el.Text>
          <el.Button key={`drop:${note.id}`} label="×" plain onPress={press => act.drop(press.element.slice(5))} />
        </el.Box>
      ))}
      <el.Box gap={2}>
        <el.Button key="send" label="Send" variant="primary" autoFocus onPress={act.send} />
        <el.Button key="copy" label="Copy" variant="secondary" onPress={({ surface }) => act.copy(surface)} />
      </el.Box>
    </el.Box>
  )
}

function summaryTab({ el: { Box, Button, Link, Markdown }, summary, act }: Ctx): RenderElement {
  return (
    <Box flexDirection="column" gap={1}>
      {summary !== '' && <Markdown key="summary" text={summary} onLinkPress={link => act.show(link.href)} />}
      <Button key="summarise" label={summary ? 'Again' : 'Summarise'} hotkey="s" onPress={act.summarise} />
      <Link href="https://example.com/reviewing" label="How we review" />
    </Box>
  )
}

const TABS: Record<ReviewDeskTab, { title: string; draw: (ctx: Ctx) => RenderElement }> = {
  files: { title: 'Files', draw: filesTab },
  notes: { title: 'Notes', draw: notesTab },
  summary: { title: 'Summary', draw: summaryTab },
}

export default function drawDesk(ctx: Ctx): RenderElement {
  const { Box, Button } = ctx.el
  const isNarrow = ctx.site.props.placement === 'widget' || (ctx.site.viewport?.columns ?? 120) < 60

  return (
    <Box flexDirection="column" width={ctx.site.props.bodyColumns}>
      <Box flexDirection={isNarrow ? 'column' : 'row'} columnGap={2}>
        {Object.entries(TABS).map(([tab, { title }], i) => (
          <Button
            key={`tab:${tab}`}
            label={title}
            hotkey={ctx.site.props.isFocused ? String(i + 1) : undefined}
            dimColor={tab !== ctx.view.tab}
            onPress={() => ctx.act.go({ tab: tab as ReviewDeskTab })}
          />
        ))}
        <Box flexGrow={1} />
        <Button key="close" label="Close" role="dismiss" onPress={ctx.act.close} />
      </Box>
      {TABS[ctx.view.tab].draw(ctx)}
    </Box>
  )
}
