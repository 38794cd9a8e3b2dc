// The game in a frame on another site's page, as portals show it.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Tab, profile, standInProfile } from "./harness.js";
import { plainHost, portal, sniffingHost } from "./hosts.js";

/** Milliseconds in which a scroll that has begun would show. */
const SCROLL_WAIT = 1000;

/** @param {Tab} tab */
const hostState = ({ page }) => page.evaluate(() => ({ focus: document.activeElement.localName, scroll: scrollY }));

/**
 * Brings the frame into view as a player's scrolling would, which leaves the focus alone.
 * @param {Tab} tab
 */
const scrollToGame = ({ page }) => page.$eval("iframe", (frame) => frame.scrollIntoView());

test("it starts and plays on a portal like itch.io", async (t) => {
  const tab = await Tab.visit(await profile(t), await portal(t, await sniffingHost(t)));
  await scrollToGame(tab);
  await tab.shown();
  assert.equal((await tab.summary()).screen, "title");
  await tab.frame.click("canvas", { position: { x: 470, y: 10 } });
  await tab.press("Enter");
  await tab.until((it) => it.screen === "playing" && it.tick > 10);
  assert.deepEqual(tab.errors, []);
});

test("in a frame it is a guest", async (t) => {
  const context = await profile(t);
  const tab = await Tab.visit(context, await portal(t, `${(await plainHost(t)).address}?play=first-splash`));
  const { page, frame } = tab;
  // The browser would not run a game that is out of view, and would not scroll to one that is wholly in view.
  await page.$eval("iframe", (it) => scrollTo(0, it.offsetTop - 200));
  const before = await hostState(tab);
  await tab.shown();

  await t.test("it leaves the host its keyboard and its place, and says how to play", async () => {
    assert.deepEqual(await hostState(tab), before);
    await page.keyboard.type("hi");
    assert.equal(await page.inputValue("#comment"), "hi");
    assert(await frame.getByText("Click the game").isVisible());
  });

  await t.test("it has the keyboard once the host focuses the frame", async () => {
    await scrollToGame(tab);
    await page.$eval("iframe", (it) => it.contentWindow.focus());
    await tab.settle();
    await tab.press("Escape");
    assert.equal((await tab.summary()).screen, "paused");
    assert(await frame.getByText("Click the game").isHidden());
  });

  await t.test("it says why it may not fill the screen", async () => {
    await tab.press("ArrowDown ArrowDown ArrowDown ArrowDown Enter ArrowDown ArrowRight");
    await tab.settle();
    assert.match((await tab.summary()).notices.join(), /This site does not allow fullscreen/);
  });
});

test("a failure in a frame leaves the host its keyboard and its place", async (t) => {
  const context = await profile(t);
  await context.route("**/program.bin", (route) => route.fulfill({ status: 404 }));
  const tab = await Tab.visit(context, await portal(t, (await plainHost(t)).address));
  assert.match(await tab.failure(), /could not be downloaded/);
  await tab.page.waitForTimeout(SCROLL_WAIT);
  assert.deepEqual(await hostState(tab), { focus: "input", scroll: 0 });
});

test("the wheel over the game does not scroll the host, even where CSS cannot stop it", async (t) => {
  const tab = await Tab.visit(await standInProfile(t), await portal(t, (await plainHost(t)).address));
  await scrollToGame(tab);
  await tab.shown();
  // Safari ignores this property where there is nothing to scroll.
  await tab.frame.addStyleTag({ content: "html, body { overscroll-behavior: auto !important }" });
  await tab.frame.click("canvas");
  const before = await hostState(tab);
  await tab.page.mouse.wheel(0, 100);
  await tab.page.waitForTimeout(SCROLL_WAIT);
  assert.deepEqual(await hostState(tab), before);
});

test("a sandbox is named as the cause, with an address that works outside it", async (t) => {
  const context = await standInProfile(t);
  const tab = await Tab.visit(context, await portal(t, (await plainHost(t)).address, 'sandbox="allow-scripts"'));
  await tab.frame.waitForSelector("#bar", { state: "hidden" });
  assert.match(await tab.frame.textContent("#words"), /in a sandbox.*a tab of its own/);
  const [address] = (await tab.frame.textContent("#detail")).split("\n");
  await (await Tab.visit(context, address)).shown();
});

test("a sandbox with no scripts does not pretend to download", async (t) => {
  const { frame } = await Tab.visit(await profile(t), await portal(t, (await plainHost(t)).address, "sandbox"));
  const words = await frame.innerText("#cover");
  assert.match(words, /needs JavaScript.*a tab of its own/);
  assert.doesNotMatch(words, /Downloading/);
});
