// Runs each program named on the command line with a $ and an e that record, and prints
// a line of JSON for each: the API paths that it touched, or the error that it threw.
import { pathToFileURL } from 'node:url'

/** @param {string} key */
const isApiField = (key) => /^f\d+$/.test(key)

/** @param {string} path @param {Set<string>} touched @returns {object} */
function recording(path, touched) {
  return new Proxy({}, {
    get(target, key) {
      if (typeof key !== 'string' || !isApiField(key)) return Reflect.get(target, key)
      touched.add(`${path}.${key}`)
      return recording(`${path}.${key}`, touched)
    },
  })
}

/** @param {unknown} value @param {string} path @param {Set<string>} touched */
function receive(value, path, touched) {
  for (const key of Object.keys(value ?? {}).filter(isApiField)) {
    touched.add(`${path}.${key}`)
    receive(value[key], `${path}.${key}`, touched)
  }
}

for (const file of process.argv.slice(2)) {
  const touched = new Set()
  const $ = {
    api: {
      get: async () => recording('$.api.get()', touched),
      put: (value) => receive(value, '$.api.put(0)', touched),
    },
  }
  try {
    let hook
    const { register } = await import(pathToFileURL(file))
    register((_event, given) => { hook = given })
    await hook($, recording('ev.e', touched))
    console.log(JSON.stringify({ touched: [...touched] }))
  } catch (error) {
    console.log(JSON.stringify({ error: String(error) }))
  }
}
