// The edit queue: sends one edit at a time, and holds on to whatever the server hasn't stored.
// It knows fields only as dotted names with text values.

import { newKey } from "./requests.js";

const TYPING_PAUSE = 500;
const LONGEST_RETRY = 15000;

const within = (name, outer) => name === outer || name.startsWith(`${outer}.`);
const overlap = (a, b) => within(a, b) || within(b, a);
const isEmpty = (fields) => Object.keys(fields).length === 0;
const pick = (fields, wanted) => Object.fromEntries(Object.entries(fields).filter(([name]) => wanted(name)));
const without = (fields, names) => pick(fields, (name) => !names.some((outer) => within(name, outer)));

export class EditQueue {
  jobs = []; // Not answered yet. The first may be on its way.
  pending = {}; // Refused as a whole, and sent again with the next edit.
  malformed = {}; // Refused one by one, and sent again only to be shown.
  seen = {}; // For each field being edited, the version that it last showed.
  oversize = new Set();
  trouble = "";
  #sending = false;
  #failures = 0;
  #heard = 0;
  #timer;

  // `send(request, onReply)` resolves once the reply is on the page, and rejects if none came.
  constructor({ storageKey, version, send, refill, onChange }) {
    Object.assign(this, { storageKey, version, send, refill, onChange });
    Object.assign(this, JSON.parse(sessionStorage.getItem(storageKey)));
  }

  // Picks up what a reload interrupted.
  resume() {
    if (this.jobs.length || this.#hasRefused) this.refresh();
  }

  get state() {
    if (this.trouble) return this.trouble;
    if (this.jobs.some((job) => job.url || !isEmpty(job.fields))) return "saving";
    if (this.oversize.size) return "oversize";
    return this.#hasRefused ? "refused" : "saved";
  }

  // The latest text of each field that the server hasn't stored.
  get unsaved() {
    return Object.assign({}, this.pending, this.malformed, ...this.jobs.map((job) => job.fields));
  }

  get #hasRefused() {
    return !isEmpty(this.pending) || !isEmpty(this.malformed);
  }

  // Whether the page has a newer value for this field than the server has answered for.
  isAhead(name) {
    return this.oversize.has(name) || this.jobs.some((job) => name in job.fields);
  }

  edit(fields, { typing = false, button } = {}) {
    const names = Object.keys(fields);
    for (const name of names) {
      this.seen[name] ??= this.version;
      this.oversize.delete(name);
    }
    const last = this.jobs.at(-1);
    // More of the same word replaces the part that hasn't left yet.
    if (last?.notBefore && !last.request && names[0] in last.fields) this.jobs.pop();
    this.#add({ fields, button, notBefore: typing ? Date.now() + TYPING_PAUSE : 0 });
  }

  // `deed` is a form's `url`, `method`, `form` id and `values`.
  post(deed) {
    this.#add({ fields: {}, ...deed });
  }

  refresh() {
    // Any request that is still to leave brings back the whole view anyway.
    if (this.jobs.length && !this.jobs.at(-1).request) this.sendNow();
    else this.#add({ fields: {} });
  }

  // News of a change, with the version that it made if it made one. This page's own edits come back as news too.
  hear(version) {
    this.#heard = Math.max(this.#heard, version ?? Infinity);
    if (!this.#sending) this.#catchUp();
  }

  #catchUp() {
    const behind = this.#heard > this.version;
    this.#heard = 0;
    // A job that is waiting brings back the whole view anyway.
    if (behind && !this.jobs.length) this.jobs.push({ fields: {} });
    if (behind) this.#next();
  }

  sendNow() {
    for (const job of this.jobs) job.notBefore = 0;
    this.#next();
  }

  keepMine() {
    for (const name in this.pending) this.seen[name] = this.version;
    this.refresh();
  }

  discard(names = Object.keys(this.pending)) {
    this.pending = without(this.pending, names);
    this.refresh();
  }

  // Once a field shows the server's value again, it follows the page's version.
  release(stillEditing) {
    const held = (name) => name === stillEditing || this.isAhead(name) || name in this.pending || name in this.malformed;
    this.seen = pick(this.seen, held);
  }

  #add(job) {
    this.jobs.push(job);
    this.#next();
  }

  #next() {
    const job = this.jobs[0];
    if (job && !this.#sending) {
      clearTimeout(this.#timer);
      const pause = this.jobs.length === 1 ? (job.notBefore ?? 0) - Date.now() : 0;
      if (pause > 0) this.#timer = setTimeout(() => this.#next(), pause);
      else return this.#deliver(job);
    }
    this.#changed();
  }

  async #deliver(job) {
    this.#sending = true;
    // Kept with the job, so that a retry is the same request under the same key.
    job.request ??= this.#requestFor(job);
    this.#changed();
    let status = 0;
    await this.send(job.request, (code, facts) => {
      status = code;
      if (facts || code === 413) this.#answered(job, code, facts);
    }).catch(() => {});
    this.#sending = false;
    if (this.jobs[0] !== job) return this.#catchUp(), this.#next();
    this.trouble = { 401: "signedOut", 403: "signedOut", 404: "gone" }[status] ?? "offline";
    this.#timer = setTimeout(() => this.#next(), Math.min(500 * 2 ** this.#failures++, LONGEST_RETRY));
    this.#changed();
  }

  #requestFor(job) {
    // A button such as "one level up" means something new after each edit before it.
    if (job.button) job.fields = this.refill(job.button) ?? {};
    const names = Object.keys(job.fields);
    this.malformed = without(this.malformed, names);
    const fields = job.url ? {} : { ...without(this.pending, names), ...job.fields };
    const values = { ...fields, ...job.values };
    for (const name in this.malformed) values[`unsaved.${name}`] = this.malformed[name];
    if (!isEmpty(fields)) values.base_version = Math.min(...Object.keys(fields).map((name) => this.seen[name] ?? this.version));
    const method = job.method ?? (isEmpty(values) ? "GET" : "PATCH");
    return { method, url: job.url, form: job.form, fields, values, key: newKey() };
  }

  #answered(job, status, facts) {
    const { fields, url } = job.request;
    this.jobs.shift();
    this.trouble = "";
    this.#failures = 0;
    if (status === 413) {
      for (const name in job.fields) this.oversize.add(name);
      return;
    }
    this.version = facts.version;
    if (status === 200) {
      if (!url) this.pending = {};
      // The reply to a deed doesn't show the edits that are waiting.
      else if (!isEmpty(this.pending) && !this.jobs.length) this.jobs.push({ fields: {} });
      // The page's own edit is no conflict for the next one in the same place.
      for (const name in this.seen) {
        if (Object.keys(fields).some((sent) => overlap(name, sent))) this.seen[name] = this.version;
      }
    } else if (!url) {
      const malformed = pick(fields, (name) => facts.malformed.includes(name));
      Object.assign(this.malformed, malformed);
      // A refused "mark ready" mustn't hold up the edits that would make the sheet legal.
      this.pending = without(fields, [...Object.keys(malformed), "status"]);
      if (!isEmpty(malformed) && !isEmpty(this.pending)) this.jobs.unshift({ fields: {} });
    }
  }

  #changed() {
    const { jobs, pending, malformed, seen } = this;
    try {
      if (this.state === "saved") sessionStorage.removeItem(this.storageKey);
      else sessionStorage.setItem(this.storageKey, JSON.stringify({ jobs, pending, malformed, seen }));
    } catch {
      // Storage is full. The edits are still sent; they just wouldn't survive a reload.
    }
    this.onChange(this.state);
  }
}
