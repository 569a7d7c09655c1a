// A member's declaration, from the lines that moddrift show prints.

/** @param {Member} member @returns {Child[]} */
function referenceOf(member) {
  // A field has no article of its own, and is shown in that of the nearest member which holds it.
  const holder = [...ownersOf(member), member].findLast((owner) => owner.article && (owner === member || placeOf(member, owner.article) >= 0));
  const article = holder?.article;
  if (!holder || !article) return [];
  const fields = fieldsOf(article);
  const chosen = holder === member ? -1 : placeOf(member, article);
  const places = chosen < 0 ? [...article.lines.keys()] : excerpt(article.lines.map((i) => lines[i].code), chosen);
  return [
    el('h2', {}, 'On ', releaseLink(releases[article.at]), holder !== member && ', in ', holder !== member && memberLink(holder)),
    el('p', { class: 'note' }, 'This is TypeScript. A field with ? may be left out, and forms that start with | exclude each other. ',
      'A part with no date is as old as what holds it. T is a type of the mod’s own.'),
    el('div', { class: 'code reference' }, places.map((at) => codeLine(lines[article.lines[at]], fields.get(at), at === chosen))),
    holder === member && article.example && el('div', { class: 'code' }, article.example.map((i) => codeLine(lines[i]))),
  ];
}

/** @param {Article} article @returns {Map<number, Member>} the member that each line declares */
function fieldsOf({ fields = [] }) {
  return new Map(fields.flatMap((at, i) => (i % 2 ? [] : [[at, members[fields[i + 1]]]])));
}

/** @param {Member} field @param {Article} article */
function placeOf(field, article) {
  return [...fieldsOf(article)].find(([, member]) => member === field)?.[0] ?? -1;
}

/** @param {string} code */
function indentOf(code) {
  return code.length - code.trimStart().length;
}

/**
 * The lines of one field, and of the types that it names.
 * @param {string[]} codes @param {number} first
 */
function excerpt(codes, first) {
  /** @param {number} start */
  const block = (start) => {
    const isInside = (/** @type {string} */ code) => indentOf(code) > indentOf(codes[start]) || (indentOf(code) === indentOf(codes[start]) && code.trim().startsWith('}'));
    const places = [start];
    while (isInside(codes[start + places.length] ?? '')) places.push(start + places.length);
    return places;
  };
  const own = block(first);
  const words = new Set(own.flatMap((at) => codes[at].split(/\W+/)));
  const named = [...codes.keys()].filter((at) => words.has(codes[at].match(/^type (\w+)/)?.[1] ?? '-'));
  return [...own, ...named.flatMap(block).filter((at) => !own.includes(at))];
}

/** @param {Line} line @param {Member} [field] @param {boolean} [isChosen] */
function codeLine({ code, note, folded }, field, isChosen) {
  const text = code.trimStart();
  const name = field ? text.match(/^[^?:(]*/)?.[0] ?? '' : '';
  const route = folded && (membersByName.get(folded)?.article ? href({ member: folded }) : lists.has(folded) && href({ list: folded }));
  const opened = route ? el('a', { href: route }, 'spelled out') : folded && `moddrift show '${folded}'`;
  const row = el('div', {},
    el('code', {}, field && el('a', { href: href({ member: field.name }), class: 'field' }, name), markedUp(text.slice(name.length))),
    (note || opened) && el('span', { class: 'remark' }, '// ', withReleaseLinks(note ?? '', field), note && opened && '; ', opened));
  row.style.setProperty('--indent', `${indentOf(code)}ch`);
  row.classList.toggle('chosen', Boolean(isChosen));
  row.classList.toggle('deprecated', Boolean(field && supportNow(field) === 'deprecated'));
  return row;
}

/** @param {string} code @returns {Child[]} with literals and comments marked, and a link on each type that has a page */
function markedUp(code) {
  return code.split(/('[^']*'|\/\/.*|\/\*.*?\*\/|\b[A-Z]\w+)/).map((part, i, parts) => {
    if (i % 2 === 0) return part;
    if (part.startsWith("'")) return el('span', { class: 'literal' }, part);
    if (part.startsWith('/')) return el('span', { class: 'remark' }, withTypeLinks(part));
    return parts[i - 1] === 'type ' ? part : typeLink(part);
  });
}

/** @param {string} text */
function withTypeLinks(text) {
  return text.split(/\b([A-Z][a-z]+[A-Z]\w+)/).map((part, i) => (i % 2 ? typeLink(part) : part));
}

/** @param {string} name */
function typeLink(name) {
  const type = membersByName.get(`claude-code:${name}`) ?? membersByName.get(`claude-code/testing:${name}`);
  return type ? link({ member: type.name }, name) : name;
}

/** @param {string} note @param {Member} [field] whose replacement the note may name */
function withReleaseLinks(note, field) {
  const replacement = membersByName.get(field?.replacement ?? '');
  return note.split(/(\d+\.\d+\.\d+|(?<=, use )[^;]+)/).map((part, i) => {
    const release = i % 2 ? findRelease(part) : undefined;
    return release ? releaseLink(release) : i % 2 && replacement ? link({ member: replacement.name }, part) : part;
  });
}
