// Back returns to a view as it was left: the same lists open, the same link focused, at the same height.
// The browser cannot do that itself, since a view is drawn only after it has tried.

/** @typedef {{scroll: number, opened: number[], focused: number}} Place */

/** @type {Map<string, Place>} by the id that each entry of the browser's history is given */
const placesLeft = new Map();
let visit = { id: '', hash: '', scroll: 0 };

history.scrollRestoration = 'manual';

// A link to "#" scrolls to the top before the page hears of it.
window.addEventListener('scroll', () => { if (location.hash === visit.hash) visit.scroll = scrollY; });
document.addEventListener('click', () => { if (location.hash === visit.hash) visit.scroll = scrollY; }, true);

// The history outlives this script, as after a reload.
window.addEventListener('beforeunload', () => {
  leaveVisit();
  history.replaceState({ id: visit.id, place: placesLeft.get(visit.id) }, '');
});

/** @returns {HTMLElement[]} what can be opened, in the order that it was drawn */
function openers() {
  return [...byId('view').querySelectorAll('.more'), ...byId('view').querySelectorAll('details')].filter((e) => e instanceof HTMLElement);
}

function focusables() {
  return [...byId('view').querySelectorAll('h1, a, button, select, summary')];
}

function leaveVisit() {
  const opened = openers().flatMap((opener, i) => (opener.hidden || opener.hasAttribute('open') ? [i] : []));
  placesLeft.set(visit.id, { scroll: visit.scroll, opened, focused: focusables().findIndex((stop) => stop === document.activeElement) });
}

/** Puts a view that has just been drawn back as it was. It reports false for one that has not been seen. */
function enterVisit() {
  /** @type {Place | undefined} */
  const place = placesLeft.get(history.state?.id) ?? history.state?.place;
  visit = { id: history.state?.id ?? `${Date.now()} ${Math.random()}`, hash: location.hash, scroll: place?.scroll ?? 0 };
  history.replaceState({ id: visit.id }, '');
  if (!place) return false;
  for (const i of place.opened) {
    const opener = openers()[i]; // opening a list adds to them
    if (opener instanceof HTMLDetailsElement) opener.open = true;
    else opener?.click();
  }
  focusOn(focusables()[place.focused] ?? document.querySelector('h1'));
  window.scrollTo(0, visit.scroll = place.scroll);
  return true;
}

/** @param {Element | null} element */
function focusOn(element) {
  if (!(element instanceof HTMLElement)) return;
  if (element.matches('h1')) element.tabIndex = -1;
  element.focus({ preventScroll: true });
}
