// Lists of changes.

/** @typedef {'error' | 'warning' | 'behaviour' | 'added' | 'other' | 'reworded'} Group */

/** @type {{group: Group, title: string, word: string}[]} */
const groups = [
  { group: 'error', title: 'Breaks mods', word: 'breaking' },
  { group: 'warning', title: 'May break some mods', word: 'may break' },
  { group: 'behaviour', title: 'Behaves differently', word: 'in behaviour' },
  { group: 'added', title: 'New', word: 'new' },
  { group: 'other', title: 'Other changes', word: 'other' },
  { group: 'reworded', title: 'Reworded doc comments', word: 'reworded' },
];

const noChanges = 'no changes to names, types or limits, and no advisory';

/** @param {Change} change @returns {Group} */
function groupOf(change) {
  if (change.rule === 'behaviour-changed') return 'behaviour';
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
  return el('span', { class: 'badges' }, badges.length ? badges : el('span', { class: 'faint' }, noChanges));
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
      groupOf(change) === 'behaviour' ? advisoryText(change) : [memberLink(member), ' ', ...changeText(change), others.length > 0 && otherPaths(others)]),
    dating && when(release, dating));
}

/** @param {Change} change @returns {Child[]} its sentence, in which a replacement is a link */
function changeText({ text, names, replacement }) {
  if (!names || !replacement) return [text];
  const before = text.slice(0, text.search(/(?<=renamed to |in favour of )/));
  return [before, memberLink(replacement, names), text.slice(before.length + names.length)];
}

/** @param {Change} advisory @returns {Child[]} */
function advisoryText({ text, remedy, until, members }) {
  return [
    text, ' ', el('span', { class: 'faint' }, remedy, until && ` ${until} undid this.`),
    el('div', { class: 'about' }, members.map((member) => memberLink(member))),
  ];
}

/** @param {Release} release @param {string} dating */
function when(release, dating) {
  return el('span', { class: 'when' },
    release.after ? `after ${release.after}, by ` : `${dating} `, releaseLink(release), release.published && `, ${release.published}`);
}

/** @param {Release[]} shown */
function unreviewedNote(shown) {
  const versions = shown.filter((release) => release.isUnreviewed).map((release) => release.version);
  return versions.length > 0 && el('p', { class: 'note' },
    `Not yet reviewed: ${versions.join(', ')}. A change of behaviour there shows only if a doc comment tells of it.`);
}

/** @param {Member[]} others */
function otherPaths(others) {
  return el('details', { class: 'also' },
    el('summary', {}, count(others.length, 'other path')),
    others.map((member) => el('div', {}, memberLink(member))));
}

/** @param {Release[]} shown the newest first @param {string} [dating] */
function changeSections(shown, dating) {
  const changes = shown.flatMap((release) => release.changes);
  return groups.map(({ group, title }) => {
    const listed = inGroup(changes, group).sort((a, b) => b.at - a.at || rank(a) - rank(b));
    const described = group === 'added' ? shown.filter((release) => release.additions) : [];
    return listed.length + described.length > 0 && el('section', { 'data-group': group },
      el('h2', {}, `${title} `, el('span', { class: 'faint' }, String(listed.length))),
      described.length > 0 && el('div', { class: 'described' }, foldedList(described, 5, (release) =>
        el('li', { class: 'change added' }, el('div', {}, release.additions), dating && when(release, dating)))),
      listed.length > 0 && foldedList(listed, group === 'error' ? 100 : 15, (change) => changeRow(change, dating)));
  });
}

/**
 * Readers look first for the advisories that ask for an edit, and for new events and methods. Type names come last.
 * @param {Change} change
 */
function rank(change) {
  if (groupOf(change) === 'behaviour') return Number(change.severity === 'notice');
  const [member] = change.members;
  return rootSection(member) === 'exports' ? 2 : Number(!member.section);
}
