// The pilot plays the campaign in the browser's build, beside the desktop's.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Tab, desktop, profile } from "./harness.js";

const FPS = "10";

test("the pilot wins every mission, with the checksum that it has on the desktop", async (t) => {
  const context = await profile(t);
  const missions = desktop("missions").trim().split("\n");
  assert(missions.length > 0);
  const play = async () => {
    for (let mission; (mission = missions.shift()); ) {
      const tab = await Tab.open(context, `?simulate=${mission}&pilot&fps=${FPS}`);
      await tab.page.waitForSelector("#detail:not(:empty)");
      const { summary } = JSON.parse(await tab.page.textContent("#detail"));
      assert.deepEqual([mission, summary.outcome, tab.errors], [mission, "won", []]);
      const { checksum } = JSON.parse(desktop("simulate", mission, "--pilot", "--fps", FPS));
      assert.equal(summary.checksum, checksum, mission);
      await tab.page.close();
    }
  };
  await Promise.all([play(), play()]);
});
