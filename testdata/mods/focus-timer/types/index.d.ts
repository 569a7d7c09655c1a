export type FocusTimerRun = { endsAt: number; minutes: number }

declare module 'claude-code' {
	interface PluginState {
		'focus-timer': { run: FocusTimerRun | null }
	}
}
