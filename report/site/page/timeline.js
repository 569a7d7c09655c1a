// The chart of releases: what each added above the line, what it broke below.

/** @param {Release} [from] @param {Release} [to] the ends of the span to highlight */
function timeline(from, to = from) {
  const ends = from && to ? [from.index, to.index].sort((a, b) => a - b) : [];
  const hint = 'Pick a release. Bars grow with the square root of the count.';
  const readout = el('span', { class: 'readout', 'aria-hidden': 'true' }, hint);
  /** @param {Release} release @param {Group[]} shown */
  const size = (release, ...shown) => release.changes.filter((change) => shown.includes(groupOf(change))).length;
  const mostAdded = Math.max(1, ...releases.map((release) => size(release, 'added')));
  const mostBroken = Math.max(1, ...releases.map((release) => size(release, 'error', 'warning')));

  const columns = releases.map((release) => {
    const summary = `${release.version}, ${release.published}: ${tally(release.changes).map(({ text }) => text).join(', ') || (release.index ? noChanges : 'the first known release')}`;
    const column = el('a', { href: href({ release: release.version }), 'aria-label': summary, tabindex: release === (to ?? newest) ? '0' : '-1' },
      el('span', { class: 'above' }, bar('added', size(release, 'added') / mostAdded)),
      el('span', { class: 'below' },
        bar('warning', size(release, 'error', 'warning') / mostBroken),
        bar('error', size(release, 'error') / mostBroken)),
      size(release, 'error') > 0 && release.index > launch.index && el('span', { class: 'flag' }, release.version.split('.').at(-1)));
    column.classList.toggle('early', release.index < launch.index);
    column.classList.toggle('chosen', release.index >= ends[0] && release.index <= ends[1]);
    if (release === launch && launch.index > 0) column.append(el('span', { class: 'launch' }, `launch, ${launch.version}`));
    for (const event of ['pointerenter', 'focus']) column.addEventListener(event, () => { readout.textContent = summary; });
    for (const event of ['pointerleave', 'blur']) column.addEventListener(event, () => { readout.textContent = hint; });
    return column;
  });

  const chart = el('nav', { class: 'chart', 'aria-label': 'Releases, oldest first. Use the arrow keys.' }, columns);
  chart.addEventListener('keydown', (event) => moveAlong(columns, event));
  return el('figure', { class: from ? 'timeline small' : 'timeline' },
    chart,
    el('div', { class: 'axis' }, [releases[0], newest].map((release) => el('span', {}, `${release.version} · ${release.published}`))),
    el('figcaption', {},
      el('span', { class: 'legend' }, groups.filter(({ group }) => ['error', 'warning', 'added'].includes(group)).map(({ group, word }) => el('span', { class: group }, word))),
      readout));
}

/** @param {Group} group @param {number} share of the largest count */
function bar(group, share) {
  if (share === 0) return undefined;
  const element = el('i', { class: group });
  element.style.height = `${100 * Math.sqrt(share)}%`;
  return element;
}

/**
 * The chart is one stop for Tab, and arrow keys move within it.
 * @param {HTMLAnchorElement[]} columns @param {KeyboardEvent} event
 */
function moveAlong(columns, event) {
  const at = columns.findIndex((column) => column === event.target);
  const target = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: columns.length - 1 }[event.key];
  if (target === undefined || !columns[target] || event.altKey || event.metaKey) return;
  event.preventDefault();
  columns[at].tabIndex = -1;
  columns[target].tabIndex = 0;
  columns[target].focus();
}
