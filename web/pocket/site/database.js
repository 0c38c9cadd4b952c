// The browser's IndexedDB, which holds the data folder's files and a few notes about them.

/** The folder of the site. Several sites on one host each have a database of their own. */
export const ROOT = new URL("./", location.href).pathname;

/** @type {Promise<IDBDatabase> | undefined} */
let connection;

/** @returns {Promise<IDBDatabase>} */
const connect = () => new Promise((resolve, reject) => {
  const opening = indexedDB.open(`tanteo ${ROOT}`, 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("values");
  opening.onsuccess = () => resolve(opening.result);
  opening.onerror = () => reject(opening.error);
});

/**
 * Gives the result of the request that `work` makes, once all of its changes are on the disk.
 * @param {IDBTransactionMode} mode @param {(store: IDBObjectStore) => IDBRequest} work @returns {Promise<any>}
 */
async function transact(mode, work, triesLeft = 1) {
  try {
    connection ??= connect();
    const transaction = (await connection).transaction("values", mode, { durability: "strict" });
    const request = work(transaction.objectStore("values"));
    return await new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error ?? new Error("Another tab has taken over"));
    });
  } catch (error) {
    if (!triesLeft) throw error;
    // An iPhone drops the connection of a page that has slept.
    connection?.then((database) => database.close(), () => {});
    connection = undefined;
    return transact(mode, work, triesLeft - 1);
  }
}

/** @param {string} key */
export const read = (key) => transact("readonly", (store) => store.get(key));

/** Gives the token that `write` asks for. Whoever held one before can write no more. */
export async function takeOver() {
  const token = crypto.randomUUID();
  await transact("readwrite", (store) => store.put(token, "writer"));
  return token;
}

/** Stores all of the changes or none. Undefined deletes. @param {string} token @param {Map<string, unknown>} changes */
export const write = (token, changes) => transact("readwrite", (store) => {
  const writer = store.get("writer");
  writer.onsuccess = () => {
    if (writer.result !== token) return store.transaction.abort();
    for (const [key, value] of changes) value === undefined ? store.delete(key) : store.put(value, key);
  };
  return writer;
});
