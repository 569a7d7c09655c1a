// One member: its span, its shapes and its changes.

/** @typedef {'there' | 'deprecated' | 'gone' | 'not-yet' | 'unknown'} Support */

/** @type {Record<Support, string>} */
const supportWords = {
  there: 'present', deprecated: 'deprecated', gone: 'removed', 'not-yet': 'not there yet', unknown: 'not declared, so unknown',
};

/** @type {Record<string, string>} */
const sectionNouns = { events: 'event', methods: 'method', sites: 'render site', elements: 'element', tools: 'tool', exports: 'import' };

/** @param {Member} member @param {Run} [run] */
function shapeText(member, run) {
  // "event" says more than "object".
  return (run?.shape === 'object' && sectionNouns[member.section ?? '']) || run?.shape;
}

/** @param {Member} member @param {Run} run @returns {Support} */
function supportOf(member, run) {
  if (run.presence === 'present') return run.isDeprecated ? 'deprecated' : 'there';
  if (run.presence === 'unknown') return 'unknown';
  return member.life.some((earlier) => earlier.from < run.from && earlier.presence === 'present') ? 'gone' : 'not-yet';
}

/** @param {Member} member */
function supportNow(member) {
  return supportOf(member, stateAt(member, newest.index));
}

/**
 * The member's life, with neighbouring runs joined where they look alike.
 * @param {Member} member @param {(run: Run) => string} look
 */
function spansOf(member, look) {
  /** @type {Run[]} */
  const spans = [];
  for (const run of member.life) {
    const last = spans.at(-1);
    if (last && look(last) === look(run)) last.to = run.to;
    else spans.push({ ...run });
  }
  return spans;
}

/** @param {Member} member "2.1.317 – 2.1.318", "2.1.326 and later" */
function spanText(member) {
  const spans = spansOf(member, (run) => String(run.presence === 'present')).filter((run) => run.presence === 'present');
  return spans.map((span) => {
    const first = releases[span.from].version;
    if (span.from === 0 && span.to === newest.index) return 'all known releases';
    const last = releases[span.to].version;
    const text = span.to === newest.index ? `${first} and later` : first === last ? `${first} only` : `${first} – ${last}`;
    return span.from === 0 || stateAt(member, span.from - 1).presence === 'unknown' ? `${text}, maybe earlier` : text;
  }).join(', ');
}

/** @param {Member} member */
function memberLink(member) {
  return el('a', { href: href({ member: member.name }), class: 'name' }, member.name);
}

/** @param {Member} member a bar with the oldest release at its left */
function strip(member) {
  return el('span', { class: 'strip', 'aria-hidden': 'true' }, spansOf(member, (run) => supportOf(member, run)).map((run) => {
    const part = el('i', { class: supportOf(member, run) });
    part.style.flexGrow = String(run.to - run.from + 1);
    return part;
  }));
}

/** @param {Member} member */
function memberRow(member) {
  const support = supportNow(member);
  return el('li', { class: 'member' },
    el('div', {},
      memberLink(member), ' ',
      support !== 'there' && el('span', { class: `badge ${support}` }, supportWords[support]),
      el('div', { class: 'shape' }, shapeText(member, member.life.findLast((run) => run.shape)))),
    el('div', { class: 'span' }, strip(member), spanText(member)));
}

/** @param {Member} member */
function shapeTable(member) {
  const spans = spansOf(member, (run) => supportOf(member, run) + run.shape);
  return el('ul', { class: 'rows' }, spans.toReversed().map((run) => {
    const support = supportOf(member, run);
    return el('li', { class: `era ${support}` },
      el('span', {}, releaseLink(releases[run.from]), run.to > run.from && ' – ', run.to > run.from && releaseLink(releases[run.to])),
      el('span', {}, run.shape && el('code', {}, shapeText(member, run)), ' ', support !== 'there' && el('span', { class: `badge ${support}` }, supportWords[support])));
  }));
}

/**
 * The changes to a member and to what it holds, and the coming and going of its owners. Newest first.
 * @param {Member} member
 */
function changesTo(member) {
  const inside = new Set([member, ...descendantsOf(member)]);
  const owners = ownersOf(member);
  return releases.toReversed().flatMap((release) => release.changes.flatMap((change) => {
    const movesMember = (change.rule === 'added' || change.rule === 'removed') && isPresent(member, change.at) !== isPresent(member, change.at - 1);
    const paths = change.members.filter((path) => inside.has(path) || (movesMember && owners.includes(path)));
    return paths.length ? [{ ...change, members: paths }] : [];
  }));
}

/** @param {Member} member @returns {View} */
function memberView(member) {
  const support = supportNow(member);
  const changes = changesTo(member);
  const reworded = inGroup(changes, 'reworded');
  const inside = descendantsOf(member);
  /** @param {string} title @param {Change[]} listed @param {number} limit */
  const section = (title, listed, limit) => listed.length > 0 && el('section', {},
    el('h2', {}, `${title} `, el('span', { class: 'faint' }, String(listed.length))),
    foldedList(listed, limit, (change) => changeRow(change, 'in')));
  return {
    title: member.name,
    content: [
      member.owner && el('p', { class: 'owners' }, 'In ', ownersOf(member).flatMap((owner, i) => [i > 0 && ' › ', memberLink(owner)])),
      el('h1', { class: 'name' }, member.name),
      el('p', { class: 'lead' }, el('span', { class: `badge ${support}` }, supportWords[support]), support === 'gone' ? ' It was in ' : ' In ', spanText(member)),
      el('div', { class: 'life' }, strip(member), el('div', { class: 'axis' }, [releases[0], newest].map(({ version }) => el('span', {}, version)))),
      shapeTable(member),
      ...groups.filter(({ group }) => group !== 'reworded').map(({ group, title }) => section(title, inGroup(changes, group), 20)),
      inside.length > 0 && el('section', {},
        el('h2', {}, 'Inside ', el('span', { class: 'faint' }, String(inside.length))), foldedList(inside, 30, memberRow)),
      section('Reworded doc comments', reworded, 5),
      command('moddrift', 'log', member.name),
    ],
  };
}
