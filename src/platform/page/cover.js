// The sheet over the game: the loading screen, and the place where the page says why it cannot go on.

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

export const canvas = element("game");
let hasFailed = false;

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
}

export function lift() {
  if (!hasFailed) {
    element("cover").classList.add("lifted");
    canvas.focus();
  }
}

/** @param {string} text */
export function report(text) {
  say("The run is over.");
  element("detail").textContent = text;
}

/**
 * Only the first failure is told, since the rest follow from it.
 * @param {string} sentence
 * @param {string} [detail]
 */
export function fail(sentence, detail = "") {
  if (hasFailed) {
    return;
  }
  say(sentence);
  hasFailed = true;
  element("detail").textContent = detail;
  element("cover").classList.remove("lifted");
  element("again").hidden = false;
  element("again").focus();
  if (document.fullscreenElement) {
    document.exitFullscreen();
  }
  dispatchEvent(new Event("gamefailed"));
}

/** @param {string} cause */
export function badLink(cause) {
  fail("This link asks for something that the game does not have.", cause);
}

/** @param {string} panic */
export function crashed(panic) {
  fail("Tidewell has stopped on a fault of its own. Your saves are safe: reload to go on.", panic);
}
