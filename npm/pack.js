#!/usr/bin/env node
// @ts-check
// Packs what GoReleaser built into dist/npm: a package for each binary, and one
// that picks among them. Run it from the repository's root. It publishes nothing.
import { execFileSync } from 'node:child_process'
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'

/** @typedef {{ type: string, path: string, goos: string, goarch: string }} Artifact */
/** @typedef {{ name: string, version: string } & Record<string, unknown>} Manifest */

const out = join('dist', 'npm')
/** @type {Record<string, string>} */
const nodeNames = { windows: 'win32', amd64: 'x64' }

/** @param {string} path */
const readJSON = (path) => JSON.parse(readFileSync(path, 'utf8'))

/**
 * @param {Manifest} manifest
 * @param {string[]} files
 */
function pack(manifest, files) {
  const folder = join(out, manifest.name)
  mkdirSync(folder, { recursive: true })
  writeFileSync(join(folder, 'package.json'), JSON.stringify(manifest, null, 2) + '\n')
  for (const file of files) copyFileSync(file, join(folder, basename(file)))
  execFileSync('npm', ['pack', '--silent', '--pack-destination', '..'], { cwd: folder, stdio: 'inherit' })
  rmSync(folder, { recursive: true })
}

/** @type {{ version: string }} */
const { version } = readJSON('dist/metadata.json')
/** @type {Artifact[]} */
const artifacts = readJSON('dist/artifacts.json')
/** @type {Record<string, string>} */
const optionalDependencies = {}

rmSync(out, { recursive: true, force: true })
for (const binary of artifacts.filter(({ type }) => type === 'Binary')) {
  const [os, cpu] = [binary.goos, binary.goarch].map((name) => nodeNames[name] ?? name)
  const name = `moddrift-${os}-${cpu}`
  pack({ name, version, description: `The moddrift binary for ${os} on ${cpu}`, os: [os], cpu: [cpu], preferUnplugged: true }, [
    binary.path,
    'THIRD-PARTY-LICENSES.txt',
  ])
  optionalDependencies[name] = version
}
pack({ ...readJSON('npm/package.json'), version, optionalDependencies }, ['npm/moddrift.js', 'npm/README.md'])
