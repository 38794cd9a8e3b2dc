// The core of the tests, in Firefox and in WebKitGTK. `scripts/test-browsers` runs it under a virtual display.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { test } from "node:test";

import { PNG } from "pngjs";
import { Builder, Key } from "selenium-webdriver";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";

import { plainHost } from "./hosts.js";

/** Milliseconds. It is drawn in software, perhaps on a busy machine. */
const PATIENCE = 240_000;

const ENGINES = {
  Firefox: {
    driver: process.env.GECKODRIVER,
    capabilities: { browserName: "firefox", "moz:firefoxOptions": { binary: process.env.FIREFOX } },
  },
  WebKitGTK: { driver: "WebKitWebDriver", capabilities: { browserName: "MiniBrowser" } },
};

/**
 * @param {import("node:test").TestContext} t
 * @param {{ driver: string, capabilities: object }} engine
 */
async function openBrowser(t, { driver, capabilities }) {
  const port = await findFreePort("127.0.0.1");
  const [server, address] = [spawn(driver, [`--port=${port}`], { stdio: "ignore" }), `http://127.0.0.1:${port}`];
  let browser;
  t.after(async () => {
    await browser?.quit();
    server.kill();
  });
  await waitForServer(address, PATIENCE);
  browser = await new Builder().usingServer(address).withCapabilities(capabilities).build();
  await browser.manage().setTimeouts({ script: PATIENCE });
  await browser.manage().window().setRect({ width: 560, height: 420 });
  return browser;
}

for (const [name, engine] of Object.entries(ENGINES)) {
  test(`${name} shows the title, draws a dive, and keeps a save through a reload`, async (t) => {
    const [{ address }, browser] = [await plainHost(t), await openBrowser(t, engine)];
    t.diagnostic(`version ${(await browser.getCapabilities()).getBrowserVersion()}`);
    const summary = () => browser.executeAsyncScript("tidewell.summary().then(arguments[0])");
    const until = (isSo) => browser.wait(async () => isSo(await summary()), PATIENCE, `never ${isSo}`);
    const open = async (query) => {
      await browser.get(address + query);
      await browser.wait(() => browser.executeScript("return !!document.querySelector('#cover.lifted, #again:not([hidden])')"), PATIENCE);
      const [isLifted, words] = await browser.executeScript("return [cover.classList.contains('lifted'), cover.innerText]");
      assert(isLifted, words);
    };

    await open("");
    assert.equal((await summary()).screen, "title");

    await open("?play=first-splash&checkpoint=1");
    await until((it) => it.ship.y < -150);
    await browser.actions().keyDown("a").perform();
    await until((it) => it.ship.vx < -200);
    await browser.actions().keyUp("a").perform();
    const { data } = PNG.sync.read(Buffer.from(await browser.takeScreenshot(), "base64"));
    const colours = new Uint32Array(data.buffer, data.byteOffset, data.length / 4);
    const isWater = (colour) => ((colour >> 16) & 255) > (colour & 255) + 30;
    assert(new Set(colours).size > 5000 && colours.filter(isWater).length > colours.length / 3, "a sea is drawn");
    assert.deepEqual((await summary()).notices.filter((it) => !it.includes("music")), []);

    await open("");
    await browser.actions().keyDown(Key.RETURN).pause(300).keyUp(Key.RETURN).perform();
    await until((it) => it.screen === "playing");
    assert.equal((await summary()).view, "ocean", "Continue goes on from the plunge");
  });
}
