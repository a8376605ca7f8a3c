// A page's text, which the server merges line by line with what others write.

import assert from "node:assert/strict";
import test from "node:test";

import { isSetAside } from "../../static/js/queue/entries.js";
import { World, seeded } from "./world.js";

function start(...faults) {
  const world = new World();
  const { server } = world;
  world.fault = () => faults.shift();
  function otherWrites(index, words) {
    const text = server.page.text.split("\n").map((line, each) => (each === index ? line + words : line)).join("\n");
    server.editPage({ text, base_text: server.page.text });
  }
  return { world, server, otherWrites, tab: world.open(), wait: (time = 60_000) => world.clock.pass(time) };
}

test("typing on keeps a line that the last save was merged with, and that the field has never shown", async () => {
  const { server, otherWrites, tab, wait } = start("lost reply");
  await wait();
  otherWrites(2, " theirs");
  tab.typeOnLine(0, " one");
  await wait(600);
  tab.typeOnLine(0, " two");
  assert.equal(tab.pageText, "A one two\nB\nC");
  await wait();
  assert.deepEqual([server.page.text, tab.pageText, tab.queue.state], ["A one two\nB\nC theirs", server.page.text, "saved"]);
});

test("another's line can be edited once it has arrived", async () => {
  const { server, otherWrites, tab, wait } = start();
  otherWrites(2, " theirs");
  tab.typeOnLine(0, " one");
  await wait();
  tab.typeOnLine(2, " mine");
  await wait();
  assert.equal(server.page.text, "A one\nB\nC theirs mine");
});

for (const [choice, line] of [["keepMine", "B mine"], ["useTheirs", "B theirs"]]) {
  test(`${choice} settles only the line in dispute`, async () => {
    const { server, otherWrites, tab, wait } = start();
    otherWrites(1, " theirs"), otherWrites(2, " theirs");
    tab.typeOnLine(0, " mine"), tab.typeOnLine(1, " mine");
    await wait();
    tab.queue.resolve(tab.queue.entries.find(isSetAside).id, choice);
    await wait(5);
    tab.typeOnLine(0, " again");
    await wait();
    assert.deepEqual([server.page.text, tab.queue.state], [`A mine again\n${line}\nC theirs`, "saved"]);
  });
}

test("two people on different lines keep every word and meet no conflict, whatever happens to the requests", async () => {
  for (let seed = 1; seed <= 500; seed++) {
    const random = seeded(seed);
    const pick = (list) => list[Math.floor(random() * list.length)];
    const { world, server, otherWrites, wait } = start();
    world.fault = () => pick([undefined, undefined, undefined, "offline", "lost reply", "replay", "broken after", 401, 503]);
    world.delay = () => pick([5, 5, 50, 400, 3000]);
    const lines = ["A", "B", "C"];
    for (let count = 0; count < 25; count++) {
      const [tab] = world.tabs;
      const type = () => (tab.typeOnLine(0, ` ${count}`), (lines[0] += ` ${count}`));
      const other = () => (otherWrites(2, ` ${count}`), (lines[2] += ` ${count}`));
      const reload = () => (tab.close(), world.open(), wait(5));
      await pick([type, type, type, other, other, () => tab.refresh(), reload])();
      await wait(pick([0, 1, 20, 200, 700, 5000]));
    }
    world.fault = () => undefined;
    await wait(600_000);
    assert.deepEqual([server.page.text, world.tabs[0].queue.state], [lines.join("\n"), "saved"], `Seed ${seed}`);
  }
});
