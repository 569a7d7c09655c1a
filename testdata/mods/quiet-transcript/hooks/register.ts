import type { Register } from 'claude-code'
import { messages, chrome } from './messages'
import { tools } from './tools'

export const register: Register = on => {
  tools(on)
  messages(on, { foldAfter: 12 })
  chrome(on)
}
