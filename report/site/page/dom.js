// Elements are built from nodes and text, never from markup, so no name or URL can become HTML.

/** @typedef {Node | string | false | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, string>} attributes @param {(Child | Child[])[]} children
 */
function el(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  for (const child of children.flat()) if (child) element.append(child);
  return element;
}

/** @param {string} id */
function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/** @param {Record<string, string>} route */
function href(route) {
  return `#${new URLSearchParams(route)}`;
}

/** @param {Record<string, string>} route @param {Child[]} children */
function link(route, ...children) {
  return el('a', { href: href(route) }, children);
}

/** @param {number} number @param {string} noun */
function count(number, noun) {
  return `${number.toLocaleString('en')} ${noun}${number === 1 ? '' : 's'}`;
}

/**
 * A list that draws its first items, and the rest on request.
 * @template Item
 * @param {Item[]} items @param {number} limit @param {(item: Item) => HTMLElement} draw
 */
function foldedList(items, limit, draw) {
  const list = el('ul', { class: 'rows' }, items.slice(0, limit).map(draw));
  if (items.length <= limit) return list;
  const more = el('button', { type: 'button', class: 'more' }, `Show ${(items.length - limit).toLocaleString('en')} more`);
  more.addEventListener('click', () => {
    for (const item of items.slice(limit)) list.append(draw(item));
    list.children[limit].querySelector('a')?.focus({ preventScroll: true });
    more.hidden = true; // it stays, so that Back can tell which lists were opened
  });
  return el('div', {}, list, more);
}

/** @param {string[]} words a command line, to paste into a shell */
function command(...words) {
  const quoted = words.map((word) => (/^[\w.:/-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`));
  return el('p', { class: 'command' }, 'In a terminal: ', el('code', {}, quoted.join(' ')));
}
