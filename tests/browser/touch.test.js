// A phone: real touch events, and no keyboard or mouse.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Tab, profile } from "./harness.js";

const PHONE = { viewport: { width: 667, height: 375 }, hasTouch: true, isMobile: true };
/** Where things are on that screen, in points. */
const AT = {
  play: [520, 30], leftThumb: [150, 250], rightThumb: [500, 200], middle: [330, 190],
  plan: [634, 282], flyIt: [634, 282], suggest: [574, 282], match: [514, 342], grab: [634, 222],
};
/** How far the stick is pushed to swim at full speed, and to boost, in points. */
const [FULL_TILT, RIM] = [40, 70];
const [STICK, OTHER] = [1, 2];

class Thumbs {
  /** @type {Map<number, { x: number, y: number, id: number }>} */
  #down = new Map();

  /**
   * @param {Tab} tab
   * @param {import("playwright-core").CDPSession} browser
   */
  constructor(tab, browser) {
    this.tab = tab;
    this.browser = browser;
  }

  /** @param {Tab} tab */
  static async on(tab) {
    return new Thumbs(tab, await tab.page.context().newCDPSession(tab.page));
  }

  /**
   * Lands a finger, or slides it if it is down.
   * @param {number} id
   * @param {number[]} place
   */
  put(id, [x, y]) {
    const type = this.#down.has(id) ? "touchMove" : "touchStart";
    this.#down.set(id, { x, y, id });
    return this.browser.send("Input.dispatchTouchEvent", { type, touchPoints: [...this.#down.values()] });
  }

  /** @param {number} id */
  async lift(id) {
    const finger = this.#down.get(id);
    if (this.#down.delete(id)) {
      await this.browser.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [finger] });
    }
  }

  /** @param {number[]} place */
  async tap(place) {
    await Promise.all([this.put(OTHER, place), this.lift(OTHER)]);
    await this.tab.settle();
  }

  /**
   * @param {number[]} way with y up
   * @param {number} points
   */
  async push([x, y], points) {
    if (!this.#down.has(STICK)) {
      await this.put(STICK, AT.leftThumb);
    }
    const scale = points / Math.hypot(x, y);
    await this.put(STICK, [AT.leftThumb[0] + x * scale, AT.leftThumb[1] - y * scale]);
  }

  /**
   * @param {number[][]} places in sea units, in turn
   * @param {(summary: object) => unknown} [isEnough]
   */
  async swim(places, isEnough = () => false) {
    for (const [x, y] of places) {
      await this.tab.until(async (it) => {
        const way = [x - it.ship.x, y - it.ship.y];
        const isThere = Math.hypot(...way) < 90 || isEnough(it);
        await (isThere || this.push(way, FULL_TILT));
        return isThere;
      });
    }
    await this.lift(STICK);
  }

  /**
   * Does what the prompts in space ask for.
   * @param {(summary: object) => unknown} isDone
   */
  async followPrompts(isDone) {
    const answers = [
      [/^Dock/, [AT.grab]], [/match speed/, [AT.match]], [/^Drag across|^Tap Plan/, [AT.plan]],
      [/tap Suggest/, [AT.suggest]], [/or fly it/, [AT.flyIt]],
    ];
    await this.tab.until(async (it) => {
      for (const place of (!isDone(it) && answers.find(([words]) => words.test(it.prompt))?.[1]) || []) {
        await this.tap(place);
      }
      return isDone(it);
    });
  }
}

test("a new visitor goes from the link to winning first-splash by touch alone", async (t) => {
  const tab = await Tab.play(await profile(t, PHONE));
  const thumbs = await Thumbs.on(tab);
  await thumbs.tap(AT.middle);
  await tab.settle();
  await thumbs.tap(AT.play);
  await tab.until((it) => it.view === "space");
  await thumbs.followPrompts((it) => it.view === "ocean");
  await tab.until((it) => it.ship.y < -50);

  const isWrecked = (it) => it.goal !== "Destroy the harvester";
  for (const place of [[-1300, -330], [-600, -330], [-100, -560]]) {
    await thumbs.swim([place]);
    await thumbs.tap(AT.rightThumb);
  }
  await thumbs.swim([[450, -850]], isWrecked);
  await thumbs.put(OTHER, AT.rightThumb);
  await thumbs.put(OTHER, [AT.rightThumb[0] + 50, AT.rightThumb[1] + 45]);
  await tab.until((it) => it.prompt === "Let go to surge" || isWrecked(it));
  await thumbs.lift(OTHER);
  await thumbs.swim([[600, -980]], isWrecked);
  await tab.until(isWrecked);

  await thumbs.swim([[1100, -1100], [1420, -1250], [1760, -1400]], (it) => it.prompt === "Latch on to the pod");
  await thumbs.tap(AT.grab);
  await thumbs.swim([[1380, -1250], [1200, -1000], [1200, -200]]);
  await thumbs.push([0, 1], FULL_TILT);
  await tab.until((it) => it.crew_saved > 0);
  await thumbs.swim([[1200, -350]]);
  await tab.until((it) => it.goal === "Breach to orbit");
  await thumbs.push([0, 1], RIM);
  await tab.until((it) => it.view === "space");
  await thumbs.lift(STICK);
  await thumbs.followPrompts((it) => it.outcome);

  const { outcome, assisted, pings, surges, seconds } = await tab.summary();
  t.diagnostic(`${seconds} s of play`);
  assert.deepEqual([outcome, assisted, pings > 0, surges > 0, tab.errors], ["won", false, true, true, []]);
});

test("a drag flies a burn, a notch moves the buttons, and turning the phone upright pauses", async (t) => {
  const tab = await Tab.play(await profile(t, PHONE), "?play=first-splash");
  const thumbs = await Thumbs.on(tab);
  await thumbs.put(OTHER, AT.middle);
  await thumbs.put(OTHER, [AT.middle[0] + 40, AT.middle[1] - 30]);
  await thumbs.lift(OTHER);
  await tab.until((it) => it.fuel_burned > 0);

  await thumbs.browser.send("Emulation.setSafeAreaInsetsOverride", { insets: { right: 100 } });
  await tab.settle();
  await tab.settle();
  await thumbs.tap([540, 27]);
  assert.equal((await tab.summary()).screen, "paused");
  await thumbs.tap([540, 27]);
  assert.equal((await tab.summary()).screen, "playing");

  await tab.page.setViewportSize({ width: 375, height: 667 });
  await tab.until((it) => it.screen === "paused");
  assert.match(await tab.stored("progress.toml"), /mission = "first-splash"/);
  assert.deepEqual(tab.errors, []);
});
