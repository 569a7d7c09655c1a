// Wiring. The files are joined in the order of their names, and this one runs last.

const searchBox = /** @type {HTMLInputElement} */ (byId('search'));

function followRoute() {
  searchBox.value = currentRoute().get('q') ?? '';
  drawRoute();
}

window.addEventListener('hashchange', () => {
  const focused = document.activeElement;
  leaveVisit();
  followRoute();
  if (enterVisit()) return;
  // A control that is drawn again keeps the focus, so that keys can go on stepping through it.
  const successor = focused?.matches('.chart a') ? document.querySelector('.chart a[tabindex="0"]') : focused?.matches('.picker *') && document.getElementById(focused.id);
  focusOn(successor || document.querySelector('h1'));
  window.scrollTo(0, 0);
});

searchBox.addEventListener('input', () => {
  // One search is one entry in the browser's history, however many keys it took.
  const address = href({ q: searchBox.value });
  leaveVisit();
  if (currentRoute().has('q')) history.replaceState(null, '', address);
  else history.pushState(null, '', address);
  drawRoute();
  enterVisit();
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
  } else if (at >= 0 && (event.key === 'ArrowDown' || event.key === 'ArrowUp')) {
    event.preventDefault();
    stops[at + (event.key === 'ArrowDown' ? 1 : -1)]?.focus();
  }
});

followRoute();
enterVisit();
