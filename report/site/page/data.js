// The data that data.go, members.go and reference.go embed, with its indexes resolved.

/**
 * @typedef {'present' | 'absent' | 'ownerless' | 'unknown'} Presence
 * @typedef {'error' | 'warning' | 'notice'} Severity
 * @typedef {{rule: string, severity: Severity, text: string, remedy?: string, until?: string, names?: string}} Verdict
 * @typedef {{from: number, presence: Presence, shape?: string, isDeprecated?: boolean, surfaces?: string}} StoredRun
 * @typedef {{verdict: number, members: number[], replacement?: number}} StoredChange
 * @typedef {{code: string, note?: string, folded?: string}} Line
 * @typedef {{at: number, lines: number[], example?: number[], fields?: number[], remarks?: string}} Article
 * @typedef {{name: string, section?: string, article?: Article, replacement?: string}} MemberFacts
 * @typedef {{version: string, published: string, after?: string, isUnreviewed?: boolean, additions?: string}} ReleaseFacts
 *
 * @typedef {object} StoredData
 * @property {string} launch
 * @property {(ReleaseFacts & {changes: StoredChange[]})[]} releases
 * @property {Verdict[]} verdicts
 * @property {(MemberFacts & {owner?: number, life: number})[]} members
 * @property {StoredRun[][]} lives
 * @property {Line[]} lines
 *
 * @typedef {StoredRun & {to: number}} Run
 * @typedef {MemberFacts & {owner?: Member, life: Run[], children: Member[]}} Member
 * @typedef {Verdict & {members: Member[], replacement?: Member, at: number}} Change
 * @typedef {ReleaseFacts & {index: number, changes: Change[]}} Release
 */

const { releases, members, lines, launch } = loadData();
const newest = releases[releases.length - 1];
const membersByName = new Map(members.map((member) => [member.name, member]));

function loadData() {
  /** @type {StoredData} */
  const stored = JSON.parse(byId('data').textContent ?? '');
  const lives = stored.lives.map((life) =>
    life.map((run, i) => ({ ...run, to: (life[i + 1]?.from ?? stored.releases.length) - 1 })));

  /** @type {Member[]} */
  const members = [];
  for (const { owner, life, ...facts } of stored.members) {
    const member = { ...facts, owner: owner === undefined ? undefined : members[owner], life: lives[life], children: [] };
    member.owner?.children.push(member);
    members.push(member);
  }

  /** @param {StoredChange} change @param {number} at @returns {Change} */
  const resolve = (change, at) => ({
    ...stored.verdicts[change.verdict], members: change.members.map((i) => members[i]), replacement: members[change.replacement ?? -1], at,
  });
  /** @type {Release[]} */
  const releases = stored.releases.map((release, index) => ({
    ...release,
    index,
    changes: release.changes.map((change) => resolve(change, index)),
  }));
  return {
    releases,
    members,
    lines: stored.lines,
    launch: releases.find((release) => release.version === stored.launch) ?? releases[0],
  };
}

/** @param {string | null} spelling a version as the command takes one, such as v2.1.323, or its last number */
function findRelease(spelling) {
  const version = spelling?.trim().toLowerCase().replace(/^[v=]| \(claude code\)$/g, '');
  if (version === 'latest') return newest;
  return releases.findLast((release) => release.version === version || release.version.endsWith(`.${version}`));
}

/** @param {Member} member @param {number} at */
function stateAt(member, at) {
  return member.life.findLast((run) => run.from <= at) ?? member.life[0];
}

/** @param {Member} member @param {number} at */
function isPresent(member, at) {
  return stateAt(member, at).presence === 'present';
}

/** @param {Member} member @returns {Member[]} the outermost first */
function ownersOf(member) {
  return member.owner ? [...ownersOf(member.owner), member.owner] : [];
}

/** @param {Member} member @returns {Member[]} */
function descendantsOf(member) {
  return member.children.flatMap((child) => [child, ...descendantsOf(child)]);
}
