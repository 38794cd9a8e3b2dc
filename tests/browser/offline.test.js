// Installing the page, playing with no network, and updates.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { Tab, profile } from "./harness.js";
import { changingHost } from "./hosts.js";

/**
 * @param {import("playwright-core").BrowserContext} context
 * @param {string} address
 */
async function play(context, address) {
  const tab = await Tab.visit(context, address);
  await tab.shown();
  return tab;
}

/** @param {Tab} tab */
const buildOf = (tab) => tab.page.$eval("link[rel=icon]", (it) => it.getAttribute("href").split("-")[0]);
/** @param {Tab} tab */
const keptBuilds = async (tab) => (await tab.page.evaluate(() => caches.keys())).map((it) => it.match(/(\w+)-\d+$/)[1]);

test("after one visit it can be installed, and plays with its sound when the server has stopped", async (t) => {
  const [host, context] = [await changingHost(t), await profile(t, { serviceWorkers: "allow" })];
  const first = await play(context, host.address);
  await first.page.evaluate(() => navigator.serviceWorker.ready);
  const browser = await context.newCDPSession(first.page);
  const { installabilityErrors } = await browser.send("Page.getInstallabilityErrors");
  // A test's profile counts as a private one.
  assert.deepEqual(installabilityErrors.filter((it) => it.errorId !== "in-incognito"), []);
  const picture = await first.page.getAttribute("meta[property='og:image']", "content");
  assert((await fetch(new URL(picture, host.address))).ok);
  await first.page.close();

  await context.addInitScript(() => {
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (...when) {
      // Only the music loops.
      globalThis.hasLooped ||= this.loop;
      start.apply(this, when);
    };
  });
  host.stop();
  await assert.rejects(fetch(host.address));
  const tab = await play(context, `${host.address}?play=first-splash&checkpoint=1`);
  await tab.press("d");
  await tab.page.waitForFunction(() => globalThis.hasLooped);
  const summary = await tab.until((it) => it.ship.y < -50);
  assert.deepEqual([summary.notices, tab.errors], [[], []]);
});

test("an update leaves a page that is open its own build, and is the one that is kept afterward", async (t) => {
  const [host, context] = [await changingHost(t), await profile(t, { serviceWorkers: "allow" })];
  const first = await play(context, host.address);
  await first.page.evaluate(() => navigator.serviceWorker.ready);
  await first.page.close();
  const playing = await play(context, `${host.address}?play=first-splash`);
  await playing.page.evaluate(() => (globalThis.isSamePage = true));

  host.update();
  await playing.page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    while (!registration.waiting) {
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
  });
  const isSoundThere = () => fetch(document.querySelector("link[rel=icon]").href.replace("icon.svg", "audio/sonar.ogg")).then((it) => it.ok);
  assert(await playing.page.evaluate(isSoundThere), "the host has dropped the old build, and the page has not");
  assert.deepEqual([await playing.page.evaluate(() => globalThis.isSamePage), await buildOf(playing)], [true, "game"]);
  await playing.page.close();

  host.stop();
  // The newer worker takes over a moment after the last page has gone.
  await sleep(2000);
  const next = await play(context, host.address);
  assert.deepEqual([await buildOf(next), await keptBuilds(next), next.errors], ["newer", ["newer"], []]);
});
