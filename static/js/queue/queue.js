// The queue that every write goes through. It belongs to one account, and all its tabs share the entries through `store`.
// It sends one entry at a time, and keeps each until the server has stored it or the user has discarded it.
//
// Events: "change" when the entries change, "send" with an entry, and "reply" with `{ entry, reply }`.

import * as rules from "./entries.js";

const TYPING_PAUSE = 500;
// These say only when a press was made, and a redraw can change them.
const TIMES = ["moment", "version", "base_version"];

const wishOf = (values) => JSON.stringify(Object.entries(values).filter(([name]) => !TIMES.includes(name)));

export class Queue extends EventTarget {
  sending = null;
  #stored = [];
  #adding = [];
  #origins = new Map(); // For each field that doesn't show the server's value: what its text was typed over.
  #count = 0;
  #choices = 0; // Those that the user has made, and the store doesn't have yet.
  #updates = Promise.resolve();
  #timer;

  // `send(entry)` resolves to a reply, as `settle` takes it. `tab` is an id that no other page has.
  constructor({ store, send, tab, clock }) {
    super();
    Object.assign(this, { store, send, tab, clock });
  }

  get entries() {
    return [...this.#stored, ...this.#adding];
  }

  get waiting() {
    return this.entries.filter((entry) => entry.state === "waiting");
  }

  get state() {
    const [next] = this.waiting;
    if (next || this.#choices) return next?.trouble ?? "saving";
    const unsaved = this.entries.filter((entry) => rules.isSetAside(entry) && !(entry.kind === "action" && entry.state === "refused"));
    if (unsaved.some((entry) => entry.refusal.status === 413)) return "oversize";
    return unsaved.length ? "refused" : "saved";
  }

  // `about` has the `resource`, and what the sender and the notices need. `version` is the one that the page shows.
  // For a field that the server merges line by line, `about.baseText` is the text that the page was drawn with.
  edit(texts, version, { baseText, ...about }) {
    this.#add({ kind: "edit", state: "waiting", ...about, fields: this.#fields(texts, version, about.resource, baseText) });
  }

  draft(texts, version, about) {
    this.#add({ kind: "draft", state: "draft", ...about, fields: this.#fields(texts, version, about.resource) });
  }

  // A second press is the same wish until the first has its answer, unless it asks for something else, more was typed,
  // or the control `repeats`.
  // `about.typed` names the drafts in its form, and `about.drafts` those that go once it is accepted.
  act(values, { repeats, typed = [], ...about }) {
    const earlier = this.entries.filter((entry) => entry.kind === "action" && entry.source === about.source && entry.resource === about.resource);
    const unanswered = earlier.filter((entry) => ["waiting", "failed"].includes(entry.state) && !repeats);
    const same = unanswered.find((entry) => wishOf(entry.values) === wishOf(values) && typed.every((id) => entry.typed.includes(id)));
    if (same) return same.state === "failed" ? this.resolve(same.id, "retry") : this.hurry(), same.id;
    for (const { id, state } of earlier) if (["refused", "conflict"].includes(state)) this.#change((entries) => entries.filter((each) => each.id !== id));
    return this.#add({ kind: "action", state: "waiting", ...about, values, typed });
  }

  // The fields that a page must show in place of the server's values, by name. A tab's own text comes first.
  unsaved(resource) {
    const fields = this.#unsavedFields(resource);
    const ordered = [...fields.filter(({ tab }) => tab !== this.tab), ...fields.filter(({ tab }) => tab === this.tab).sort((a, b) => a.number - b.number)];
    return new Map(ordered.map((field) => [field.name, field]));
  }

  // The page has put this field's text in its control, so what is typed there next follows from it.
  shown(resource, field) {
    if (field.tab === this.tab) return;
    const before = this.#unsavedFields(resource).filter((other) => rules.follows(field, other));
    const after = [field.id, ...field.after, ...before.map(({ id }) => id)];
    this.#origins.set(`${resource} ${field.name}`, { resource, name: field.name, base: field.base, baseText: field.baseText, after, since: this.#count });
  }

  // The page was drawn afresh, so all but the fields that it left alone show the server's values.
  redrawn(isTypingIn) {
    for (const [key, { resource, name }] of this.#origins) {
      if (!isTypingIn(resource, name) && !this.unsaved(resource).has(name)) this.#origins.delete(key);
    }
  }

  preview(resource) {
    return rules.preview(this.entries, resource);
  }

  // `choice` is "retry", "discard", "keepMine" or "useTheirs".
  async resolve(id, choice) {
    const seen = this.entries.find((each) => each.id === id);
    this.#choices++;
    this.#emit("change");
    await this.#change((entries, now) => {
      // Another tab may have dealt with it.
      const entry = entries.find((each) => each.id === id && each.state === seen?.state && each.refusal?.at === seen.refusal?.at);
      if (entry) rules[choice](entries, entry, this.tab, now);
    });
    this.#choices--;
    this.#emit("change");
  }

