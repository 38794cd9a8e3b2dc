// Prints what a tick costs in the browser's build and in the desktop's, each on one thread.

import { test } from "node:test";

import { Tab, desktop, profile } from "./harness.js";

const MISSIONS = ["first-splash", "three-strays", "the-maw", "the-foundry"];

test("milliseconds a tick, with the pilot", async (t) => {
  const context = await profile(t);
  for (const mission of MISSIONS) {
    const tab = await Tab.open(context, `?simulate=${mission}&pilot&fps=10`);
    await tab.page.waitForSelector("#detail:not(:empty)");
    const { summary, took } = JSON.parse(await tab.page.textContent("#detail"));
    await tab.page.close();

    const [setUp, whole] = [["--seconds", "0"], []].map((limit) => {
      const began = performance.now();
      const { tick } = JSON.parse(desktop("simulate", mission, "--pilot", "--fps", "10", "--threads", "1", ...limit));
      return { tick, took: performance.now() - began };
    });
    const [browser, native] = [(took * 1000) / summary.tick, (whole.took - setUp.took) / whole.tick];
    t.diagnostic(`${mission}: browser ${browser.toFixed(3)}, desktop ${native.toFixed(3)}, ${(browser / native).toFixed(2)} times`);
  }
});
