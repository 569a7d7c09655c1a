// One member: its span, its reference and its changes.

/** @typedef {'there' | 'partial' | 'deprecated' | 'gone' | 'not-yet' | 'unknown'} Support */

/** @type {Record<Support, string>} */
const supportWords = {
  there: 'present', partial: 'on fewer surfaces', deprecated: 'deprecated', gone: 'removed', 'not-yet': 'not there yet', unknown: 'not declared, so unknown',
};

/** @type {Record<string, string>} */
const sectionNouns = { events: 'event', methods: 'method', sites: 'render site', elements: 'element', tools: 'tool', exports: 'import' };

/** @param {Member} member @param {Run} [run] */
function shapeText(member, run) {
  // "event" says more than "object".
  if (run?.surfaces) return `on ${run.surfaces}`;
  return (run?.shape === 'object' && sectionNouns[member.section ?? '']) || run?.shape;
}

/** @param {Member} member @param {Run} run @returns {Support} */
function supportOf(member, run) {
  if (run.presence === 'present') return run.isDeprecated ? 'deprecated' : lacksSurfaces(member, run) ? 'partial' : 'there';
  if (run.presence === 'unknown') return 'unknown';
  return member.life.some((earlier) => earlier.from < run.from && earlier.presence === 'present') ? 'gone' : 'not-yet';
}

/**
 * A surface that a release did not have at all is not one that an element lacked.
 * @param {Member} member @param {Run} run
 */
function lacksSurfaces(member, run) {
  const surfacesOf = (/** @type {Member} */ element, /** @type {number} */ at) => stateAt(element, at).surfaces?.split(', ') ?? [];
  if (!run.surfaces) return false;
  const existing = members.filter(({ section }) => section === 'elements').flatMap((element) => surfacesOf(element, run.to));
  return surfacesOf(member, newest.index).some((name) => existing.includes(name) && !surfacesOf(member, run.to).includes(name));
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

/** @param {Member} member the release since which it has been as it is now: there, deprecated or gone */
function lastTurn(member) {
  return releases[spansOf(member, (run) => supportOf(member, run)).at(-1)?.from ?? 0];
}

/** @param {Member} member @returns {Child[]} "Removed in 2.1.319, 2026-11-02. Likely replacement: $.theme.set." */
function fate(member) {
  const support = supportNow(member);
  if (support !== 'gone' && support !== 'deprecated') return [];
  const [release, replacement] = [lastTurn(member), membersByName.get(member.replacement ?? '')];
  return [
    `${support === 'gone' ? 'Removed' : 'Deprecated'} ${release.after ? `after ${release.after}, by` : 'in'} `, releaseLink(release),
    release.index === 0 && ' or earlier', release.published && `, ${release.published}`, '.',
    ...(member.replacement ? [support === 'gone' ? ' Likely replacement: ' : ' Use ', replacement ? memberLink(replacement) : member.replacement, '.'] : []),
  ];
}

/** @param {Member} member @param {string} [text] */
function memberLink(member, text = member.name) {
  return el('a', { href: href({ member: member.name }), class: 'name' }, text);
}

/** @param {Member} member a bar with the oldest release at its left */
function strip(member) {
  return el('span', { class: 'strip', 'aria-hidden': 'true' }, spansOf(member, (run) => supportOf(member, run)).map((run) => {
    const support = supportOf(member, run);
    const part = el('i', { class: support, title: `${releases[run.from].version} – ${releases[run.to].version}: ${supportWords[support]}` });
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
      fate(member).length > 0 ? el('div', { class: 'fate' }, fate(member))
        : el('div', { class: 'shape' }, member.article?.remarks?.match(/^Surfaces: .*?\.(?= |$)/)?.[0] ?? shapeText(member, member.life.findLast((run) => run.shape)))),
    el('div', { class: 'span' }, strip(member), support === 'deprecated' ? `deprecated from ${lastTurn(member).version}` : spanText(member)));
}

/** @param {Member} member */
function shapeTable(member) {
  const spans = spansOf(member, (run) => supportOf(member, run) + shapeText(member, run));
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
  const reference = referenceOf(member);
  // A noun has no declaration but its methods, and a render site is not spelled out in that of its event.
  const parts = member.children.filter((part) => supportNow(part) !== 'gone' && (part.section || reference.length === 0)).sort(byName);
  const gone = descendantsOf(member).filter((part) => isOutermost(part, 'gone')).sort((a, b) => lastTurn(b).index - lastTurn(a).index);
  /** @param {string} title @param {Change[]} listed @param {number} limit */
  const section = (title, listed, limit) => listed.length > 0 && el('section', {},
    el('h2', {}, `${title} `, el('span', { class: 'faint' }, String(listed.length))),
    foldedList(listed, limit, (change) => changeRow(change, 'in')));
  return {
    title: member.name,
    content: [
      member.owner && el('p', { class: 'owners' }, 'In ', ownersOf(member).flatMap((owner, i) => [i > 0 && ' › ', memberLink(owner)])),
      el('h1', { class: 'name' }, member.name),
      el('p', { class: 'lead' }, el('span', { class: `badge ${support}` }, supportWords[support]), ' ', fate(member),
        support === 'gone' ? ' It was in ' : ' In ', spanText(member), '. ', member.article?.remarks),
      el('div', { class: 'life' }, strip(member), el('div', { class: 'axis' }, [releases[0], newest].map(({ version }) => el('span', {}, version)))),
      ...reference,
      parts.length > 0 && el('section', {}, el('h2', {}, 'Inside ', el('span', { class: 'faint' }, String(parts.length))), foldedList(parts, 30, memberRow)),
      el('h2', {}, 'Through the releases'),
      shapeTable(member),
      ...groups.filter(({ group }) => group !== 'reworded').map(({ group, title }) => section(title, inGroup(changes, group), 20)),
      gone.length > 0 && el('section', {},
        el('h2', {}, 'No longer in it ', el('span', { class: 'faint' }, String(gone.length))), foldedList(gone, 10, memberRow)),
      section('Reworded doc comments', reworded, 5),
      command('moddrift', 'show', member.name),
    ],
  };
}
