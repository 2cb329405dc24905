// This tab's copy of all items, in memory.
import { batch, type Signal, signal } from "@preact/signals";
import { generateId } from "../random";
import { createItem, type Item, KINDS, type Kind } from "./format";
import { advanceClock, mergeItems } from "./merge";

const REPLICA_ID = generateId();

/** By kind, then by id. */
export const itemsByKind = Object.fromEntries(
  KINDS.map((kind) => [kind, signal(new Map())]),
) as unknown as Record<Kind, Signal<ReadonlyMap<string, Item>>>;

export const findItem = ({ kind, id }: Pick<Item, "kind" | "id">) => itemsByKind[kind].peek().get(id);
export const listItems = () => KINDS.flatMap((kind) => [...itemsByKind[kind].peek().values()]);

/** Merges `items` into memory as one update, and returns the merged items that changed. */
export function mergeIntoMemory(items: Item[]): Item[] {
  const changedItems = new Set<Item>();
  batch(() => {
    for (const kind of new Set(items.map((item) => item.kind))) {
      const itemsById = new Map(itemsByKind[kind].peek());
      const changedBefore = changedItems.size;
      for (const item of items.filter((candidate) => candidate.kind === kind)) {
        const existing = itemsById.get(item.id);
        const merged = mergeItems(existing, item);
        if (JSON.stringify(merged) === JSON.stringify(existing)) continue;
        itemsById.set(item.id, merged);
        changedItems.add(merged);
      }
      if (changedItems.size > changedBefore) itemsByKind[kind].value = itemsById;
    }
  });
  return [...changedItems];
}

/** Returns an item whose one version replaces all that this tab has for `kind` and `id`. */
export function createEdit(kind: Kind, id: string, progress: number, data: unknown): Item {
  return createItem(kind, id, { clock: advanceClock(findItem({ kind, id }), REPLICA_ID), progress, data });
}
