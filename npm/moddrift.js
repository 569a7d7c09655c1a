#!/usr/bin/env node
// @ts-check
// Runs the binary from the one platform package that npm installed.
import { spawn } from 'node:child_process'
import { createRequire } from 'node:module'
import { constants } from 'node:os'

/**
 * Exits with 2, since 1 would say that there are findings.
 * @param {string} message
 * @returns {never}
 */
function fail(message) {
  console.error(`moddrift: ${message}`)
  process.exit(2)
}

/** @returns {string} */
function findBinary() {
  const name = `moddrift-${process.platform}-${process.arch}`
  try {
    return createRequire(import.meta.url).resolve(`${name}/${process.platform === 'win32' ? 'moddrift.exe' : 'moddrift'}`)
  } catch {
    return fail(`the package ${name} is not installed. Install moddrift again with its optional dependencies, or build it from source.`)
  }
}

const child = spawn(findBinary(), process.argv.slice(2), { stdio: 'inherit' })
child.on('error', (error) => fail(error.message))
child.on('exit', (code, signal) => process.exit(signal ? 128 + constants.signals[signal] : code))

// The binary cleans up after one signal and dies of a second. A terminal has
// already sent it Ctrl-C, so that one is passed on only where there is none.
process.on('SIGINT', () => process.stdin.isTTY || child.kill('SIGINT'))
process.on('SIGTERM', () => child.kill('SIGTERM'))
process.on('SIGHUP', () => child.kill('SIGHUP'))
