import type { ClientKeyEvent, ClientModule, ClientPointerEvent, ClientSurface } from 'claude-code'

export type DialProps = { leftMs: number; totalMs: number }
export type DialPost = { add: number } | { stop: true }
type Local = { elapsed: number; hot: boolean }

const START: Local = { elapsed: 0, hot: false }

const patch = (s: ClientSurface<Local>, change: Partial<Local>) => s.setState({ ...(s.state ?? START), ...change })

function fromKey({ key, shift }: ClientKeyEvent): DialPost | null {
	if (key === 'up') return { add: shift ? 5 : 1 }
	if (key === 'down') return { add: shift ? -5 : -1 }
	return key === 'x' ? { stop: true } : null
}

const pointerFor = (s: ClientSurface<Local>) => (p: ClientPointerEvent) => {
	switch (p.type) {
		case 'enter':
		case 'leave':
			return patch(s, { hot: p.type === 'enter' })
		case 'down':
			return s.post(p.button === 'right' ? { stop: true } : { add: p.x < s.columns / 2 ? -1 : 1 })
	}
}

const Dial: ClientModule<DialProps, Local> = ({ leftMs, totalMs }, s) => {
	if (s.state === undefined) {
		const step = s.isMotionReduced ? 10_000 : 1_000
		s.setState(START)
		s.every(step, () => patch(s, { elapsed: (s.state?.elapsed ?? 0) + step }))
	}
	s.onPointer(pointerFor(s))
	s.onKey((k) => {
		const post = fromKey(k)
		if (post) s.post(post)
	})

	const { Box, Text } = s.elements
	const { elapsed, hot } = s.state ?? START
	const left = Math.max(0, leftMs - elapsed)
	const cells = Math.max(4, s.columns - 7)
	const lit = Math.min(cells, Math.round((cells * left) / totalMs))

	return (
		<Box height={1} overflow='hidden'>
			<Text color='claude' dimColor={!s.isWindowFocused}>{'━'.repeat(lit).padEnd(cells, '·')}</Text>
			<Text inverse={hot}>{` ${new Date(left).toISOString().slice(14, 19)}`}</Text>
		</Box>
	)
}

export default Dial
