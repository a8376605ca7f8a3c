// Keeps an account's entries in IndexedDB, whose transactions let tabs take turns even on a plain-HTTP site.
// Each record is a list: `add` appends a list of one, and `update` joins them up.

const TABLE = "entries";
const PREFIX = "questhall:";

const finished = (transaction) =>
  new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });

export async function storedAccounts() {
  const names = ((await indexedDB.databases?.()) ?? []).map(({ name }) => name);
  return names.filter((name) => name.startsWith(PREFIX)).map((name) => name.slice(PREFIX.length));
}

export class Store {
  // False once the browser has refused, as when its disk is full. The entries then last only as long as the page.
  durable = true;
  #database;
  #channel;
  #known = [];
  #unread = [];

  // `onNews` is called when another tab has changed something.
  constructor(account, onNews = null) {
    this.name = PREFIX + account;
    this.#channel = Object.assign(new BroadcastChannel(this.name), { onmessage: onNews });
  }

  add(entry) {
    this.#unread.push(entry);
    this.#transact((table) => {
      table.add([entry]);
      table.transaction.commit();
      this.#channel.postMessage("");
    });
  }

  async update(change) {
    const unread = this.#unread.splice(0);
    let entries, changed;
    const stored = await this.#transact((table) => {
      table.getAll().onsuccess = ({ target: { result: lists } }) => {
        const before = JSON.stringify(lists);
        entries = change(lists.flat());
        changed = JSON.stringify([entries]) !== before;
        if (!changed) return;
        table.clear();
        table.add(entries);
      };
    });
    if (!stored) entries = change(structuredClone([...this.#known, ...unread]));
    else if (changed) this.#channel.postMessage("");
    return (this.#known = entries);
  }

  delete() {
    return new Promise((done) => Object.assign(indexedDB.deleteDatabase(this.name), { onsuccess: done, onerror: done, onblocked: done }));
  }

  async #transact(work) {
    try {
      if (!this.durable) return false;
      const transaction = (await (this.#database ??= this.#open())).transaction(TABLE, "readwrite");
      work(transaction.objectStore(TABLE));
      await finished(transaction);
    } catch {
      this.durable = false;
    }
    return this.durable;
  }

  #open() {
    return new Promise((resolve, reject) => {
      const opening = indexedDB.open(this.name);
      opening.onupgradeneeded = () => opening.result.createObjectStore(TABLE, { autoIncrement: true });
      opening.onerror = () => reject(opening.error);
      opening.onsuccess = () => {
        // A phone closes the connection of a tab that it has put to sleep.
        opening.result.onclose = () => (this.#database = undefined);
        // An open connection would hold up the deletion of the database.
        opening.result.onversionchange = () => (opening.result.close(), (this.#database = undefined));
        resolve(opening.result);
      };
    });
  }
}
