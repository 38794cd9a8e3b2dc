// Serves the built site from a sub-path on the loopback address, and plays it in Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";

import { chromium } from "playwright-core";
import { PNG } from "pngjs";

const { TIDEWELL_SITE, TIDEWELL, CHROMIUM } = process.env;
assert(TIDEWELL_SITE && TIDEWELL && CHROMIUM, "run these through scripts/test-web");

const SUB_PATH = "/games/tidewell/";
/** What every host knows. The rest, the program included, goes as plain bytes. */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml" };
/** Milliseconds. It is drawn in software, perhaps on a busy machine. */
const PATIENCE = 240_000;

/** @type {{ path: string, bytes: number }[]} */
export const served = [];
const server = createServer(async (request, response) => {
  const { pathname } = new URL(request.url, "http://localhost");
  const path = pathname.slice(SUB_PATH.length) || "index.html";
  try {
    assert(pathname.startsWith(SUB_PATH));
    const body = await readFile(join(TIDEWELL_SITE, path));
    // Most hosts pack text on the way.
    served.push({ path, bytes: (TYPES[extname(path)] ? gzipSync(body) : body).length });
    response.writeHead(200, { "Content-Type": TYPES[extname(path)] ?? "application/octet-stream" }).end(body);
  } catch {
    response.writeHead(404).end();
  }
}).listen(0, "127.0.0.1");
await once(server, "listening");

/** @param {string[]} flags */
const launch = (...flags) => chromium.launch({
  executablePath: CHROMIUM,
  args: ["--enable-unsafe-swiftshader", "--autoplay-policy=document-user-activation-required", ...flags],
});
const browser = await launch();
after(async () => {
  await browser.close();
  server.close();
});

/**
 * A browser profile of its own, for as long as a test lasts.
 * @param {import("node:test").TestContext} test
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
export async function profile(test, options = {}) {
  const context = await browser.newContext({ viewport: { width: 480, height: 270 }, ...options });
  context.setDefaultTimeout(PATIENCE);
  test.after(() => context.close());
  return context;
}

/**
 * A profile on a screen with more pixels than the page has. An emulated one would not give them to a canvas.
 * @param {import("node:test").TestContext} test
 * @param {number} scale
 */
export async function zoomedProfile(test, scale) {
  const zoomed = await launch(`--force-device-scale-factor=${scale}`, "--window-size=500,400");
  test.after(() => zoomed.close());
  const context = await zoomed.newContext({ viewport: null });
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
  static async open(context, query = "") {
    const tab = new Tab(await context.newPage());
    await tab.page.goto(`http://127.0.0.1:${server.address().port}${SUB_PATH}${query}`);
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
    await this.page.waitForSelector("#cover.lifted, #again:not([hidden])", { state: "attached" });
    assert(await this.page.isHidden("#again"), await this.page.textContent("#cover"));
  }

  /** @returns {Promise<string>} why the page cannot go on */
  async failure() {
    await this.page.waitForSelector("#again");
    return this.page.textContent("#words");
  }

  /** It is answered by the game's next frame. */
  summary() {
    return this.page.evaluate(() => globalThis.tidewell.summary());
  }

  /** @param {(summary: object) => unknown} isSo */
  async until(isSo) {
    for (const end = Date.now() + PATIENCE; ; await sleep(20)) {
      const summary = await this.summary();
      if (isSo(summary)) {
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

  /** @param {string} file */
  stored(file) {
    return this.page.evaluate((key) => localStorage.getItem(key), `tidewell/${file}`);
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
