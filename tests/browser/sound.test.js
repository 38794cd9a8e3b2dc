// Music, effects after a slow frame, and sound for a player who has only a pad.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";

import { Tab, allowSoundOnlyAfterAKey, profile, standInProfile } from "./harness.js";
import { stallingHost } from "./hosts.js";

const MUSIC = new URL("../../assets/audio/music/", import.meta.url);
/** Milliseconds, a little more than the page waits on a stall, and before it fetches music again. */
const LONG_WAIT = 16_000;

/**
 * Lists in `started` each buffer that the page sets playing.
 * @param {import("playwright-core").BrowserContext} context
 */
const recordStarts = (context) => context.addInitScript(() => {
  globalThis.started = [];
  const start = AudioBufferSourceNode.prototype.start;
  AudioBufferSourceNode.prototype.start = function (when) {
    globalThis.started.push({ source: this, when, now: this.context.currentTime });
    start.call(this, when);
  };
});

/**
 * @param {Tab} tab
 * @param {string[]} layers
 */
const playMusic = ({ page }, ...layers) => page.evaluate((names) => {
  globalThis.music?.stop();
  globalThis.started = [];
  globalThis.music = globalThis.bindings.playMusic(names);
}, layers.map((layer) => `music/${layer}`));

/**
 * Puts the clock forward in long waits, and lets a download that each sets off begin.
 * @param {Tab} tab
 * @param {number} waits
 * @param {() => unknown} [isEnough] which is run in the page
 */
async function passTime({ page }, waits, isEnough = () => false) {
  for (let wait = 0; wait < waits && !(await page.evaluate(isEnough)); wait++) {
    await page.clock.fastForward(LONG_WAIT);
    await page.waitForTimeout(500);
  }
}

test("a browser that cannot read Ogg plays every piece, sample for sample and with its layers in step", async (t) => {
  const context = await standInProfile(t);
  await recordStarts(context);
  await context.addInitScript(() => {
    const decode = BaseAudioContext.prototype.decodeAudioData;
    AudioContext.prototype.decodeAudioData = async function (bytes) {
      if (new TextDecoder().decode(bytes.slice(0, 4)) === "OggS") {
        throw new DOMException("Decoding failed", "EncodingError");
      }
      return decode.call(this, bytes);
    };
  });
  await context.route("**/original/*", (route) => {
    route.fulfill({ body: readFileSync(new URL(route.request().url().split("/").at(-1), MUSIC)) });
  });
  const tab = await Tab.play(context);

  const names = readdirSync(MUSIC).map((file) => file.replace(".ogg", ""));
  const pieces = names.filter((name) => !name.includes("-"));
  assert(pieces.length > 0);
  for (const piece of pieces) {
    const layers = names.filter((name) => name.split("-")[0] === piece);
    await playMusic(tab, ...layers);
    while (!(await tab.page.evaluate(() => globalThis.started.length))) {
      assert.deepEqual((await tab.summary()).notices, []);
    }
    const heard = await tab.page.evaluate((layers) => Promise.all(globalThis.started.map(async ({ source, when }, index) => {
      const { buffer, loop } = source;
      const bytes = await (await fetch(`original/${layers[index]}.ogg`)).arrayBuffer();
      const original = await new OfflineAudioContext(2, 1, buffer.sampleRate).decodeAudioData(bytes);
      const isSame = buffer.length === original.length && [0, 1].every((channel) => {
        const samples = original.getChannelData(channel);
        return buffer.getChannelData(channel).every((sample, at) => sample === samples[at]);
      });
      return { when, length: buffer.length, loop, isSame };
    })), layers);
    assert.deepEqual(heard, layers.map(() => ({ ...heard[0], loop: true, isSame: true })), piece);
  }
});

