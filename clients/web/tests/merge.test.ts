import fc from "fast-check";
import { expect, test } from "vitest";
import { advanceClock, getCurrentVersion, mergeItems, type Version } from "../src/storage/merge";

fc.configureGlobal({ seed: 1, numRuns: 500 });

type Register = { versions: Version[] };

const REPLICA_IDS = ["a", "b", "constructor"]; // The last is also a property of every object.
const count = fc.integer({ min: 0, max: 3 });
const version = fc.record({
  clock: fc.dictionary(fc.constantFrom(...REPLICA_IDS), count),
  progress: count,
  data: fc.option(count),
});
const register = fc
  .array(version, { minLength: 1, maxLength: 4 })
  .map((versions) => mergeItems<Register>(undefined, { versions }));

const mergeAll = (registers: Register[]) => registers.reduce((merged, next) => mergeItems(merged, next));

function applyEdit(
  previous: Register | undefined,
  replicaId: string,
  progress: number,
  data: unknown,
): Register {
  return mergeItems(previous, { versions: [{ clock: advanceClock(previous, replicaId), progress, data }] });
}

test("merging is idempotent", () => {
  fc.assert(
    fc.property(register, register, (a, b) => {
      expect(mergeItems(a, a)).toEqual(a);
      expect(mergeAll([a, b, b, a])).toEqual(mergeItems(a, b));
    }),
  );
});

test("the order and grouping of merges do not matter", () => {
  const orders = fc
    .array(register, { minLength: 3, maxLength: 6 })
    .chain((registers) =>
      fc.tuple(fc.constant(registers), fc.shuffledSubarray(registers, { minLength: registers.length })),
    );
  fc.assert(
    fc.property(orders, ([registers, shuffled]) => {
      const grouped = mergeItems(mergeAll(shuffled.slice(0, 1)), mergeAll(shuffled.slice(1)));
      expect(JSON.stringify(grouped)).toBe(JSON.stringify(mergeAll(registers)));
    }),
  );
});

test("an edit replaces all ancestor versions, even with lower progress, as in an undo", () => {
  fc.assert(
    fc.property(register, fc.constantFrom(...REPLICA_IDS), (previous, replicaId) => {
      const edited = applyEdit(previous, replicaId, 0, "undone");
      expect(mergeItems(edited, previous).versions.map(({ data }) => data)).toEqual(["undone"]);
    }),
  );
});

test("concurrent edits are all kept, and the greatest progress is current", () => {
  fc.assert(
    fc.property(register, fc.uniqueArray(fc.nat(), { minLength: 1 }), (base, progresses) => {
      const merged = mergeAll(
        progresses.map((progress, index) => applyEdit(base, `tab-${index}`, progress, index)),
      );
      expect(merged.versions).toHaveLength(progresses.length);
      expect(getCurrentVersion(merged).progress).toBe(Math.max(...progresses));
    }),
  );
});
