// The pattern databases that the browser keeps between visits, as Blobs in IndexedDB.
//
// They are only a cache. If the browser will not keep them, they last until the page is closed.

const [DATABASE, STORE] = ["loyd-tables", "tables"];

/** @type {Promise<Map<string, Blob>> | undefined} */
let tables;

/** Every table by name. It is a new map after each change. */
export function savedTables() {
  tables ??= withStore("readonly", (store) => store.getAll()).then(
    (records) => new Map(records),
    () => new Map(),
  );
  return tables;
}

/** @param {string} name @param {Blob} table */
export function saveTable(name, table) {
  tables = savedTables().then((before) => new Map(before).set(name, table));
  withStore("readwrite", (store) => store.put([name, table], name)).catch(() => {});
}

/** @template Result @param {IDBTransactionMode} mode @param {(store: IDBObjectStore) => IDBRequest<Result>} use */
async function withStore(mode, use) {
  const opening = indexedDB.open(DATABASE);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  const database = await resultOf(opening);
  try {
    return await resultOf(use(database.transaction(STORE, mode).objectStore(STORE)));
  } finally {
    database.close();
  }
}

/** @template Result @param {IDBRequest<Result>} request @returns {Promise<Result>} */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
