// The pilot plays in the browser's build, beside the desktop's, and each checks the other's replay.

import assert from "node:assert/strict";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { Tab, desktop, profile } from "./harness.js";

/**
 * Opens a link that runs with no picture, and gives its report.
 * @param {import("playwright-core").BrowserContext} context
 * @param {string} query
 */
async function report(context, query) {
  const tab = await Tab.open(context, query);
  await tab.page.waitForSelector("#detail:not(:empty)");
  const text = await tab.page.textContent("#detail");
  assert.deepEqual(tab.errors, [], query);
  await tab.page.close();
  return JSON.parse(text);
}

/** @param {import("node:test").TestContext} t */
async function scratchFolder(t) {
  const folder = await mkdtemp(join(tmpdir(), "tidewell-"));
  t.after(() => rm(folder, { recursive: true }));
  return folder;
}

test("every mission, two players and a voyage have the desktop's checksum, and replays verify both ways", async (t) => {
  const folder = await scratchFolder(t);
  const missions = desktop("missions").trim().split("\n");
  assert(missions.length > 0);
  const runs = [
    { mission: "expedition", players: "1" },
    { mission: "the-twins", players: "2" },
    ...missions.map((mission) => ({ mission, players: "1" })),
  ];
  const play = async () => {
    for (let run; (run = runs.shift()); ) {
      const { mission, players } = run;
      const file = join(folder, `${mission}-${players}.replay`);
      const options = ["--pilot", "--fps", "10", "--players", players, "--record", file];
      const { checksum, outcome } = JSON.parse(desktop("simulate", mission, ...options));
      assert(mission === "expedition" ? outcome : outcome === "won", mission);

      const context = await profile(t);
      const ofDesktop = await readFile(file, "utf8");
      await context.addInitScript((text) => localStorage.setItem("theirs", text), ofDesktop);
      const checked = await report(context, "?verify=theirs");
      assert.deepEqual([checked.fault, checked.summary.checksum], [null, checksum], mission);

      const { summary, replay } = await report(context, `?simulate=${mission}&pilot&fps=10&players=${players}`);
      assert.deepEqual([summary.outcome, summary.checksum], [outcome, checksum], mission);
      await writeFile(file, replay);
      assert.equal(JSON.parse(desktop("verify", file)).checksum, checksum, mission);
      await context.close();
    }
  };
  await Promise.all([play(), play()]);
});

test("a replay that is dropped on the page is checked and shown, and stores nothing", async (t) => {
  const file = join(await scratchFolder(t), "run.replay");
  const { points } = JSON.parse(desktop("simulate", "hot-pursuit", "--pilot", "--fps", "10", "--record", file));
  const tab = await Tab.play(await profile(t), "?play=aquarium");
  await tab.page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "run.replay"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, await readFile(file, "utf8"));
  await tab.until((it) => it.view === "space");
  const end = await tab.until((it) => it.outcome === "won");
  assert.equal(end.points, points);
  const stored = await tab.page.evaluate(() => Object.keys(localStorage));
  assert.deepEqual([stored.filter((key) => /replays|ghosts|progress/.test(key)), tab.errors], [[], []]);
});

test("a run that is reloaded in mid-play is kept as a replay that the desktop verifies", async (t) => {
  const tab = await Tab.play(await profile(t), "?play=first-splash");
  await tab.hold("w", (it) => it.seconds >= 4);
  await tab.page.reload();
  const kept = await tab.page.evaluate(() => Object.entries(localStorage).filter(([key]) => key.includes("/replays/")));
  const file = join(await scratchFolder(t), "run.replay");
  await writeFile(file, kept[0][1]);
  assert(JSON.parse(desktop("verify", file)).fuel_burned > 0);
});
