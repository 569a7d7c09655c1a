// A comparison adds up the diffs between neighbouring releases. Go has judged
// and worded every change; this only decides which still stand at the far end.

/**
 * @param {Release} from @param {Release} to
 * @returns {{net: Change[], undone: Change[]}}
 */
function compare(from, to) {
  const isUpgrade = from.index < to.index;
  const passed = releases.slice(Math.min(from.index, to.index) + 1, Math.max(from.index, to.index) + 1);
  if (!isUpgrade) passed.reverse();
  const changes = passed.flatMap((release) => (isUpgrade ? release.upgrade : release.downgrade));
  if (passed.length === 1) return { net: changes, undone: [] };

  // A change is undone by a release whose diff the other way has the same change.
  /** @type {Map<string, number>} */
  const balance = new Map();
  /** @param {Change[]} changes @param {number} weight */
  const weigh = (changes, weight) => {
    for (const change of changes) {
      for (const member of change.members) balance.set(keyOf(change, member), (balance.get(keyOf(change, member)) ?? 0) + weight);
    }
  };
  weigh(changes, 1);
  weigh(passed.flatMap((release) => (isUpgrade ? release.downgrade : release.upgrade)), -1);

  /** @param {Change} change @param {Member} member @returns {'net' | 'undone' | 'covered'} covered: its owner's change says it all */
  const outcome = (change, member) => {
    const before = stateAt(member, from.index).presence;
    const after = stateAt(member, to.index).presence;
    if (change.rule === 'added' || change.rule === 'removed') {
      const [lacking, having] = change.rule === 'added' ? [before, after] : [after, before];
      if (lacking === 'absent' && having === 'present') return 'net';
      return (before === 'present') === (after === 'present') ? 'undone' : 'covered';
    }
    if (before !== 'present' || after !== 'present') return 'covered';
    // A rewording reads the same in both directions, so it has no balance.
    return change.rule === 'doc-changed' || (balance.get(keyOf(change, member)) ?? 0) > 0 ? 'net' : 'undone';
  };

  /** @type {Change[]} */
  const net = [];
  /** @type {Change[]} */
  const undone = [];
  const listed = new Set();
  // Of a change that was made twice, the later one stands.
  const hidden = spanning.filter((change) => passed.includes(releases[change.at]));
  for (const change of [...changes.toReversed(), ...hidden]) {
    const standing = change.members.filter((member) => outcome(change, member) === 'net');
    if (standing.length === 0) {
      if (!hidden.includes(change) && outcome(change, change.members[0]) === 'undone') undone.push(change);
    } else if (!listed.has(keyOf(change, standing[0]))) {
      listed.add(keyOf(change, standing[0]));
      net.push({ ...change, members: standing });
    }
  }
  return { net: net.sort(byMember), undone: undone.reverse().sort(byMember) };
}

/** @param {Change} change @param {Member} member */
function keyOf(change, member) {
  return [change.rule, change.detail, member.name].join('\n');
}

/** @param {Change} a @param {Change} b */
function byMember(a, b) {
  return byName(a.members[0], b.members[0]);
}
