// Wiring. The files are joined in the order of their names, and this one runs last.

const searchBox = /** @type {HTMLInputElement} */ (byId('search'));

function followRoute() {
  searchBox.value = currentRoute().get('q') ?? '';
  drawRoute();
}

window.addEventListener('hashchange', () => {
  // A control that is drawn again keeps the focus, so that arrow keys can step through a select.
  const focused = document.activeElement;
  followRoute();
  const successor = focused?.matches('.chart a') ? document.querySelector('.chart a[tabindex="0"]') : document.getElementById(focused?.id ?? '');
  (successor instanceof HTMLElement ? successor : byId('view')).focus({ preventScroll: true });
  window.scrollTo(0, 0);
});

searchBox.addEventListener('input', () => {
  // One search is one entry in the browser's history, however many keys it took.
  const address = href({ q: searchBox.value });
  if (currentRoute().has('q')) history.replaceState(null, '', address);
  else history.pushState(null, '', address);
  drawRoute();
});

document.addEventListener('keydown', (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const isTyping = event.target === searchBox;
  if (event.key === '/' && !isTyping) {
    event.preventDefault();
    searchBox.focus();
    searchBox.select();
  }
  if (!currentRoute().get('q')?.trim()) return;
  const stops = [searchBox, ...byId('view').querySelectorAll('a')];
  const at = stops.findIndex((stop) => stop === event.target);
  if (event.key === 'Enter' && isTyping) {
    stops[1]?.click();
    byId('view').focus({ preventScroll: true });
  } else if (at >= 0 && (event.key === 'ArrowDown' || event.key === 'ArrowUp')) {
    event.preventDefault();
    stops[at + (event.key === 'ArrowDown' ? 1 : -1)]?.focus();
  }
});

followRoute();
