// A clock, a disk, a server and tabs for the queue to run among, with no browser.

import { Queue } from "../../static/js/queue/queue.js";

let presses = 0;

export const SHEET = "/sheet/";
export const NAMES = ["build.stats.strength", "build.stats.agility", "build.story.notes"];

// Text that was typed a second time is marked "#n", so that a test can tell whose it is. The server can't.
export const reads = (text) => text.split("#")[0];

// mulberry32
export function seeded(seed) {
  return () => {
    seed = (seed + 0x6d2b79f5) | 0;
    let mixed = Math.imul(seed ^ (seed >>> 15), 1 | seed);
    mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

class Clock {
  time = 0;
  timers = [];

  after(delay, run) {
    const timer = { at: this.time + Math.max(delay, 0), run };
    this.timers.splice(this.timers.findLastIndex(({ at }) => at <= timer.at) + 1, 0, timer);
    return timer;
  }

  cancel(timer) {
    this.timers = this.timers.filter((each) => each !== timer);
  }

  async pass(time) {
    const end = this.time + time;
    for (let ran = 0; ; ran++) {
      if (ran > 20_000) throw new Error("The queue never rests.");
      await new Promise(setImmediate);
      if (!(this.timers[0]?.at <= end)) break;
      const timer = this.timers.shift();
      this.time = timer.at;
      timer.run();
    }
    this.time = end;
  }
}

const [PAGE, TEXT] = ["/page/", "text"];

// It merges as sheets/characters/merging.py does. "bad" text is malformed, and two "big" stats are against the rules.
class Server {
  states = [null, Object.fromEntries(NAMES.map((name) => [name, "start"]))];
  page = { version: 1, text: "A\nB\nC" };
  replies = new Map();
  done = [];
  onStore = () => {};

  get version() {
    return this.states.length - 1;
  }

  get state() {
    return this.states.at(-1);
  }

  store(texts) {
    if (Object.entries(texts).some(([name, text]) => reads(this.state[name]) !== reads(text))) this.states.push({ ...this.state });
    Object.assign(this.state, texts);
  }

  handle(entry) {
    const { key, values } = entry.request;
    const first = this.replies.get(key);
    if (first && first.values !== JSON.stringify(values)) throw new Error("One key was used for two requests.");
    const reply = first?.reply ?? (entry.kind === "action" ? this.#act(values) : entry.resource === PAGE ? this.editPage(values) : this.#edit(entry, values));
    if (reply.status === 200) this.replies.set(key, { values: JSON.stringify(values), reply });
    return reply;
  }

  // As campaigns/world/ does, for a text whose lines stay in their places.
  editPage({ text, base_text: baseText }) {
    const [base, mine, theirs] = [baseText, text, this.page.text].map((each) => each.split("\n"));
    const clashes = (index) => new Set([base[index], mine[index], theirs[index]]).size === 3;
    if (base.some((_, index) => clashes(index))) {
      const baseWith = (side) => base.map((line, index) => (clashes(index) ? side[index] : line)).join("\n");
      const conflict = { path: TEXT, yours: text, theirs: this.page.text, base_text: { yours: baseWith(theirs), theirs: baseWith(mine) } };
      return { status: 409, body: { conflicts: [conflict], version: this.page.version } };
    }
    const merged = mine.map((line, index) => (line === base[index] ? theirs[index] : line)).join("\n");
    if (merged !== this.page.text) this.page = { version: this.page.version + 1, text: merged };
    return { status: 200, body: { version: this.page.version } };
  }

  #act({ wish }) {
    this.done.push(wish);
    return { status: 200, body: {} };
  }

  #edit(entry, values) {
    const names = NAMES.filter((name) => name in values);
    const errors = Object.fromEntries(names.filter((name) => values[name].startsWith("bad")).map((name) => [name, "Malformed."]));
    if (Object.keys(errors).length) return { status: 400, body: { errors } };
    const base = (name) => this.states[values[`base_version.${name}`] ?? values.base_version][name];
    const conflicts = names
      .filter((name) => ![base(name), values[name]].map(reads).includes(reads(this.state[name])))
      .map((path) => ({ path, yours: values[path], theirs: this.state[path] }));
    if (conflicts.length) return { status: 409, body: { conflicts, version: this.version } };
    const texts = Object.fromEntries(names.map((name) => [name, values[name]]));
    if (Object.values({ ...this.state, ...texts }).filter((text) => text.startsWith("big")).length > 1) return { status: 422, body: {} };
    this.onStore(entry);
    this.store(texts);
    return { status: 200, body: { version: this.version } };
  }
}

export class World {
  clock = new Clock();
  server = new Server();
  disk = [];
  tabs = [];
  opened = 0;
  // What happens to the next request: nothing, "offline", "lost reply", "replay", "broken after", or a status.
  fault = () => undefined;
  delay = () => 10;

  open() {
    const tab = new Tab(this, `tab${++this.opened}`);
    this.tabs.push(tab);
    return tab;
  }

  send(entry) {
    const fault = this.fault(entry);
    return new Promise((resolve) => {
      this.clock.after(this.delay(), () => {
        let reply = { status: fault === "offline" ? 0 : fault };
        if (reply.status === undefined || typeof reply.status === "string") reply = this.server.handle(entry);
        if (fault === "replay" && reply.status === 200) this.clock.after(this.delay() * 5, () => this.server.handle(entry));
        reply = { "lost reply": { status: 0 }, "broken after": { status: 502 } }[fault] ?? reply;
        this.clock.after(this.delay(), () => resolve(reply));
      });
    });
  }
}

// It treats its controls as static/js/page.js does.
class Tab {
  typingIn = null;
  isOpen = true;
  #reading = null;
  #unsaved = [];

  constructor(world, id) {
    this.world = world;
    const whileOpen = (run) => () => this.isOpen && run();
    const clock = {
      now: () => world.clock.time,
      setTimeout: (run, delay) => world.clock.after(delay, whileOpen(run)),
      clearTimeout: (timer) => world.clock.cancel(timer),
    };
    const store = {
      add: (entry) => (world.disk.push(structuredClone(entry)), this.#tellOthers()),
      update: (change) => new Promise((resolve) => clock.setTimeout(() => resolve(this.#transact(change)), 2)),
    };
    this.queue = new Queue({ store, clock, tab: id, send: (entry) => world.send(entry) });
    this.queue.addEventListener("change", () => this.#showUnsaved());
    this.controls = { ...world.server.state };
    this.version = world.server.version;
    this.drawnPage = world.server.page;
    this.pageText = this.drawnPage.text;
    this.queue.resume();
  }

  type(name, text) {
    this.typingIn = name;
    this.controls[name] = text;
    this.queue.edit({ [name]: text }, this.version, { resource: SHEET, fragments: true, typing: true });
  }

  typeOnLine(index, words) {
    this.pageText = this.pageText.split("\n").map((line, each) => (each === index ? line + words : line)).join("\n");
    this.queue.edit({ [TEXT]: this.pageText }, this.drawnPage.version, { resource: PAGE, typing: true, baseText: this.drawnPage.text });
  }

  choose(name, text) {
    this.typingIn = null;
    this.controls[name] = text;
    this.queue.edit({ [name]: text }, this.version, { resource: SHEET, fragments: true });
  }

  press(wish, about) {
    return this.queue.act({ wish, moment: String(++presses) }, { resource: SHEET, source: "buy", ...about });
  }

  refresh() {
    const { server, clock } = this.world;
    const reading = (this.#reading = { state: { ...server.state }, version: server.version, page: server.page });
    clock.after(this.world.delay(), () => {
      if (reading !== this.#reading) return;
      const unsaved = this.queue.unsaved(SHEET);
      for (const name of NAMES) if (name !== this.typingIn && !unsaved.has(name)) this.controls[name] = reading.state[name];
      this.version = reading.version;
      this.drawnPage = reading.page;
      if (!this.queue.unsaved(PAGE).has(TEXT)) this.pageText = reading.page.text;
      this.queue.redrawn((_, name) => name === this.typingIn);
    });
  }

  close() {
    this.isOpen = false;
    this.world.tabs = this.world.tabs.filter((tab) => tab !== this);
  }

  #transact(change) {
    const before = JSON.stringify(this.world.disk);
    const after = JSON.stringify(change(JSON.parse(before)));
    this.world.disk = JSON.parse(after);
    if (after !== before) this.#tellOthers();
    return JSON.parse(after);
  }

  #tellOthers() {
    for (const tab of this.world.tabs) if (tab !== this) this.world.clock.after(3, () => tab.isOpen && tab.queue.sync());
  }

  #showUnsaved() {
    const unsaved = this.queue.unsaved(SHEET);
    for (const [name, field] of unsaved) {
      if (name === this.typingIn) continue;
      this.controls[name] = field.text;
      this.queue.shown(SHEET, field);
    }
    for (const [name, field] of this.queue.unsaved(PAGE)) {
      this.pageText = field.text;
      this.queue.shown(PAGE, field);
      unsaved.set(name, field);
    }
    if (this.#unsaved.some((name) => !unsaved.has(name))) this.refresh();
    this.#unsaved = [...unsaved.keys()];
  }
}
