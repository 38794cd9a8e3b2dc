// How it behaves as a page, and what it says when it cannot go on.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Tab, profile, standInProfile, zoomedProfile } from "./harness.js";

test("it fills the window, shares the keys, and pauses when it is left", async (t) => {
  const context = await profile(t);
  const tab = await Tab.play(context, "?play=first-splash&utm_source=chat");
  const { page } = tab;
  const fills = (width, height) => page.waitForFunction(([width, height]) => {
    const { width: across, height: down } = document.querySelector("canvas");
    return across === width && down === height;
  }, [width, height]);
  await fills(480, 270);
  await page.setViewportSize({ width: 400, height: 300 });
  await fills(400, 300);

  await page.evaluate(() => {
    globalThis.events = [];
    ["keydown", "contextmenu"].forEach((kind) => addEventListener(kind, (it) => globalThis.events.push(it), true));
  });
  await tab.press("Space ArrowLeft Tab Control+w F12");
  await page.mouse.click(200, 150, { button: "right" });
  const taken = await page.evaluate(() => globalThis.events.map((it) => [it.code ?? it.type, it.defaultPrevented]));
  assert.deepEqual(Object.fromEntries(taken), {
    Space: true, ArrowLeft: true, Tab: true, ControlLeft: true, KeyW: false, F12: false, contextmenu: true,
  });
  assert.equal((await tab.summary()).fuel_burned, 0, "the game does not hear a shortcut");

  await page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
    delete document.hidden;
  });
  await tab.until((it) => it.screen === "paused");

  await tab.press("ArrowDown ArrowDown ArrowDown ArrowDown Enter ArrowDown ArrowRight");
  await page.waitForFunction(() => document.fullscreenElement);
  await tab.press("Escape Escape");
  await tab.until((it) => it.screen === "playing");
  await page.evaluate(() => document.exitFullscreen());
  await tab.until((it) => it.screen === "paused");
  assert.match(await tab.stored("settings.toml"), /window = "windowed"/);
  assert.deepEqual(tab.errors, []);
});

test("lost graphics come back by themselves at the checkpoint, but not twice in a row", async (t) => {
  const tab = await Tab.play(await profile(t), "?play=first-splash&checkpoint=1");
  const before = await tab.until((it) => it.ship.y < -50);
  const loseGraphics = () => tab.page.evaluate(() => {
    document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext();
  });
  await Promise.all([tab.page.waitForEvent("load"), loseGraphics()]);
  await tab.shown();
  const after = await tab.summary();
  assert.deepEqual([after.screen, after.view, after.goal], ["paused", "ocean", before.goal]);

  // Loading in software may take longer than the page counts as too soon.
  await tab.page.evaluate(() => (Date.now = () => performance.timeOrigin));
  await loseGraphics();
  assert.match(await tab.failure(), /took the graphics away/);
  assert.match(await tab.stored("progress.toml"), /mission = "first-splash"/);
});

test("a page that is zoomed in is drawn with all the screen's pixels, and a panic is told", async (t) => {
  const tab = await Tab.play(await zoomedProfile(t, 1.5), "?play=first-splash");
  assert.deepEqual(await tab.page.$eval("canvas", (it) => [it.width / it.clientWidth, it.clientWidth / innerWidth]), [1.5, 1]);

  // The graphics library panics when it is refused a buffer.
  await tab.page.evaluate(() => (WebGL2RenderingContext.prototype.createBuffer = () => null));
  assert.match(await tab.failure(), /a fault of its own/);
  assert.match(await tab.page.textContent("#detail"), /panicked at/);
  assert.match(await tab.stored("progress.toml"), /mission = "first-splash"/);
});

test("it says when there is no WebGL2", async (t) => {
  const context = await profile(t);
  await context.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  assert.match(await (await Tab.open(context)).failure(), /needs WebGL2/);
});

test("it says when a download fails or is cut off", async (t) => {
  const faults = {
    "**/main.js": (route) => route.abort(),
    "**/program.bin": (route) => route.fulfill({ status: 404 }),
    "**/assets.bin": async (route) => route.fulfill({ body: (await (await route.fetch()).body()).subarray(0, 9000) }),
  };
  for (const [file, fault] of Object.entries(faults)) {
    const context = await profile(t);
    await context.route(file, fault);
    assert.match(await (await Tab.open(context)).failure(), /could not be downloaded/, file);
  }
});

test("it says when a link is wrong, and shows the link's text as text", async (t) => {
  const tab = await Tab.open(await profile(t), "?play=<b>moonfal");
  assert.match(await tab.failure(), /This link asks/);
  assert.match(await tab.page.textContent("#detail"), /^<b>moonfal: no such mission/);
});

test("a click while the cover fades leaves the game its keyboard", async (t) => {
  const tab = await Tab.open(await profile(t), "?play=first-splash");
  // Half a second could pass within one frame that is drawn in software.
  await tab.page.addStyleTag({ content: "#cover { transition-duration: 1000s !important }" });
  await tab.shown();
  await tab.page.mouse.click(470, 10);
  await tab.settle();
  // Losing the focus would pause it too.
  const afterClick = (await tab.summary()).screen;
  await tab.press("Escape");
  assert.deepEqual([afterClick, (await tab.summary()).screen], ["playing", "paused"]);
});

test("fullscreen that is refused is explained, and the game is told that it is in a window", async (t) => {
  const refusals = {
    // A pad's button may not count as a gesture.
    "Ask for it with a key or a click": () => {
      Element.prototype.requestFullscreen = async function () {
        this.dispatchEvent(new Event("fullscreenerror", { bubbles: true }));
      };
    },
    // An iPhone has no fullscreen for a canvas.
    "This browser does not allow": () => {
      delete Element.prototype.requestFullscreen;
      delete Document.prototype.fullscreenEnabled;
    },
  };
  for (const [words, refuse] of Object.entries(refusals)) {
    const context = await standInProfile(t);
    await context.addInitScript(refuse);
    const tab = await Tab.play(context);
    await tab.page.$eval("canvas", (canvas) => canvas.requestFullscreen());
    const { notices, heard } = await tab.summary();
    assert.match(notices.join(), new RegExp(words));
    assert.deepEqual(heard, ["windowed"]);
  }
});
