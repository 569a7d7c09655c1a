// Lists of changes.

/** @typedef {'error' | 'warning' | 'added' | 'other' | 'reworded'} Group */

/** @type {{group: Group, title: string, word: string}[]} */
const groups = [
  { group: 'error', title: 'Breaks mods', word: 'breaking' },
  { group: 'warning', title: 'May break some mods', word: 'may break' },
  { group: 'added', title: 'Added', word: 'added' },
  { group: 'other', title: 'Other changes', word: 'other' },
  { group: 'reworded', title: 'Reworded doc comments', word: 'reworded' },
];

/** @param {Change} change @returns {Group} */
function groupOf(change) {
  if (change.severity !== 'notice') return change.severity;
  if (change.rule === 'added' || change.rule === 'value-added') return 'added';
  return change.rule === 'doc-changed' ? 'reworded' : 'other';
}

/** @param {Change[]} changes @param {Group} group */
function inGroup(changes, group) {
  return changes.filter((change) => groupOf(change) === group);
}

/** @param {Change[]} changes */
function tally(changes) {
  return groups.flatMap(({ group, word }) => {
    const { length } = inGroup(changes, group);
    return length ? [{ group, text: `${length} ${word}` }] : [];
  });
}

/** @param {Change[]} changes */
function tallyBadges(changes) {
  const badges = tally(changes).map(({ group, text }) => el('span', { class: `badge ${group}` }, text));
  return el('span', { class: 'badges' }, badges.length ? badges : el('span', { class: 'faint' }, 'no changes'));
}

/** @param {Release} release */
function releaseLink(release) {
  return link({ release: release.version }, release.version);
}

/** @param {Change} change @param {string} [dating] the words before its release, if that is to be shown */
function changeRow(change, dating) {
  const [member, ...others] = change.members;
  const release = releases[change.at];
  const isSevere = change.severity !== 'notice';
  return el('li', { class: `change ${groupOf(change)}` },
    el('div', {},
      isSevere && el('span', { class: 'unseen' }, `${change.severity}: `),
      memberLink(member), ' ', change.text,
      others.length > 0 && otherPaths(others)),
    dating && el('span', { class: 'when' }, release.after ? `after ${release.after}, by ` : `${dating} `, releaseLink(release)));
}

/** @param {Member[]} others */
function otherPaths(others) {
  return el('details', { class: 'also' },
    el('summary', {}, count(others.length, 'other path')),
    others.map((member) => el('div', {}, memberLink(member))));
}

/** @param {Change[]} changes @param {string} [dating] */
function changeSections(changes, dating) {
  return groups.map(({ group, title }) => {
    const listed = inGroup(changes, group);
    // New events and methods are what readers look for first, and type names last.
    /** @param {Change} change */
    const rank = ({ members: [member] }) => (rootSection(member) === 'exports' ? 2 : Number(!member.section));
    listed.sort((a, b) => b.at - a.at || rank(a) - rank(b));
    return listed.length > 0 && el('section', { 'data-group': group },
      el('h2', {}, `${title} `, el('span', { class: 'faint' }, String(listed.length))),
      foldedList(listed, group === 'error' ? 100 : 15, (change) => changeRow(change, dating)));
  });
}