  // The user has had this entry's refusal before their eyes.
  markSeen(id) {
    return this.#change((entries) => rules.markSeen(entries, id));
  }

  retryHeld(resource, page) {
    return this.#change((entries, now) => rules.retryHeld(entries, resource, { tab: this.tab, page }, now));
  }

  hurry() {
    return this.#change(rules.hurry);
  }

  // For a new page, or a connection that is back. An edit is safe to send again, but an action is the user's to retry.
  resume() {
    return this.#change((entries, now) => {
      for (const entry of entries) if (entry.kind === "edit" && entry.state === "failed") rules.retry(entries, entry, this.tab, now);
      rules.hurry(entries, now);
    });
  }

  // Reads what another tab has changed, and sends whatever is due.
  sync() {
    return this.#change(() => {});
  }

  #unsavedFields(resource) {
    return this.entries.filter((entry) => entry.resource === resource && entry.fields && entry.state !== "saved").flatMap((entry) => entry.fields);
  }

  #fields(texts, version, resource, drawnText) {
    return Object.entries(texts).map(([name, text]) => {
      const key = `${resource} ${name}`;
      if (!this.#origins.has(key)) this.#origins.set(key, { resource, name, base: version, baseText: drawnText, after: [], since: 0 });
      const { base, baseText, after, since } = this.#origins.get(key);
      const number = ++this.#count;
      return { id: `${this.tab}:${number}`, tab: this.tab, number, name, text, base, baseText, after, since };
    });
  }

  #add(parts) {
    const at = this.clock.now();
    const entry = { id: this.#newId(), tab: this.tab, at, due: parts.typing ? at + TYPING_PAUSE : at, tries: 0, ...parts };
    // Written without first reading, so that it is safe even if the tab closes this instant.
    this.store.add(entry);
    this.#adding.push(entry);
    this.#emit("change");
    this.sync();
    return entry.id;
  }

  #newId() {
    return `${this.tab}:${++this.#count}`;
  }

  // `change(entries, now)` alters the list or returns another. `answered` is the entry whose reply it records.
  #change(change, answered) {
    this.#updates = this.#updates.then(async () => {
      const added = [...this.#adding];
      let claimed;
      this.#stored = await this.store.update((stored) => {
        const now = this.clock.now();
        let entries = rules.tidy(stored, now);
        entries = rules.tidy(change(entries, now) ?? entries, now);
        claimed = this.sending && !answered ? undefined : rules.claim(entries, this.tab, now, this.#newId());
        return entries;
      });
      this.#adding = this.#adding.filter((entry) => !added.includes(entry) && !this.#stored.some(({ id }) => id === entry.id));
      for (const origin of this.#origins.values()) {
        rules.moveBase(origin, origin.resource, this.#stored, { ...origin, tab: this.tab, number: Infinity });
      }
      if (answered) this.sending = null;
      if (claimed) this.sending = claimed;
      if (answered) this.#emit("reply", answered);
      if (claimed) this.#deliver(claimed);
      this.#schedule();
      this.#emit("change");
    });
    return this.#updates;
  }

  async #deliver(entry) {
    this.#emit("send", entry);
    const reply = await this.send(entry);
    this.#change((entries, now) => rules.settle(entries, entry.request.key, reply, now), { entry, reply });
  }

  #schedule() {
    this.clock.clearTimeout(this.#timer);
    const due = rules.nextDue(this.#stored, this.tab);
    if (due !== undefined && !this.sending) this.#timer = this.clock.setTimeout(() => this.sync(), due - this.clock.now());
  }

  #emit(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
