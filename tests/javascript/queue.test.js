import assert from "node:assert/strict";
import test from "node:test";

import { isSetAside } from "../../static/js/queue/entries.js";
import { NAMES, SHEET, World } from "./world.js";

const [STRENGTH, AGILITY, NOTES] = NAMES;
const A_WHILE = 60_000;

function start(...faults) {
  const world = new World();
  world.fault = () => faults.shift();
  return { world, server: world.server, tab: world.open(), wait: (time = A_WHILE) => world.clock.pass(time) };
}

const setAside = (tab) => tab.queue.entries.filter(isSetAside);

test("a word typed quickly is one version", async () => {
  const { server, tab, wait } = start();
  await wait();
  for (const text of ["o", "og", "ogre"]) tab.type(NOTES, text), await wait(100);
  await wait();
  assert.deepEqual([server.state[NOTES], server.version, tab.queue.state], ["ogre", 2, "saved"]);
});

test("a field's own saves are no conflict for it, whatever happens to their replies", async () => {
  const { server, tab, wait } = start("lost reply", "lost reply", undefined, "replay");
  for (const text of ["one", "two", "three"]) tab.type(NOTES, text), await wait(600);
  await wait(24 * 3_600_000);
  tab.type(NOTES, "four");
  await wait();
  assert.deepEqual([server.state[NOTES], setAside(tab)], ["four", []]);
});

test("typing on after a lost reply meets what another editor wrote meanwhile", async () => {
  const { server, tab, wait } = start("lost reply");
  tab.type(NOTES, "mine");
  await wait(600);
  server.store({ [NOTES]: "theirs" });
  await wait();
  tab.type(NOTES, "mine, and more");
  await wait();
  assert.deepEqual(setAside(tab)[0].refusal.conflicts, [{ path: NOTES, yours: "mine, and more", theirs: "theirs" }]);
});

test("an edit that breaks the server steps aside for later ones, and can be retried", async () => {
  const { server, tab, wait } = start(500);
  tab.choose(STRENGTH, "12");
  tab.choose(AGILITY, "14");
  await wait();
  assert.deepEqual([server.state[STRENGTH], server.state[AGILITY], tab.queue.state], ["start", "14", "refused"]);
  tab.queue.resolve(setAside(tab)[0].id, "retry");
  await wait();
  assert.deepEqual([server.state[STRENGTH], tab.queue.state], ["12", "saved"]);
});

test("a new tab sends what a closed one left, and typing on from it is no conflict", async () => {
  const { world, server, tab, wait } = start("offline", "offline");
  tab.type(NOTES, "half a");
  await wait(600);
  tab.close();
  const next = world.open();
  await wait(10);
  assert.equal(next.controls[NOTES], "half a");
  next.type(NOTES, "half a thought");
  await wait();
  assert.deepEqual([server.state[NOTES], next.queue.state], ["half a thought", "saved"]);
});

test("nothing goes while signed out, and everything does afterwards, in order", async () => {
  const { world, server, tab, wait } = start();
  world.fault = () => 401;
  tab.choose(STRENGTH, "12");
  tab.choose(STRENGTH, "13");
  await wait();
  assert.deepEqual([tab.queue.state, server.version], ["signedOut", 1]);
  world.fault = () => undefined;
  await wait();
  assert.deepEqual(server.states.slice(2).map((state) => state[STRENGTH]), ["12", "13"]);
});

test("an edit against the rules is saved with the one that makes it legal, and holds up no prose", async () => {
  const { server, tab, wait } = start();
  tab.choose(STRENGTH, "big");
  tab.choose(AGILITY, "big too");
  tab.choose(NOTES, "A tale");
  await wait();
  assert.deepEqual([server.state[NOTES], tab.queue.preview(SHEET)], ["A tale", { [`unsaved.${AGILITY}`]: "big too" }]);
  tab.choose(STRENGTH, "small");
  await wait();
  assert.deepEqual([server.state[AGILITY], server.version, tab.queue.state], ["big too", 4, "saved"]);
});

test("a press counts again once it has its answer, once more is typed, or if its control repeats", async () => {
  const { server, tab, wait } = start();
  tab.press("first");
  tab.press("first");
  tab.press("with more typed", { typed: ["a draft"] });
  tab.press("one more", { repeats: true });
  await wait();
  tab.press("later");
  await wait();
  assert.deepEqual(server.done, ["first", "with more typed", "one more", "later"]);
});

test("pressing again after the server's error retries, and doesn't repeat", async () => {
  const { server, tab, wait } = start("broken after");
  tab.press("buy");
  await wait();
  tab.press("buy");
  await wait();
  assert.deepEqual([server.done, tab.queue.state], [["buy"], "saved"]);
});

test("an action left for days waits for the user, where an edit is just sent", async () => {
  const { world, server, tab, wait } = start("offline");
  tab.press("attack");
  tab.choose(NOTES, "A tale");
  await wait(100);
  tab.close();
  await wait(3 * 24 * 3_600_000);
  const next = world.open();
  await wait();
  assert.deepEqual([server.done, server.state[NOTES], setAside(next)[0].values.wish], [[], "A tale", "attack"]);
});