test("music that cannot be decoded is fetched once, and told of once", async (t) => {
  const context = await standInProfile(t);
  await context.clock.install();
  let fetches = 0;
  await context.route("**/music/title.*", (route) => {
    fetches += 1;
    route.fulfill({ body: "not music" });
  });
  const tab = await Tab.play(context);
  await playMusic(tab, "title");
  await tab.notice("music could not be loaded");
  await passTime(tab, 2);
  await playMusic(tab, "title");
  await passTime(tab, 2);
  assert.deepEqual([fetches, (await tab.summary()).notices.length], [1, 1]);
});

test("music that a host refuses once is fetched again", async (t) => {
  const context = await standInProfile(t);
  await context.clock.install();
  await recordStarts(context);
  await context.route("**/music/title.*", (route) => route.fulfill({ status: 503, body: "Busy" }), { times: 1 });
  const tab = await Tab.play(context);
  await playMusic(tab, "title");
  await tab.notice("music could not be loaded");
  await passTime(tab, 1);
  await tab.page.waitForFunction(() => globalThis.started.length);
});

test("music that stalls is fetched again", async (t) => {
  const context = await standInProfile(t);
  await context.clock.install();
  await recordStarts(context);
  const host = await stallingHost(t, "music/title.");
  const tab = await Tab.visit(context, host.address);
  await tab.shown();
  await playMusic(tab, "title");
  await host.stalled;
  await passTime(tab, 60, () => globalThis.started.length);
  assert.equal(await tab.page.evaluate(() => globalThis.started.length), 1);
});

test("after slow frames the effects never play over each other, and do not lag", async (t) => {
  /** Seconds. Two buffers of 43 ms are queued, and the browser adds its own latency. */
  const MOST_LAG = 0.2;
  const context = await profile(t);
  await recordStarts(context);
  const tab = await Tab.play(context);
  await tab.press("x");
  await tab.page.waitForFunction(() => globalThis.started.length > 10);
  for (let slowFrames = 0; slowFrames < 8; slowFrames++) {
    const count = await tab.page.evaluate(() => {
      for (const end = performance.now() + 300; performance.now() < end; );
      return globalThis.started.length;
    });
    await tab.page.waitForFunction((count) => globalThis.started.length > count + 4, count);
  }

  const buffers = await tab.page.evaluate(() => globalThis.started
    .filter(({ source }) => !source.loop)
    // One that is late begins at once.
    .map(({ source, when, now }) => ({ begins: Math.max(when, now), lasts: source.buffer.duration, lag: when - now })));
  const overlaps = buffers.slice(1).filter(({ begins }, index) => begins < buffers[index].begins + buffers[index].lasts - 1e-6);
  assert.equal(overlaps.length, 0, `${overlaps.length} of ${buffers.length} buffers overlap`);
  const lag = Math.max(...buffers.map((it) => it.lag));
  t.diagnostic(`${buffers.length} buffers, at most ${(lag * 1000).toFixed(0)} ms ahead`);
  assert(lag < MOST_LAG);
});

test("a player with a pad and no sound is told once what starts it, and nobody else is", async (t) => {
  /** Milliseconds, twice what the page waits before the hint. */
  const HINT_WAIT = 4000;
  const context = await standInProfile(t);
  await allowSoundOnlyAfterAKey(context);
  const pressPad = ({ page }) => page.evaluate(() => void (navigator.getGamepads = () => [null, { connected: true }]));
  const noticesInAWhile = async (tab) => {
    await tab.page.waitForTimeout(HINT_WAIT);
    return (await tab.summary()).notices;
  };

  const tab = await Tab.play(context);
  assert.deepEqual(await noticesInAWhile(tab), []);
  await pressPad(tab);
  await tab.notice("For sound, press a key or click");
  assert.equal((await noticesInAWhile(tab)).length, 1);

  await tab.page.reload();
  await tab.shown();
  await tab.press("x");
  await tab.page.waitForFunction(() => globalThis.bindings.canBeHeard());
  await pressPad(tab);
  assert.deepEqual(await noticesInAWhile(tab), []);
});
