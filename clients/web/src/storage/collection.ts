import { computed, type ReadonlySignal } from "@preact/signals";
import { type Data, type Item, type Kind, measureProgress, type Stored } from "./format";
import { getOriginId } from "./ids";
import { DELETED, getCurrentVersion } from "./merge";
import { commitItems } from "./persistence";
import { createEdit, itemsByKind } from "./replica";

/** The current values of one kind of item. Each write resolves with whether it was stored. */
export class Collection<K extends Kind> {
  private readonly valuesByItem = new WeakMap<Item, Stored<K> | undefined>();
  private readonly values: ReadonlySignal<Stored<K>[]>;

  /** `resolve` returns the value to show, given the current data and that of all concurrent versions. */
  constructor(
    private readonly kind: K,
    private readonly resolve = (current: Data<K>, _concurrent: Data<K>[]) => current,
  ) {
    this.values = computed(() =>
      [...itemsByKind[kind].value.values()]
        .map((item) => this.getValue(item))
        .filter((value) => value !== undefined),
    );
  }

  get value(): Stored<K>[] {
    return this.values.value;
  }

  /** Returns the value with `id`, or undefined if it is missing, finished or deleted. */
  find(id: string): Stored<K> | undefined {
    const item = itemsByKind[this.kind].value.get(id);
    return item && this.getValue(item);
  }

  /** Returns all values that come from the same game or table as `id`. */
  findByOrigin(id: string): Stored<K>[] {
    return this.value.filter((value) => getOriginId(value.id) === getOriginId(id));
  }

  /** Returns the item that stores `value`, for a transaction. */
  preparePut(value: Stored<K>): Item {
    return createEdit(this.kind, value.id, measureProgress(this.kind, value), value);
  }

  /** Returns the item that ends `value`, for the transaction that stores its ending under another id. */
  prepareFinish(value: Stored<K>): Item {
    return createEdit(this.kind, value.id, measureProgress(this.kind, value), null);
  }

  /** Stores `value` under its id. */
  put(value: Stored<K>): Promise<boolean> {
    return commitItems([this.preparePut(value)]);
  }

  /** Applies the fields that `getChanges` returns. Does nothing if there are none, or no value has `id`. */
  async update(id: string, getChanges: (value: Stored<K>) => Partial<Data<K>>): Promise<boolean> {
    const value = this.find(id);
    const changes = value && getChanges(value);
    return !changes || !Object.keys(changes).length || this.put({ ...value, ...changes });
  }

  /** Returns the tombstone that deletes `id`, for a transaction. */
  prepareRemove(id: string): Item {
    return createEdit(this.kind, id, DELETED, null);
  }

  /** Stores a tombstone for `id`. */
  remove(id: string): Promise<boolean> {
    return commitItems([this.prepareRemove(id)]);
  }

  /** Returns the resolved value of `item`, cached per item, or undefined for a tombstone. */
  private getValue(item: Item): Stored<K> | undefined {
    if (!this.valuesByItem.has(item)) {
      const current = getCurrentVersion(item).data as Data<K> | null;
      const concurrent = item.versions
        .map(({ data }) => data as Data<K> | null)
        .filter((data) => data !== null);
      this.valuesByItem.set(
        item,
        current ? { ...this.resolve(current, concurrent), id: item.id } : undefined,
      );
    }
    return this.valuesByItem.get(item);
  }
}
