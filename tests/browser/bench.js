// Prints what a tick costs in the browser's build and in the desktop's, each on one thread.

import { test } from "node:test";

import { Tab, desktop, profile } from "./harness.js";

const MISSIONS = ["first-splash", "three-strays", "the-maw", "the-foundry"];
// The two take turns, since a shared machine's speed drifts.
const ROUNDS = 5;

const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

async function inBrowser(context, mission) {
  const tab = await Tab.open(context, `?simulate=${mission}&pilot&fps=10`);
  await tab.page.waitForSelector("#detail:not(:empty)");
  const { summary, took } = JSON.parse(await tab.page.textContent("#detail"));
  await tab.page.close();
  return (took * 1000) / summary.tick;
}

function onDesktop(mission) {
  const [setUp, whole] = [["--seconds", "0"], []].map((limit) => {
    const began = performance.now();
    const { tick } = JSON.parse(desktop("simulate", mission, "--pilot", "--fps", "10", "--threads", "1", ...limit));
    return { tick, took: performance.now() - began };
  });
  return (whole.took - setUp.took) / whole.tick;
}

test("milliseconds a tick, with the pilot", async (t) => {
  const context = await profile(t);
  for (const mission of MISSIONS) {
    const [browser, native] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      browser.push(await inBrowser(context, mission));
      native.push(onDesktop(mission));
    }
    const ratios = browser.map((time, round) => time / native[round]);
    const [usual, least, most] = [median(ratios), Math.min(...ratios), Math.max(...ratios)].map((it) => it.toFixed(2));
    const times = `browser ${median(browser).toFixed(3)}, desktop ${median(native).toFixed(3)}`;
    t.diagnostic(`${mission}: ${times}, ${usual} times (${least} to ${most})`);
  }
});
