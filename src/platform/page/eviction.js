// A browser may delete a site's storage by itself. This asks it not to, and warns a player whose browser will.
//
// Safari deletes what a frame has stored when it quits, and other storage after a week without a visit.

import { tell } from "./events.js";

/** The key that says the warning was given. It is deleted with the saves, so one who lost them is warned again. */
const WARNED = "tidewell-warned-of-eviction";
/** What `progress.toml` holds once there is something to lose: a win, or an Expedition in hand. */
const WORTH_KEEPING = /^(won = true|\[+expedition\b.*)$/m;

/** Chromium and Safari both name this engine, and both answer a request to persist without asking the player. */
const answersSilently = navigator.userAgent.includes("AppleWebKit/");
/** Every browser on an iPhone or iPad counts, since each is Safari inside. */
const isSafari = answersSilently && !/Chrom(e|ium)\//.test(navigator.userAgent);

let hasAsked = false;

/**
 * @param {{ mayPrompt: boolean }} options whether to ask even a browser that would put the question to the player
 * @returns {Promise<boolean>} whether the browser has agreed to keep the storage
 */
export async function askToPersist({ mayPrompt }) {
  try {
    return (mayPrompt || answersSilently) && (await navigator.storage.persist());
  } catch {
    // A page that is not served over HTTPS has no such request.
    return false;
  }
}

/** @param {string} when the saves would go */
function warnOnce(when) {
  if (localStorage.getItem(WARNED)) {
    return;
  }
  tell({ kind: "notice", text: `Safari may erase your saves ${when}. Export them from the settings.` });
  try {
    localStorage.setItem(WARNED, "yes");
  } catch {
    // With no room for the mark, the next visit warns again.
  }
}

/**
 * It waits for something worth keeping, since advice to export means nothing before that.
 * @param {string} path of a file that has just been stored
 * @param {string} text
 */
export async function guardAgainstEviction(path, text) {
  if (hasAsked || !path.endsWith("/progress.toml") || !WORTH_KEEPING.test(text)) {
    return;
  }
  hasAsked = true;
  const isKept = await askToPersist({ mayPrompt: false });
  if (isSafari && window.top !== window) {
    warnOnce("when it quits");
  } else if (isSafari && !isKept) {
    warnOnce("after a week away");
  }
}
