// Finding members by any part of their names.

/** @param {Member} a @param {Member} b */
function byName(a, b) {
  return a.name < b.name ? -1 : Number(a.name > b.name);
}

/** @param {string} text */
function wordsOf(text) {
  return text.toLowerCase().split(/[\s.:()[\]=|<>'"]+/).filter(Boolean);
}

/**
 * Every word must occur. Names that end in the last word come first, then the least nested.
 * @param {string} query
 */
function searchMembers(query) {
  const words = wordsOf(query);
  const last = words.at(-1);
  if (!last) return [];
  const hits = members.flatMap((member) => {
    const name = member.name.toLowerCase();
    if (!words.every((word) => name.includes(word))) return [];
    const own = wordsOf(name);
    const ending = own.at(-1) ?? '';
    const rank = [
      member.name !== query.trim(),
      ending !== last,
      !member.section,
      !words.every((word) => own.some((part) => part.startsWith(word))),
      !ending.includes(last),
      rootSection(member) === 'exports',
    ];
    return [{ member, rank: [...rank.map(Number), ownersOf(member).length, name.length] }];
  });
  hits.sort((a, b) => a.rank.map((value, i) => value - b.rank[i]).find(Boolean) ?? byName(a.member, b.member));
  return hits.map((hit) => hit.member);
}

/** @param {Member} member */
function rootSection(member) {
  return (ownersOf(member)[0] ?? member).section;
}

/** @param {string} query */
function searchReleases(query) {
  const version = query.trim().replace(/^v/, '');
  return releases.filter((release) => release.version === version || release.version.endsWith(`.${version}`));
}
