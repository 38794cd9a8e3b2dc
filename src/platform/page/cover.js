// The sheet over the game: the loading screen, and the place where the page says why it cannot go on.

import { focusPolitely } from "./focus.js";
import { hasLinkKeys, plainAddress, sharedMission } from "./link.js";

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

export const canvas = /** @type {HTMLCanvasElement} */ (element("game"));
let hasFailed = false;
let hasCrashed = false;
let isInterrupted = false;

/**
 * Shows the cover's one button.
 * @param {string} label
 * @param {() => void} action
 */
function offer(label, action) {
  Object.assign(element("again"), { textContent: label, onclick: action, hidden: false });
  focusPolitely(element("again"));
}

function offerReload() {
  offer("Reload", () => location.reload());
}

function offerPlainStart() {
  offer("Start the game", () => location.replace(plainAddress()));
}

/**
 * @param {string} words
 * @param {number} [share] of the progress bar, which is hidden without one
 */
export function say(words, share) {
  if (hasFailed) {
    return;
  }
  if (element("words").textContent !== words) {
    element("words").textContent = words;
  }
  element("bar").hidden = share === undefined;
  element("bar").setAttribute("value", String(share ?? 0));
  element("again").hidden = true;
}

/** The download goes on meanwhile, and the next thing said takes the offer back. */
export function stalled() {
  if (!hasFailed) {
    element("words").textContent = "The download has stalled. Wait for it, or reload to try again.";
    offerReload();
  }
}

export function lift() {
  if (!hasFailed && !isInterrupted) {
    element("cover").classList.add("lifted");
    focusPolitely(canvas);
    dispatchEvent(new Event("gameshown"));
  }
}

/**
 * Covers the game until the page loads again. The program fails without its graphics, and that is then no news.
 * @param {string} words
 */
export function interrupt(words) {
  say(words);
  isInterrupted = true;
  element("cover").classList.remove("lifted");
}

/** Whether the player can see the game, and so its notices. */
export function isLifted() {
  return element("cover").classList.contains("lifted");
}

/** @param {string} text */
export function report(text) {
  say("The run is over.");
  element("detail").textContent = text;
  offerPlainStart();
}

/**
 * Only the first failure is told, since the rest follow from it.
 * @param {string} sentence
 * @param {string} [detail]
 * @param {() => void} [offerWayOn]
 */
export function fail(sentence, detail = "", offerWayOn = offerReload) {
  if (hasFailed) {
    return;
  }
  say(sentence);
  hasFailed = true;
  element("detail").textContent = detail;
  element("cover").classList.remove("lifted");
  offerWayOn();
  if (document.fullscreenElement) {
    document.exitFullscreen();
  }
  dispatchEvent(new Event("gamefailed"));
}

/** @param {string} cause */
export function badLink(cause) {
  if (sharedMission()) {
    fail("The mission in this link cannot be opened. Ask its author for the link again.", cause, offerPlainStart);
  } else if (hasLinkKeys()) {
    fail("This link asks for something that the game does not have.", cause, offerPlainStart);
  } else {
    fail("Tidewell could not start.", cause);
  }
}

/** @param {string} panic */
export function crashed(panic) {
  hasCrashed = true;
  if (!isInterrupted) {
    fail("Tidewell has stopped on a fault of its own. Your saves are safe: reload to go on.", panic);
  }
}

/** A program that stopped halfway through a frame must not be called again. */
export function canCallProgram() {
  return !hasCrashed;
}
