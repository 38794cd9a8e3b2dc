// What the browser keeps, and the files that go in and out of it.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { Tab, desktop, profile } from "./harness.js";

/** From the title, to the row "Export saves". */
const TO_SAVES = "ArrowDown ArrowDown ArrowDown Enter ArrowLeft ArrowDown";

/** @param {string} name */
const fixture = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url), "utf8");

/**
 * @param {Tab} tab
 * @param {string} name
 * @param {string} text
 */
function drop(tab, name, text) {
  return tab.page.evaluate(([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, [name, text]);
}

test("a rebinding and a checkpoint survive a reload, and a trip through the desktop", async (t) => {
  const context = await profile(t);
  let tab = await Tab.play(context, "?play=first-splash&checkpoint=1");
  await tab.page.goto(tab.page.url().split("?")[0]);
  await tab.shown();
  await tab.press("ArrowDown ArrowDown Enter ArrowDown Enter u");
  assert.match(await tab.stored("settings.toml"), /turn_left = \["KeyU"/);

  const carriesOn = async () => {
    await tab.press("Enter");
    assert.equal((await tab.until((it) => it.view)).view, "ocean");
    await drop(tab, "orbit.ron", fixture("two-body.ron"));
    const { ship } = await tab.until((it) => it.view === "space");
    await tab.hold("u", (it) => Math.abs(it.ship.heading - ship.heading) > 20);
  };
  await tab.page.reload();
  await tab.shown();
  await carriesOn();
  await tab.page.reload();
  await tab.shown();
  const exported = await tab.download(`${TO_SAVES} Enter`);
  assert.match(exported.name, /^tidewell-saves-\d+\.toml$/);

  const folder = mkdtempSync(join(tmpdir(), "tidewell-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const back = join(folder, "back.toml");
  desktop("saves", "import", exported.path, "--data-dir", folder);
  assert.equal(readFileSync(join(folder, "missions/orbit.ron"), "utf8"), fixture("two-body.ron"));
  desktop("saves", "export", back, "--data-dir", folder);

  await tab.page.close();
  tab = await Tab.play(await profile(t));
  await tab.choose(`x ${TO_SAVES} ArrowDown Enter`, "back.toml", readFileSync(back, "utf8"));
  await tab.page.waitForFunction(() => localStorage.getItem("tidewell/missions/orbit.ron"));
  await tab.settle();
  await tab.press("Escape ArrowUp ArrowUp ArrowUp");
  await carriesOn();
  assert.deepEqual(tab.errors, []);
});

test("two tabs keep each other's wins", async (t) => {
  const context = await profile(t);
  const first = await Tab.play(context, "?play=first-splash&checkpoint=2");
  await first.press("Escape");
  const second = await Tab.play(context);
  await drop(second, "progress.toml", "version = 2\n[missions.salt]\nwon = true\n[end]\n");
  await first.page.waitForFunction(() => localStorage.getItem("tidewell/progress.toml").includes("salt"));
  await second.page.close();

  await first.page.bringToFront();
  await first.press("Escape");
  await first.until((it) => it.prompt === "Dock");
  await first.press("f");
  await first.until((it) => it.outcome === "won");
  const progress = await first.stored("progress.toml");
  assert.match(progress, /\[missions\.salt\]\n(.+\n)*won = true/);
  assert.match(progress, /\[missions\.first-splash\]\n(.+\n)*won = true/);
});

test("a bad mission file names its line, and a full storage gets a notice", async (t) => {
  const tab = await Tab.play(await profile(t));
  const toOwnMissions = "x ArrowDown Enter ArrowLeft ArrowDown ArrowDown ArrowDown ArrowDown Enter";
  await tab.choose(`${toOwnMissions} Enter`, "bad.ron", "(\n  version: 3,\n  title: 7,\n)");
  await tab.notice("bad.ron:3");

  await tab.fillStorage();
  await tab.choose("Enter", "pond.ron", fixture("pond.ron"));
  await tab.notice("storage is full");
  await tab.until((it) => it.screen === "playing" && it.tick > 10);
});

test("with storage forbidden it says so, plays on, and still exports", async (t) => {
  const context = await profile(t);
  await context.addInitScript(() => Object.defineProperty(globalThis, "localStorage", {
    get() {
      throw new DOMException("Access is denied", "SecurityError");
    },
  }));
  const tab = await Tab.play(context);
  await tab.notice("forbids storage");
  await tab.press("x Enter");
  await tab.until((it) => it.tick > 10);
  await tab.press("Escape ArrowUp Enter");
  const exported = await tab.download(`${TO_SAVES} Enter`);
  assert.match(exported.bytes.toString(), /mission = "first-splash"/);
  assert.deepEqual(tab.errors, []);
});

/** @param {Record<string, string>} files */
const bundle = (files) => `version = 1\n[files]\n${Object.entries(files).map(([name, text]) => `"${name}" = ${JSON.stringify(text)}\n`).join("")}[end]\n`;
/** @param {string} mission */
const won = (mission) => `version = 2\n[missions.${mission}]\nwon = true\n[end]\n`;

test("an import after the site's data was cleared stores everything", async (t) => {
  const tab = await Tab.play(await profile(t));
  const saves = bundle({ "progress.toml": won("salt"), "settings.toml": "version = 1\n[audio]\nmusic = 0.25\n" });
  for (const time of ["first", "second"]) {
    await tab.page.evaluate(() => localStorage.clear());
    await drop(tab, "saves.toml", saves);
    await tab.settle();
    assert.match(await tab.stored("progress.toml"), /\[missions\.salt\]/, time);
    assert.match(await tab.stored("settings.toml"), /music = 0.25/, time);
  }
});

test("an export from the older of two tabs holds the other's wins", async (t) => {
  const context = await profile(t);
  const older = await Tab.play(context);
  await older.press(`x ${TO_SAVES}`);
  await older.page.evaluate((text) => localStorage.setItem("tidewell/progress.toml", text), won("salt"));
  const exported = await older.download("Enter");
  assert.match(exported.bytes.toString(), /\[missions\.salt\]/);
});

test("with little room an import stores progress first, and says that the rest did not fit", async (t) => {
  const tab = await Tab.play(await profile(t));
  await tab.page.evaluate(() => localStorage.setItem("spare", "x".repeat(1500)));
  await tab.fillStorage();
  await tab.page.evaluate(() => localStorage.removeItem("spare"));
  const mission = `// ${"x".repeat(600)}\n${fixture("pond.ron")}`;
  await drop(tab, "saves.toml", bundle({ "missions/a.ron": mission, "missions/b.ron": `${mission}//`, "progress.toml": won("salt") }));
  await tab.notice("Only part of the saves could be stored");
  assert.match(await tab.stored("progress.toml"), /\[missions\.salt\]/);
});

test("reloading a link to an Expedition goes on with the run, and keeps its clock", async (t) => {
  const tab = await Tab.play(await profile(t), "?play=expedition&seed=3");
  const started = async () => (await tab.stored("progress.toml")).match(/^started = \d+$/gm);
  // The clock is saved every five seconds by itself, so only leaving can save these.
  const { seconds } = await tab.until((it) => it.seconds >= 2);
  const run = await started();
  await tab.page.reload();
  await tab.shown();
  assert((await tab.summary()).seconds >= seconds);
  assert.deepEqual([await started(), run.length], [run, 1]);
});

test("Ctrl cannot be bound, since it would give every other key to the browser", async (t) => {
  const tab = await Tab.play(await profile(t));
  await tab.press("x ArrowDown ArrowDown Enter ArrowDown Enter Control");
  assert.doesNotMatch((await tab.stored("settings.toml")) ?? "", /ControlLeft/);
  // Once the refusal is dismissed, the same slot takes another key.
  await tab.press("Escape Enter u");
  assert.match(await tab.stored("settings.toml"), /turn_left = \["KeyU"/);
});
