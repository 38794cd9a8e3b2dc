// Plays the built site in Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { chromium } from "playwright-core";
import { PNG } from "pngjs";

import { plainHost } from "./hosts.js";

const { TIDEWELL_SITE, TIDEWELL, CHROMIUM } = process.env;
assert(TIDEWELL_SITE && TIDEWELL && CHROMIUM, "run these through scripts/test-web");

/** Milliseconds. It is drawn in software, perhaps on a busy machine. */
const PATIENCE = 240_000;

const host = await plainHost({ after });
/** Each file that the usual host has sent. */
export const { served } = host;

/** @param {string[]} flags */
const launch = (...flags) => chromium.launch({
  executablePath: CHROMIUM,
  args: ["--enable-unsafe-swiftshader", "--autoplay-policy=document-user-activation-required", ...flags],
});
const browser = await launch();
after(() => browser.close());

/**
 * A browser profile of its own, for as long as a test lasts.
 * @param {import("node:test").TestContext} test
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
export async function profile(test, options = {}) {
  const context = await browser.newContext({ viewport: { width: 480, height: 270 }, serviceWorkers: "block", ...options });
  context.setDefaultTimeout(PATIENCE);
  test.after(() => context.close());
  return context;
}

/**
 * A profile in which `stand-in.js` takes the program's place, for what is the page's work alone.
 * @param {import("node:test").TestContext} test
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
export async function standInProfile(test, options) {
  const context = await profile(test, options);
  const body = await readFile(new URL("stand-in.js", import.meta.url));
  await context.route("**/tidewell.js", (route) => route.fulfill({ body, contentType: "text/javascript" }));
  return context;
}

/**
 * Keeps sound from starting until a key is pressed. Playwright's own calls would count as gestures.
 * @param {import("playwright-core").BrowserContext} context
 */
export function allowSoundOnlyAfterAKey(context) {
  return context.addInitScript(() => {
    const gesture = { hasBeenActive: false, isActive: false };
    Object.defineProperty(navigator, "userActivation", { value: gesture });
    const resume = AudioContext.prototype.resume;
    AudioContext.prototype.resume = function () {
      return gesture.hasBeenActive ? resume.call(this) : this.suspend();
    };
    addEventListener("keydown", () => Object.assign(gesture, { hasBeenActive: true }), true);
  });
}

/**
 * A profile on a screen with more pixels than the page has. An emulated one would not give them to a canvas.
 * @param {import("node:test").TestContext} test
 * @param {number} scale
 */
export async function zoomedProfile(test, scale) {
  const zoomed = await launch(`--force-device-scale-factor=${scale}`, "--window-size=500,400");
  test.after(() => zoomed.close());
  const context = await zoomed.newContext({ viewport: null, serviceWorkers: "block" });
  context.setDefaultTimeout(PATIENCE);
  return context;
}

/**
 * Runs the desktop game, and gives what it prints.
 * @param {string[]} words
 */
export function desktop(...words) {
  return execFileSync(TIDEWELL, words, { encoding: "utf8" });
}

export class Tab {
  /** @type {string[]} */
  errors = [];

  /** @param {import("playwright-core").Page} page */
  constructor(page) {
    this.page = page;
    /** Where the game is, which on a portal is not the whole page. */
    this.frame = page.mainFrame();
    page.on("console", (message) => {
      // Bevy logs its errors as plain messages.
      if (message.type() === "error" || message.text().includes("%cERROR")) {
        this.errors.push(message.text());
      }
    });
    page.on("pageerror", (error) => this.errors.push(String(error)));
    // Choosers are caught only while something listens, and a key can overtake a new listener.
    page.on("filechooser", () => {});
  }

  /**
   * @param {import("playwright-core").BrowserContext} context
   * @param {string} [query]
   */
  static open(context, query = "") {
    return Tab.visit(context, host.address + query);
  }

  /**
   * @param {import("playwright-core").BrowserContext} context
   * @param {string} address of the game, or of a portal that has it in a frame
   */
  static async visit(context, address) {
    const tab = new Tab(await context.newPage());
    await tab.page.goto(address);
    tab.frame = tab.page.frame("game") ?? tab.frame;
    return tab;
  }

  /**
   * @param {import("playwright-core").BrowserContext} context
   * @param {string} [query]
   */
  static async play(context, query) {
    const tab = await Tab.open(context, query);
    await tab.shown();
    return tab;
  }

  async shown() {
    await this.frame.waitForSelector("#cover.lifted, #again:not([hidden])", { state: "attached" });
    assert(await this.frame.isHidden("#again"), await this.frame.textContent("#cover"));
  }

  /** @returns {Promise<string>} why the page cannot go on */
  async failure() {
    await this.frame.waitForSelector("#again");
    return this.frame.textContent("#words");
  }

  /** It is answered by the game's next frame. */
  summary() {
    return this.frame.evaluate(() => globalThis.tidewell.summary());
  }

  /** @param {(summary: object) => unknown} isSo */
  async until(isSo) {
    for (const end = Date.now() + PATIENCE; ; await sleep(20)) {
      const summary = await this.summary();
      if (await isSo(summary)) {
        return summary;
      }
      assert(Date.now() < end, `never ${isSo}: ${JSON.stringify(summary)} ${this.errors}`);
    }
  }

  /** @param {string} words */
  notice(words) {
    return this.until((it) => it.notices.some((notice) => notice.includes(words)));
  }

  /** @param {string} keys with spaces between, each of which gets frames of its own */
  async press(keys) {
    for (const key of keys.split(" ")) {
      await this.page.keyboard.press(key);
      await this.settle();
    }
  }

  /** Lets the game act on what it has been told. */
  async settle() {
    await this.summary();
    await this.summary();
  }

  /**
   * @param {string} key
   * @param {(summary: object) => unknown} isEnough
   */
  async hold(key, isEnough) {
    await this.page.keyboard.down(key);
    const summary = await this.until(isEnough);
    await this.page.keyboard.up(key);
    return summary;
  }

  /** Leaves no room in the browser's storage. */
  fillStorage() {
    return this.frame.evaluate(() => {
      for (let size = 1 << 22; size >= 1; size >>= 1) {
        try {
          localStorage.setItem(`${size}`, "x".repeat(size));
        } catch {
          // The next is half the size.
        }
      }
    });
  }

  /** @param {string} file */
  stored(file) {
    return this.frame.evaluate((key) => localStorage.getItem(key), `tidewell/${file}`);
  }

  /**
   * Answers the file chooser that `keys` bring up.
   * @param {string} keys
   * @param {string} name
   * @param {string} text
   */
  async choose(keys, name, text) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.press(keys)]);
    await chooser.setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  }

  /** @param {string} keys that start a download */
  async download(keys) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(keys)]);
    const path = await download.path();
    return { name: download.suggestedFilename(), path, bytes: await readFile(path) };
  }

  /** The Aquarium's photo, which has no HUD. */
  async photo() {
    return PNG.sync.read((await this.download("f")).bytes);
  }
}
