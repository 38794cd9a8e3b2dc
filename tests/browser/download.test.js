// Getting to the title: from any host, over a connection that stalls, and from a link that is wrong.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Tab, profile, standInProfile } from "./harness.js";
import { packingHost, plainHost, sniffingHost, stallingHost } from "./hosts.js";

/** Milliseconds, a little more than the page waits before it calls a download stalled. */
const LONG_WAIT = 16_000;

/**
 * Puts the page's clock forward until it speaks of a stall. Bytes that are still on their way start its wait again.
 * @param {Tab} tab
 */
async function waitOutStall({ page }) {
  for (let waits = 0; !(await page.isVisible("#again")); waits++) {
    assert(waits < 60, "the page never noticed the stall");
    await page.clock.fastForward(LONG_WAIT);
    await page.waitForTimeout(200);
  }
  assert.match(await page.textContent("#words"), /stalled/);
}

const HOSTS = {
  "sends files as they are": async (t) => (await plainHost(t)).address,
  "has gzip unpacked on the way": sniffingHost,
  "packs everything on the way": packingHost,
};
for (const [habit, host] of Object.entries(HOSTS)) {
  test(`it downloads from a host that ${habit}, and the bar ends just full`, async (t) => {
    const context = await standInProfile(t);
    await context.addInitScript(() => {
      globalThis.shares = [];
      new MutationObserver((changes) => globalThis.shares.push(...changes.map((it) => Number(it.oldValue))))
        .observe(document, { subtree: true, attributeFilter: ["value"], attributeOldValue: true });
    });
    const tab = await Tab.visit(context, await host(t));
    await tab.shown();
    const shares = await tab.page.evaluate(() => globalThis.shares);
    assert.deepEqual(shares, shares.toSorted((a, b) => a - b), "it only grows");
    assert.equal(shares.at(-1), 1);
    assert(shares.some((share) => share > 0 && share < 1));
  });
}

for (const file of ["main.js", "program.bin", "assets.bin"]) {
  test(`a stall in ${file} is told, and its button gets the game`, async (t) => {
    const context = await standInProfile(t);
    await context.clock.install();
    const host = await stallingHost(t, file);
    const tab = await Tab.visit(context, host.address);
    await host.stalled;
    await waitOutStall(tab);
    await Promise.all([tab.page.waitForEvent("load"), tab.page.getByRole("button", { name: "Reload" }).click()]);
    await tab.shown();
  });
}

test("a stall that ends by itself costs nothing, and is not spoken of again", async (t) => {
  const context = await standInProfile(t);
  await context.clock.install();
  const host = await stallingHost(t, "program.bin");
  const tab = await Tab.visit(context, host.address);
  const sendTheRest = await host.stalled;
  await waitOutStall(tab);
  sendTheRest();
  await tab.page.waitForSelector("#cover.lifted", { state: "attached" });
  await context.clock.fastForward(LONG_WAIT);
  assert.doesNotMatch(await tab.page.textContent("#words"), /stalled/);
  assert(await tab.page.$eval("#again", (button) => button.hidden));
});

test("a wrong link offers the title, and keeps the host's own keys", async (t) => {
  const tab = await Tab.open(await profile(t), "?play=salt&seed=many&pilot&v=7");
  assert.match(await tab.failure(), /This link asks/);
  assert.equal(await tab.page.textContent("#again"), "Start the game");
  await Promise.all([tab.page.waitForEvent("load"), tab.page.keyboard.press("Enter")]);
  await tab.shown();
  assert.deepEqual([(await tab.summary()).screen, new URL(tab.page.url()).search], ["title", "?v=7"]);
});
