// The page's side of saving: writes that fail, a page that is left, and a browser that deletes what it kept.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Tab, profile, standInProfile } from "./harness.js";
import { plainHost, portal } from "./hosts.js";

const PROGRESS = "tidewell/progress.toml";
const BEGUN = "version = 2\n\n[end]\n";
const WON = "version = 2\n\n[missions.salt]\nwon = true\n\n[end]\n";
const EXPEDITION = "version = 2\n\n[expedition]\nseed = 7\n\n[end]\n";

const SAFARI = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/17.6 Safari/605.1.15";
const FIREFOX = "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0";

/**
 * Calls the page as the program would.
 * @param {Tab} tab
 * @param {string} name
 * @param {string[]} words
 */
const call = ({ frame }, name, ...words) => frame.evaluate(([name, words]) => globalThis.bindings[name](...words), [name, words]);

/**
 * Has the browser answer a request to persist, and counts the requests in `requests`.
 * @param {import("playwright-core").BrowserContext} context
 * @param {boolean} answer
 */
const answerPersist = (context, answer) => context.addInitScript((answer) => {
  globalThis.requests = 0;
  StorageManager.prototype.persist = async () => {
    globalThis.requests += 1;
    return answer;
  };
}, answer);

test("in full storage the oldest of the latest runs gives way to progress, and never to another run", async (t) => {
  const tab = await Tab.play(await standInProfile(t));
  const RUN = "x".repeat(1000);
  await call(tab, "writeFile", "tidewell/replays/1.replay", RUN);
  await call(tab, "writeFile", "tidewell/replays/2.replay", RUN);
  await tab.fillStorage();
  assert.match(await call(tab, "writeFile", "tidewell/replays/3.replay", RUN), /storage is full/);
  assert.equal(await call(tab, "writeFile", PROGRESS, WON), undefined);
  const stored = ["progress.toml", "replays/1.replay", "replays/2.replay"].map((file) => tab.stored(file));
  assert.deepEqual(await Promise.all(stored), [WON, null, RUN]);
});

test("a write that failed is what the tab reads, until another tab changes the file", async (t) => {
  const context = await standInProfile(t);
  const [tab, other] = [await Tab.play(context), await Tab.play(context)];
  const LONG = "newer, and too long for the room that is left";
  const storedBecomes = (text) => tab.page.waitForFunction(([key, text]) => localStorage.getItem(key) === text, [PROGRESS, text]);
  const failToWrite = async () => {
    await tab.fillStorage();
    assert.match(await call(tab, "writeFile", PROGRESS, LONG), /storage is full/);
    assert.equal(await call(tab, "readFile", PROGRESS), LONG);
  };
  await call(tab, "writeFile", PROGRESS, "older");
  await failToWrite();

  await call(other, "writeFile", PROGRESS, "other");
  await storedBecomes("other");
  assert.equal(await call(tab, "readFile", PROGRESS), "other");

  await failToWrite();
  await call(other, "removeFile", PROGRESS);
  await storedBecomes(null);
  await tab.settle();
  assert.equal(await call(tab, "readFile", PROGRESS), undefined);
  assert(!(await call(tab, "listFiles")).includes(PROGRESS));
});

test("a write that failed outlives the clearing of the site's data", async (t) => {
  const tab = await Tab.play(await standInProfile(t));
  await call(tab, "writeFile", PROGRESS, BEGUN);
  await tab.fillStorage();
  assert.match(await call(tab, "writeFile", PROGRESS, WON), /storage is full/);
  await tab.page.evaluate(() => localStorage.clear());
  assert.deepEqual([await call(tab, "listFiles"), await call(tab, "readFile", PROGRESS)], [[PROGRESS], WON]);
});

test("the game may save as the page is hidden or left, unless it has crashed", async (t) => {
  const tab = await Tab.play(await standInProfile(t));
  const { page } = tab;
  const saveOnLeaving = (text) => page.evaluate(([path, text]) => {
    globalThis.bindings.onLeaving(() => globalThis.bindings.writeFile(path, text));
  }, [PROGRESS, text]);
  const storedOnceHidden = (value) => page.evaluate(([path, value]) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
    return localStorage.getItem(path);
  }, [PROGRESS, value]);
  const storedAfterReload = async () => {
    await page.reload();
    await tab.shown();
    return tab.stored("progress.toml");
  };

  await saveOnLeaving("hidden");
  assert.deepEqual([await storedOnceHidden(false), await storedOnceHidden(true)], [null, "hidden"]);
  assert.deepEqual((await tab.summary()).heard, ["hidden"]);

  // Some browsers close a page without hiding it first.
  await storedOnceHidden(false);
  await saveOnLeaving("left");
  assert.equal(await storedAfterReload(), "left");

  await saveOnLeaving("half a frame");
  await call(tab, "crashed", "a panic");
  assert.equal(await storedAfterReload(), "left");
});

test("Safari's player is warned at the first win, and not before or again", async (t) => {
  const context = await profile(t, { userAgent: SAFARI });
  await answerPersist(context, false);
  const tab = await Tab.play(context, "?play=first-splash&checkpoint=2");
  const warnings = async () => (await tab.summary()).notices.filter((notice) => /after a week.*Export/.test(notice)).length;
  const win = async () => {
    await tab.until((it) => it.prompt === "Dock");
    assert.equal(await warnings(), 0);
    await tab.press("f");
    await tab.until((it) => it.outcome === "won");
    await tab.settle();
  };
  await win();
  assert.equal(await warnings(), 1);

  await tab.page.reload();
  await tab.shown();
  await win();
  assert.equal(await warnings(), 0);
});

const BROWSERS = [
  { name: "Chromium is asked to keep the saves", requests: 1, warning: /^$/ },
  { name: "Firefox is not asked, since it would prompt", userAgent: FIREFOX, requests: 0, warning: /^$/ },
  { name: "Safari that agrees to keep the saves needs no warning", userAgent: SAFARI, agrees: true, requests: 1, warning: /^$/ },
  { name: "Safari is warned of for an Expedition too", userAgent: SAFARI, saved: EXPEDITION, requests: 1, warning: /after a week/ },
  { name: "Safari in a frame is warned of, whatever it agrees to", userAgent: SAFARI, agrees: true, isFramed: true, requests: 1, warning: /when it quits.*Export/ },
];
for (const { name, userAgent, agrees = false, isFramed, saved = WON, requests, warning } of BROWSERS) {
  test(name, async (t) => {
    const context = await standInProfile(t, { userAgent });
    await answerPersist(context, agrees);
    const { address } = await plainHost(t);
    // A test's profile is a private one, where Chromium allows storage only in frames of the same site.
    const framed = async () => (await portal(t, address)).replace("localhost", "127.0.0.1");
    const tab = await Tab.visit(context, isFramed ? await framed() : address);
    await tab.shown();
    for (const text of [BEGUN, saved, saved]) {
      assert.equal(await call(tab, "writeFile", PROGRESS, text), undefined);
    }
    await tab.settle();
    assert.equal(await tab.frame.evaluate(() => globalThis.requests), requests);
    assert.match((await tab.summary()).notices.join(), warning);
  });
}
