// The items in IndexedDB: one record for each, under the key "kind/id".
import { type IDBPDatabase, openDB } from "idb";
import { getItemKey, type Item, mergeByKey, parseItem } from "./format";

const DATABASE_NAME = "funjai";
const STORE_NAME = "items";

let connection: Promise<IDBPDatabase> | undefined;

function closeConnection(): void {
  connection?.then((database) => database.close()).catch(() => {});
  connection = undefined;
}

/** Runs `operation`. After a failure the next one reconnects, since browsers do drop connections. */
async function withDatabase<Result>(operation: (database: IDBPDatabase) => Promise<Result>): Promise<Result> {
  try {
    connection ??= openDB(DATABASE_NAME, 1, {
      upgrade: (database) => void database.createObjectStore(STORE_NAME),
      blocking: closeConnection,
      terminated: closeConnection,
    });
    return await operation(await connection);
  } catch (error) {
    closeConnection();
    throw error;
  }
}

/**
 * Returns all `items`, and as `unstoredItems` the quarantined copies of damaged records that are not stored
 * yet.
 */
export const readItems = () =>
  withDatabase(async (database) => {
    const { store } = database.transaction(STORE_NAME);
    const [keys, rows] = await Promise.all([store.getAllKeys(), store.getAll()]);
    const storedKeys = new Set(keys);
    const items = rows.map((row) => parseItem(row, "database"));
    return { items, unstoredItems: items.filter((item) => !storedKeys.has(getItemKey(item))) };
  });

/** Merges `items` into the stored ones in one transaction: either all are written or none is. */
export const writeItems = (items: Item[]) =>
  withDatabase(async (database) => {
    const transaction = database.transaction(STORE_NAME, "readwrite");
    const { store } = transaction;
    const writeAll = async () => {
      // The requests are pipelined: awaiting each in turn would make a large import many times slower.
      const rows = await Promise.all(items.map((item) => store.get(getItemKey(item))));
      const storedItems = rows.filter((row) => row !== undefined).map((row) => parseItem(row, "database"));
      const mergedItems = mergeByKey([...storedItems, ...items]);
      await Promise.all(mergedItems.map(async (item) => store.put(item, getItemKey(item))));
    };
    const abortAndRethrow = (error: unknown) => {
      transaction.abort(); // A request that throws, unlike one that fails, leaves the transaction open.
      throw error;
    };
    await Promise.all([writeAll().catch(abortAndRethrow), transaction.done]);
  });
