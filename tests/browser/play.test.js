// The game itself: starting, flying, drawing, sounding and pads.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PNG } from "pngjs";

import { Tab, allowSoundOnlyAfterAKey, profile, served } from "./harness.js";

/** @param {object} summary */
const isOnMark = ({ prompt }) => prompt !== "Point the nose at the amber mark";

test("the title comes within 15 MB and with no error, and sound waits for a gesture", async (t) => {
  const context = await profile(t);
  await allowSoundOnlyAfterAKey(context);
  await context.addInitScript(() => {
    globalThis.loudest = 0;
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (...when) {
      globalThis.loudest = this.buffer.getChannelData(0).reduce((most, it) => Math.max(most, it), globalThis.loudest);
      start.apply(this, when);
      globalThis.hasLooped ||= this.loop;
    };
  });
  const tab = await Tab.play(context);
  const megabytes = served.reduce((sum, it) => sum + it.bytes, 0) / 1e6;
  t.diagnostic(`${megabytes.toFixed(2)} MB before the title`);
  assert(megabytes <= 15);
  assert.equal((await tab.summary()).screen, "title");
  assert.equal(await tab.page.evaluate(() => globalThis.loudest), 0);

  await tab.press("x");
  await tab.until(() => served.some((it) => it.path.endsWith("music/title.webm")));
  await tab.until(() => served.some((it) => it.path.endsWith("audio/sonar.ogg")));
  await tab.page.waitForFunction(() => globalThis.loudest > 0.05 && globalThis.hasLooped);
  const { data } = PNG.sync.read(await tab.page.screenshot());
  assert(new Set(new Uint32Array(data.buffer, data.byteOffset, data.length / 4)).size > 5000, "it is drawn");

  // With no Quit, the last two rows are the Aquarium and the replays.
  await tab.press("ArrowUp ArrowUp Enter");
  assert.equal((await tab.summary()).view, "ocean");
  assert.deepEqual([tab.errors, (await tab.summary()).notices], [[], []]);
});

test("keys fly first-splash to the splash", async (t) => {
  const tab = await Tab.play(await profile(t));
  await tab.press("Enter");
  await tab.until((it) => it.view === "space");
  await tab.press("e e");
  await tab.until(isOnMark);
  await tab.hold("w", (it) => it.prompt?.startsWith("On course"));
  const summary = await tab.until((it) => it.view === "ocean" && it.ship.y < 0);
  assert.deepEqual([summary.goal, summary.retries, tab.errors], ["Destroy the harvester", 0, []]);
});

test("a pad starts a mission and burns, and unplugging it pauses", async (t) => {
  const context = await profile(t);
  await context.addInitScript(() => {
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false, touched: false, value: 0 }));
    const pad = { id: "Pad", index: 0, connected: true, mapping: "standard", axes: [0, 0, 0, 0], buttons, timestamp: 0 };
    globalThis.pads = [pad];
    navigator.getGamepads = () => globalThis.pads;
  });
  const tab = await Tab.play(context);
  const [SOUTH, RIGHT_TRIGGER] = [0, 7];
  const push = (button, value) => tab.page.evaluate(
    ([button, value]) => Object.assign(globalThis.pads[0].buttons[button], { pressed: value > 0, value }),
    [button, value],
  );
  await push(SOUTH, 1);
  await tab.until((it) => it.screen === "playing");
  await push(SOUTH, 0);
  await push(RIGHT_TRIGGER, 1);
  await tab.until((it) => it.fuel_burned > 0);
  await tab.page.evaluate(() => (globalThis.pads = [null]));
  await tab.until((it) => it.screen === "paused");
});

test("a second player joins on the same keyboard, and swims apart from the first", async (t) => {
  const tab = await Tab.play(await profile(t), "?play=first-splash&checkpoint=1");
  await tab.until((it) => it.ship.y < -50);
  await tab.press("Escape ArrowDown ArrowDown ArrowDown ArrowDown ArrowDown ArrowDown Enter ArrowUp ArrowUp Enter");
  await tab.until((it) => it.screen === "playing" && it.ships.length === 2);
  await tab.page.keyboard.down("a");
  await tab.hold("ArrowRight", ({ ships: [first, second] }) => first.vx < -200 && second.vx > 200);
  assert.deepEqual(tab.errors, []);
});
