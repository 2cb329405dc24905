// The one merge function, which import, other tabs and the profile sync all use.
// An item is a multi-value register: it keeps every version that no other version descends from.

/** A version vector: the number of edits that each replica (one page load) has contributed. */
export type Clock = Record<string, number>;

export interface Version<Data = unknown> {
  clock: Clock;
  /** Ranks concurrent versions: the greatest is shown. For a game, it is the number of tokens. */
  progress: number;
  /** Null marks a deleted item if `progress` is DELETED, and otherwise one that was finished. */
  data: Data | null;
}

export const DELETED = 0;

interface Register {
  /** Never empty. In ascending order of `progress`, so the last is the current one. */
  versions: Version[];
}

const getEditCount = (clock: Clock, replicaId: string) =>
  Object.hasOwn(clock, replicaId) ? (clock[replicaId] as number) : 0;

/** Returns whether `outer` has at least the edit count of `inner` for every replica. */
const includesClock = (outer: Clock, inner: Clock) =>
  Object.entries(inner).every(([replicaId, count]) => getEditCount(outer, replicaId) >= count);

const descendsFrom = (later: Version, earlier: Version) =>
  includesClock(later.clock, earlier.clock) && !includesClock(earlier.clock, later.clock);

/** Merges two copies of one item. It is idempotent, commutative and associative. */
export function mergeItems<Item extends Register>(first: Item | undefined, second: Item): Item {
  const allVersions = [...(first?.versions ?? []), ...second.versions];
  const versionsByJson = new Map(allVersions.map((version) => [JSON.stringify(version), version]));
  const versions = [...versionsByJson]
    .filter(([, version]) => !allVersions.some((other) => descendsFrom(other, version)))
    .sort(([jsonA, a], [jsonB, b]) => a.progress - b.progress || (jsonA < jsonB ? -1 : 1))
    .map(([, version]) => version);
  return { ...second, versions };
}

/** Returns the version of an item that has the greatest `progress`. */
export const getCurrentVersion = <Item extends Register>({ versions }: Item) =>
  versions.at(-1) as Item["versions"][number];

/** Returns the clock of an edit by `replicaId` that descends from every version of `item`. */
export function advanceClock(item: Register | undefined, replicaId: string): Clock {
  const counts = new Map<string, number>();
  for (const [id, count] of (item?.versions ?? []).flatMap(({ clock }) => Object.entries(clock)))
    counts.set(id, Math.max(count, counts.get(id) ?? 0));
  return Object.fromEntries(counts.set(replicaId, (counts.get(replicaId) ?? 0) + 1));
}
