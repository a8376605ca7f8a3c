// Every value typed ends up stored, shown as a conflict, or discarded by the user. Every press acts once.

import assert from "node:assert/strict";
import test from "node:test";

import { isSetAside } from "../../static/js/queue/entries.js";
import { NAMES, World, reads, seeded } from "./world.js";

const SCHEDULES = Number(process.env.SCHEDULES ?? 2000);
const FAULTS = ["offline", "lost reply", "lost reply", "replay", "broken after", 500, 401, 503];

async function play(seed, met) {
  const random = seeded(seed);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const world = new World();
  const { server, clock } = world;
  const unreliability = pick([0, 0.2, 0.6]);
  let offline = false;
  world.fault = () => (offline ? "offline" : random() < unreliability ? pick(FAULTS) : undefined);
  world.delay = () => pick([5, 5, 50, 400, 3000]);

  // For each text, those that its writer saw in that field and chose to replace.
  const replaces = new Map([["start", []]]);
  const discarded = new Set();
  const wishes = new Map();
  const written = (text, over) => replaces.set(text, [...(replaces.get(text) ?? []), over]);
  const newText = () => `${pick(["", "", "", "big", "big", "bad"])}${replaces.size}`;

  function accountsFor(text, old) {
    const seen = new Set([text]);
    for (const each of seen) for (const over of replaces.get(each)) seen.add(over);
    return [...seen].some((each) => reads(each) === reads(old));
  }

  server.onStore = ({ fields }) => {
    for (const { name, text } of fields) {
      const old = server.state[name];
      assert.ok(accountsFor(text, old), `"${text}" overwrote "${old}" in silence`);
      written(text, old);
    }
  };

  function type(tab) {
    const [name, text] = [random() < 0.6 ? (tab.typingIn ?? pick(NAMES)) : pick(NAMES), newText()];
    written(text, tab.controls[name]);
    tab.type(name, text);
  }
  function choose(tab) {
    const [name, text] = [pick(NAMES), newText()];
    written(text, tab.controls[name]);
    tab.choose(name, text);
  }
  function typeAndBackspace(tab) {
    const name = pick(NAMES);
    const [before, text] = [tab.controls[name], newText()];
    written(text, before);
    tab.type(name, text);
    const again = `${reads(before)}#${replaces.size}`;
    written(again, text);
    tab.type(name, again);
  }
  function press(tab) {
    const wish = wishes.size;
    const id = tab.press(wish);
    assert.ok(!wishes.has(id), "Another button's press was taken for an earlier one");
    wishes.set(id, wish);
    assert.equal(tab.press(wish), id);
  }
  function resolve(tab) {
    tab.typingIn = null;
    const entry = pick(tab.queue.entries.filter(isSetAside));
    if (!entry) return;
    const choice = pick(entry.state === "conflict" ? ["keepMine", "useTheirs"] : ["retry", "discard"]);
    met.add(`${entry.state} ${choice}`);
    for (const { yours, theirs } of entry.refusal.conflicts ?? []) {
      if (choice === "keepMine") written(yours, theirs);
      else discarded.add(yours);
    }
    if (choice === "discard") for (const { text } of entry.fields ?? [{ text: entry.id }]) discarded.add(text);
    tab.queue.resolve(entry.id, choice);
  }
  function secondEditor() {
    const [name, text] = [pick(NAMES), `theirs${replaces.size}`];
    written(text, server.state[name]);
    server.store({ [name]: text });
  }
  const leaveField = (tab) => ((tab.typingIn = null), tab.queue.hurry());
  const hearNews = (tab) => tab.refresh();
  const reload = (tab) => (tab.close(), world.open());
  const openOrCloseTab = (tab) => (world.tabs.length > 1 ? tab.close() : world.open());
  const dropOrRegainLink = () => (offline = !offline);
  const steps = [type, type, type, choose, choose, typeAndBackspace, press, resolve, resolve, secondEditor, leaveField, hearNews, hearNews, reload, openOrCloseTab, dropOrRegainLink];

  world.open();
  if (random() < 0.5) world.open();
  for (let count = 0; count < 25; count++) {
    pick(steps)(pick(world.tabs));
    await clock.pass(pick([0, 1, 20, 200, 700, 5000]));
  }
  world.fault = () => undefined;
  await clock.pass(600_000);

  const [{ queue }] = world.tabs;
  assert.deepEqual(queue.waiting, []);
  const setAside = queue.entries.filter(isSetAside);
  const present = [...Object.values(server.state), ...setAside.flatMap(({ fields = [] }) => fields.map(({ text }) => text)), ...discarded];
  for (const text of replaces.keys()) {
    assert.ok(present.some((each) => replaces.has(each) && accountsFor(each, text)), `"${text}" was lost`);
  }
  assert.equal(new Set(server.done).size, server.done.length, "Something was done twice");
  for (const [id, wish] of wishes) {
    assert.ok(server.done.includes(wish) || discarded.has(id) || setAside.some((entry) => entry.id === id), "A press was lost");
  }
  assert.equal(queue.state === "saved", setAside.length === 0);
}

test(`nothing is lost and nothing happens twice, in ${SCHEDULES} schedules of faults`, async () => {
  const met = new Set();
  for (let seed = 1; seed <= SCHEDULES; seed++) {
    await play(seed, met).catch((error) => assert.fail(`Seed ${seed}: ${error.stack}`));
  }
  const states = ["held", "refused", "failed"].flatMap((state) => [`${state} retry`, `${state} discard`]);
  assert.deepEqual(met, new Set([...states, "conflict keepMine", "conflict useTheirs"]));
});
