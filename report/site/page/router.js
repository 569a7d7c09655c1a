// The URL's fragment is the page's whole state, so every view is a link.

/** @typedef {{title: string, content: Child[]}} View */

/** @type {Map<string, {title: string, has: (member: Member) => boolean, isByDate?: boolean}>} */
const lists = new Map();
for (const [section, title] of Object.entries({ events: 'Events', methods: 'Methods', sites: 'Render sites', elements: 'Elements', tools: 'Tools', exports: 'Imports' })) {
  lists.set(section, { title, has: (member) => member.section === section });
}
lists.set('deprecated', { title: 'Deprecated', has: (member) => isOutermost(member, 'deprecated'), isByDate: true });
lists.set('removed', { title: 'Removed', has: (member) => isOutermost(member, 'gone'), isByDate: true });

/** @param {Member} member @param {Support} support */
function isOutermost(member, support) {
  return supportNow(member) === support && !(member.owner && supportNow(member.owner) === support);
}

function currentRoute() {
  return new URLSearchParams(location.hash.slice(1));
}

/** @param {URLSearchParams} route @returns {View} */
function viewOf(route) {
  const name = route.get('member');
  if (name !== null) {
    const member = membersByName.get(name);
    return member ? memberView(member) : searchView(name);
  }
  const unknown = ['release', 'from', 'to'].map((key) => route.get(key)).find((version) => version !== null && !findRelease(version));
  if (typeof unknown === 'string') return unknownReleaseView(unknown);
  const release = findRelease(route.get('release'));
  if (release) return releaseView(release);
  if (route.has('from') || route.has('to')) return compareView(findRelease(route.get('from')) ?? launch, findRelease(route.get('to')) ?? newest);
  const query = route.get('q');
  if (query?.trim()) return searchView(query);
  if (route.get('list') === 'releases') return releasesView();
  const list = lists.get(route.get('list') ?? '');
  if (!list) return homeView();
  const listed = members.filter(list.has).sort(byName);
  if (list.isByDate) listed.sort((a, b) => lastTurn(b).index - lastTurn(a).index || ownersOf(a).length - ownersOf(b).length);
  return { title: list.title, content: [el('h1', {}, `${list.title} `, el('span', { class: 'faint' }, String(listed.length))), foldedList(listed, 300, memberRow)] };
}

/** @param {string} query @returns {View} */
function searchView(query) {
  const [release, foundMembers] = [findRelease(query), searchMembers(query)];
  const total = Number(Boolean(release)) + foundMembers.length;
  const near = total === 0 ? nearMembers(query) : [];
  const title = `${total ? count(total, 'result') : 'Nothing'} for “${query}”`;
  return {
    title,
    content: [
      el('h1', {}, title),
      release && el('ul', { class: 'rows' }, releaseRow(release)),
      foundMembers.length > 0 && foldedList(foundMembers, 50, memberRow),
      near.length > 0 && el('section', {}, el('h2', {}, 'Did you mean'), foldedList(near, near.length, memberRow)),
      total === 0 && el('p', { class: 'note' }, 'Try a shorter part of the name. Deeply nested fields are listed only if they changed; the command knows them all.'),
      total === 0 && command('moddrift', 'show', query),
    ],
  };
}

/** @param {string} version @returns {View} */
function unknownReleaseView(version) {
  return {
    title: 'Unknown release',
    content: [
      el('h1', {}, `This page has no release “${version}”`),
      el('p', { class: 'lead' }, `It covers ${releases[0].version} to ${newest.version}, and version numbers have gaps. `, link({ list: 'releases' }, 'See all releases'), '.'),
    ],
  };
}

function drawRoute() {
  const route = currentRoute();
  const { title, content } = viewOf(route);
  byId('view').replaceChildren(el('div', {}, content));
  document.title = `${title && `${title} · `}Claude Code mod API history`;
  byId('announcement').textContent = title;
  const entries = [['releases', 'Releases'], ...[...lists].map(([key, list]) => [key, list.title])];
  byId('navigation').replaceChildren(...entries.map(([list, label]) =>
    el('a', { href: href({ list }), 'aria-current': String(route.get('list') === list) }, label)));
}
