// A phone may take the graphics away from a page that is out of sight. The program cannot get them back, so
// the page loads again, and the game goes on from its checkpoint.

import { canvas, fail, interrupt } from "./cover.js";
import { plainAddress } from "./link.js";

/** The key under which a tab tells its next page about the loss. */
const LOSS = "tidewell-graphics-lost";
/** A loss within this many milliseconds of the last is a fault that another reload would not mend. */
const TOO_SOON = 60_000;

/** @typedef {{ time: number, run: string }} Loss */

let runInPlay = "";
const earlierLoss = takeLoss();

/** @returns {Loss | undefined} */
function takeLoss() {
  try {
    const stored = sessionStorage.getItem(LOSS);
    sessionStorage.removeItem(LOSS);
    return stored ? JSON.parse(stored) : undefined;
  } catch {
    // A host may forbid storage in its frame.
    return undefined;
  }
}

/** @param {string} run which of the saved runs is in play, or "" if neither is */
export function noteRunInPlay(run) {
  runInPlay = run;
}

/** @returns {string} the run that was in play when the graphics were lost, or "" */
export function runToContinue() {
  return earlierLoss?.run ?? "";
}

function giveUp() {
  fail("The browser took the graphics away from the game. Your saves are safe: reload to go on.");
}

function reloadOnceSeen() {
  if (document.hidden) {
    document.addEventListener("visibilitychange", reloadOnceSeen, { once: true });
    return;
  }
  try {
    sessionStorage.setItem(LOSS, JSON.stringify({ time: Date.now(), run: runInPlay }));
  } catch {
    // The next page could not tell that it was a reload, and might reload for ever.
    return giveUp();
  }
  // A link's keys would start the run afresh.
  if (runInPlay) {
    history.replaceState(null, "", plainAddress());
  }
  location.reload();
}

export function recoverLostGraphics() {
  canvas.addEventListener("webglcontextlost", () => {
    if (earlierLoss && Date.now() - earlierLoss.time < TOO_SOON) {
      return giveUp();
    }
    interrupt("Bringing the picture back");
    reloadOnceSeen();
  });
}
