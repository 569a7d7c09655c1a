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

/**
 * The members whose names are a slip or two away from a name that finds none.
 * @param {string} query
 */
function nearMembers(query) {
  const words = wordsOf(query).filter((word) => word !== '$');
  const typed = words.join('.').slice(0, 100);
  const allowed = Math.min(3, 1 + Math.floor(typed.length / 5));
  const hits = members.flatMap((member) => {
    const ending = wordsOf(member.name).slice(-words.length).join('.');
    const distance = Math.abs(ending.length - typed.length) > allowed ? Infinity : editDistance(typed, ending);
    // $.fs.readText was probably meant to be $.fs.read.
    const isStem = words.length > 1 && Boolean(member.section) && typed.startsWith(ending);
    return distance <= allowed || isStem ? [{ member, distance: Math.min(distance, allowed) }] : [];
  });
  hits.sort((a, b) => a.distance - b.distance || ownersOf(a.member).length - ownersOf(b.member).length || byName(a.member, b.member));
  return words.length ? hits.slice(0, 8).map((hit) => hit.member) : [];
}

/** @param {string} a @param {string} b */
function editDistance(a, b) {
  let row = Array.from({ length: b.length + 1 }, (_, i) => i);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) next.push(Math.min(row[j] + Number(a[i] !== b[j]), row[j + 1] + 1, next[j] + 1));
    row = next;
  }
  return row[b.length];
}
