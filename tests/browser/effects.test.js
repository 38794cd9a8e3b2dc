// The three shaders, by pixels, and how they are drawn. For pixels the clock is stopped, so two photos differ only
// by the dial between them.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Tab, profile } from "./harness.js";

/**
 * @param {import("pngjs").PNG} picture
 * @param {number} x
 * @param {number} y
 */
const colour = ({ data, width }, x, y) => [...data.subarray((y * width + x) * 4, (y * width + x) * 4 + 3)];
const distance = (a, b) => Math.hypot(...a.map((it, index) => it - b[index]));
const mean = (numbers) => numbers.reduce((sum, it) => sum + it, 0) / numbers.length;

/** The places at which two pictures plainly differ. */
function changes(before, after) {
  const places = Array.from({ length: before.width * before.height }, (_, it) => [it % before.width, Math.floor(it / before.width)]);
  return places.filter((at) => distance(colour(before, ...at), colour(after, ...at)) > 6);
}

test("fish wobble, the water mirrors the sky, and a ping bends the picture", async (t) => {
  const context = await profile(t, { viewport: { width: 640, height: 360 } });
  await context.addInitScript(() => {
    const now = performance.now.bind(performance);
    performance.now = () => globalThis.stoppedAt ?? now();
  });
  const tab = await Tab.play(context, "?play=aquarium");
  await tab.until((it) => it.tick > 60);
  await tab.page.keyboard.press("e");
  const { tick } = await tab.until((it) => it.pings > 0);
  await tab.until((it) => it.tick > tick + 10);
  await tab.page.evaluate(() => (globalThis.stoppedAt = performance.now()));
  await tab.settle();
  await tab.settle();

  let latest = await tab.photo();
  /** Turns to the panel's next page, and there turns a dial. */
  const turn = async (row, key, steps) => {
    const keys = ["ArrowRight", ...Array(row).fill("ArrowDown"), ...Array(steps).fill(key), ...Array(row).fill("ArrowUp")];
    await tab.press(`Escape ${keys.join(" ")} Escape`);
    const before = latest;
    latest = await tab.photo();
    return [before, latest, changes(before, latest)];
  };
  assert.deepEqual(changes(latest, await tab.photo()), []);

  const [, , tails] = await turn(5, "ArrowRight", 12);
  const squares = new Set(tails.map(([x, y]) => `${x >> 4} ${y >> 4}`));
  t.diagnostic(`the phase moves ${tails.length} pixels in ${squares.size} squares`);
  assert(squares.size > 40 && tails.length < squares.size * 128, "many small things have bent");

  const [mirror, plain, band] = await turn(1, "ArrowLeft", 20);
  const rows = band.map(([, y]) => y).sort((a, b) => a - b);
  const [waterline, edge] = [rows[0], rows.at(-1)];
  const unlikeSky = (picture) => mean(band.map(([x, y]) => distance(colour(picture, x, y), colour(picture, x, Math.max(0, 2 * waterline - y)))));
  t.diagnostic(`the band is rows ${waterline} to ${edge}, ${unlikeSky(mirror)} and ${unlikeSky(plain)} from the sky`);
  assert(band.length > mirror.width * 5 && edge - waterline < mirror.height / 3, "only a band has changed");
  assert(unlikeSky(mirror) < unlikeSky(plain));

  const [bent, , ring] = await turn(2, "ArrowLeft", 10);
  t.diagnostic(`the ping shifts ${ring.length} pixels`);
  assert(ring.length > 300 && ring.length < (bent.width * bent.height) / 4);
  assert.deepEqual(tab.errors, []);
});

test("where the browser offers it, the first vertex provokes in every draw", async (t) => {
  const context = await profile(t);
  await context.addInitScript(() => {
    // Chromium offers this only on Direct3D and Metal.
    const FIRST_VERTEX_CONVENTION_WEBGL = 0x8e4d;
    const { prototype } = WebGL2RenderingContext;
    const { getExtension, drawElementsInstanced } = prototype;
    prototype.getExtension = function (name) {
      return name === "WEBGL_provoking_vertex"
        ? { FIRST_VERTEX_CONVENTION_WEBGL, provokingVertexWEBGL: (mode) => (this.provoking = mode) }
        : getExtension.call(this, name);
    };
    globalThis.draws = { fast: 0, slow: 0 };
    prototype.drawElementsInstanced = function (...words) {
      globalThis.draws[this.provoking === FIRST_VERTEX_CONVENTION_WEBGL ? "fast" : "slow"] += 1;
      drawElementsInstanced.apply(this, words);
    };
  });
  const tab = await Tab.play(context);
  await tab.settle();
  const { fast, slow } = await tab.page.evaluate(() => globalThis.draws);
  assert.deepEqual([fast > 0, slow, tab.errors], [true, 0, []]);
});
