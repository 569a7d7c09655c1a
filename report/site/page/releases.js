// The front page, the list of releases, one release, and a comparison.

/** @returns {View} */
function homeView() {
  const sinceLaunch = releases.slice(launch.index + 1);
  const breaking = sinceLaunch.filter((release) => inGroup(release.changes, 'error').length > 0).reverse();
  const toolsOnly = breaking.filter((release) => inGroup(release.changes, 'error').every((change) => rootSection(change.members[0]) === 'tools'));
  const advisories = inGroup(sinceLaunch.toReversed().flatMap((release) => release.changes), 'behaviour').filter(({ severity }) => severity !== 'notice');
  return {
    title: '',
    content: [
      el('h1', {}, `${breaking.length} of the ${count(sinceLaunch.length, 'release')} since ${launch.version} could break a mod`),
      el('p', { class: 'lead' }, `Events, methods, elements and their fields through ${count(releases.length, 'release')}, up to `,
        releaseLink(newest), newest.published && ` of ${newest.published}`, '.'),
      timeline(),
      comparePicker(launch, newest),
      breaking.filter((release) => !toolsOnly.includes(release)).map(breaksOf),
      toolsOnly.length > 0 && el('h2', {}, 'Only in what built-in tools take and return'),
      toolsOnly.map(breaksOf),
      advisories.length > 0 && el('section', { 'data-group': 'behaviour' },
        el('h2', {}, 'Behaves differently'), foldedList(advisories, 10, (advisory) => changeRow(advisory, 'in'))),
      unreviewedNote(sinceLaunch),
      el('p', {}, link({ list: 'releases' }, `All ${count(releases.length, 'release')}`)),
    ].flat(),
  };
}

/** @param {Release} release */
function breaksOf(release) {
  return el('section', { class: 'release' },
    el('div', {}, el('h2', {}, releaseLink(release)), el('span', { class: 'faint' }, release.published)),
    foldedList(inGroup(release.changes, 'error'), 6, (change) => changeRow(change)));
}

/** @returns {View} */
function releasesView() {
  return {
    title: 'Releases',
    content: [
      el('h1', {}, 'Releases'),
      timeline(),
      el('ul', { class: 'rows' }, releases.toReversed().map(releaseRow)),
    ],
  };
}

/** @param {Release} release */
function releaseRow(release) {
  return el('li', { class: 'era' },
    el('span', {}, releaseLink(release), ' ', el('span', { class: 'faint' }, release.published)),
    release.index > 0 ? tallyBadges(release.changes) : el('span', { class: 'faint' }, 'the first known release'));
}

/** @param {Release} release @returns {View} */
function releaseView(release) {
  const [before, next] = [releases[release.index - 1], releases[release.index + 1]];
  return {
    title: release.version,
    content: [
      el('h1', {}, `${release.version} `, el('span', { class: 'faint' }, release.published)),
      el('p', { class: 'lead' }, before ? tallyBadges(release.changes) : 'The first known release: there is none before it to compare with.'),
      release.after && el('p', { class: 'note' }, `The history lacks the releases after ${release.after}. Any of them may have made these changes.`),
      unreviewedNote([release]),
      timeline(release),
      el('p', { class: 'steps' },
        before && link({ release: before.version }, `← ${before.version}`),
        next && link({ from: release.version, to: 'latest' }, 'Everything since this release'),
        next && link({ release: next.version }, `${next.version} →`)),
      ...changeSections([release]),
      before && command('moddrift', 'diff', before.version, release.version),
    ],
  };
}

/** @param {Release} from @param {Release} to */
function comparePicker(from, to) {
  /** @param {string} id @param {Release} chosen */
  const choice = (id, chosen) => {
    const select = el('select', { id }, releases.toReversed().map(({ version }) => el('option', {}, version)));
    select.value = chosen.version;
    return select;
  };
  const [fromChoice, toChoice] = [choice('from', from), choice('to', to)];
  const isShown = currentRoute().has('from') || currentRoute().has('to');
  const form = el('form', { class: 'picker' },
    el('label', {}, 'From ', fromChoice), el('label', {}, 'to ', toChoice), el('button', { id: 'go' }, 'Compare'),
    isShown && el('a', { id: 'swap', class: 'button', href: href({ from: to.version, to: from.version }) }, 'Swap'));
  // Typing 2.1.300 selects several releases on the way, so a choice alone goes nowhere.
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    location.hash = href({ from: fromChoice.value, to: toChoice.value });
  });
  form.addEventListener('keydown', (event) => {
    if (event.key !== 'Enter' || !(event.target instanceof HTMLSelectElement)) return;
    event.preventDefault();
    form.requestSubmit();
  });
  return form;
}

/**
 * Lists what each release in between changed. A change that a later one undid shows twice.
 * @param {Release} from @param {Release} to @returns {View}
 */
function compareView(from, to) {
  const isDowngrade = from.index > to.index;
  const between = releases.slice(Math.min(from.index, to.index) + 1, Math.max(from.index, to.index) + 1);
  const changes = between.toReversed().flatMap((release) => release.changes);
  const title = `From ${from.version} ${isDowngrade ? 'back ' : ''}to ${to.version}`;
  return {
    title,
    content: [
      el('h1', {}, title),
      el('p', { class: 'lead' }, tallyBadges(changes), ` in ${count(between.length, 'release')}.`,
        isDowngrade && ' Going back undoes each of these: what was added is gone again.'),
      unreviewedNote(between),
      timeline(from, to),
      comparePicker(from, to),
      ...changeSections(between.toReversed(), 'in'),
      el('p', { class: 'note' }, 'Each change is listed with the release that made it, even if a later one undid it. For the two ends alone:'),
      command('moddrift', 'diff', from.version, to.version),
    ],
  };
}
