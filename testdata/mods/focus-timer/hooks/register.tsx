import { atom, read as get, update as set } from 'claude-code'
import type { EngineInterface as Host, Register, Timer } from 'claude-code'
import type { DialPost } from './dial'

const MINUTE = 60_000
const ALERT = 'focus-timer:break'
const run = atom({ plugin: 'focus-timer', key: 'run' } as const, null)

const timers: Timer[] = []
let clientBroke = false

const ring = async (host: Host) => {
	await set(host, run, () => null)
	const sent = await host.ui.notify('Time for a break', { title: 'Focus timer', key: ALERT })
	if (sent.isSent && sent.channel !== 'terminal_bell') return
	await host.audio.speak('Time for a break').catch(() => host.ui.toast('Time for a break', { position: 'top' }))
}

const schedule = async (host: Host, minutes: number) => {
	timers.splice(0).forEach((t) => t.cancel())
	await host.ui.cancelNotify(ALERT)
	if (minutes <= 0) return set(host, run, () => null)

	const endsAt = (await host.clock.now()) + minutes * MINUTE
	timers.push(host.clock.after(minutes * MINUTE, () => void ring(host)))
	return set(host, run, () => ({ endsAt, minutes }))
}

const leftMs = async (host: Host) => {
	const now = await get(host, run)
	return now ? now.endsAt - (await host.clock.now()) : 0
}

export const register: Register = (on) => {
	on('session.start', async (host, ev, pass) => {
		await host.command.register({ name: 'pomo', description: 'Start the focus timer', argumentHint: '[minutes]' })
		return pass(ev)
	})

	on('command.run', { command: 'pomo' }, async (host, ev) => {
		const started = await schedule(host, Number(ev.args || 25) || 0)
		return { text: started ? `Focusing for ${started.minutes} minutes.` : 'Timer stopped.' }
	})

	on('ui.message', { element: 'dial' }, async (host, ev) => {
		const post = ev.data as DialPost
		const minutes = 'stop' in post ? 0 : (await leftMs(host)) / MINUTE + post.add
		await schedule(host, minutes)
		return {}
	})

	on('ui.fault', (host, ev, pass) => {
		if (ev.element === 'dial') {
			clientBroke = ev.phase !== 'run'
			host.ui.log(`${ev.module}: ${ev.reason}`, { to: 'debug' })
			host.ui.invalidate('ui.render')
		}
		return pass(ev)
	})

	on('ui.render', { component: 'BesidePrompt' }, async (host, ev, pass) => {
		const now = await get(host, run)
		if (!now) return pass(ev)

		const left = await leftMs(host)
		const kit = host.ui.resolve(ev)
		if ('Client' in kit && !clientBroke) {
			const width = Math.min(24, ev.props.maxColumns)
			return <kit.Client key='dial' module='./dial.tsx' width={width} props={{ leftMs: left, totalMs: now.minutes * MINUTE }} />
		}

		const words = `${Math.ceil(left / MINUTE)} min`
		if (ev.surface === 'terminal') return <kit.Text dimColor>{words}</kit.Text>

		const { Svg } = host.ui.resolve(ev)
		return <Svg alt={words} width={16} height={16} source='<svg viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></svg>' />
	})
}
