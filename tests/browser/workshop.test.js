// Making a mission in the browser, and sharing it as a link.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { Tab, desktop, profile } from "./harness.js";

/** The places below are pixels of a page of this size. */
const viewport = { width: 1280, height: 720 };
const PLACES = {
  carveTool: [37, 134],
  spotTool: [37, 414],
  water: [660, 340],
  underFloor: [660, 470],
  besideStart: [488, 274],
  addGoal: [1130, 99],
  share: [1167, 22],
  copyLink: [1130, 128],
};

/**
 * Presses at the first of `places`, and lets go at the last.
 * @param {Tab} tab
 * @param {(keyof PLACES)[]} places
 */
async function drag(tab, ...places) {
  for (const [index, place] of places.entries()) {
    const [x, y] = PLACES[place];
    await tab.page.mouse.move(x, y);
    await tab.settle();
    if (index === 0) {
      await tab.page.mouse.down();
      await tab.settle();
    }
  }
  await tab.page.mouse.up();
  await tab.settle();
}

/** @param {import("playwright-core").BrowserContext} context */
async function openEmptySea(context) {
  const tab = await Tab.play(context, "?edit");
  await tab.press("Enter");
  await tab.until((it) => it.screen === "workshop");
  return tab;
}

test("a mission is made with the pointer, and its link plays in a fresh profile", async (t) => {
  const author = await openEmptySea(await profile(t, { viewport, permissions: ["clipboard-read", "clipboard-write"] }));
  await drag(author, "carveTool");
  await drag(author, "water", "underFloor");
  for (const place of /** @type {const} */ (["spotTool", "besideStart", "addGoal", "share", "copyLink"])) {
    await drag(author, place);
  }
  const link = await author.page.evaluate(() => navigator.clipboard.readText());
  assert.match(link, /^http:.*#mission=[\w-]+$/);
  assert.deepEqual(author.errors, []);
  await author.page.close();

  const friend = await Tab.visit(await profile(t), link);
  await friend.shown();
  await friend.press("Enter");
  assert.equal((await friend.until((it) => it.view)).goal, "Reach the spot");
  assert.equal((await friend.hold("d", (it) => it.outcome)).outcome, "won");
  assert.equal(await friend.stored("missions/Untitled.ron"), null);
  assert.deepEqual(friend.errors, []);
  assert.equal(JSON.parse(desktop("simulate", link, "--seconds", "1")).screen, "menu");
});

test("an edit is in storage within five seconds, and Ctrl+Z reaches the workshop", async (t) => {
  const tab = await openEmptySea(await profile(t, { viewport }));
  await drag(tab, "spotTool");
  await drag(tab, "water");
  await sleep(5000);
  assert.match(await tab.stored("missions/Untitled.ron"), /spots/);

  await tab.press("Control+z Control+s");
  assert.doesNotMatch(await tab.stored("missions/Untitled.ron"), /spots/);
});

test("a link that was cut off says so, and offers the game", async (t) => {
  const tab = await Tab.open(await profile(t), "#mission=eNpdkMFqwzAQ");
  assert.match(await tab.failure(), /mission in this link/);
  assert.match(await tab.page.textContent("#detail"), /cut off/);
});
