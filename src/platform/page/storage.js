// The data folder, as keys of the browser's local storage. Each holds one file's text.

import { guardAgainstEviction } from "./eviction.js";

const LATEST_RUNS = "tidewell/replays/";

/**
 * Files that the browser would not take, each with the stored text that it failed to replace.
 * They last as long as the page, or until another tab changes the same file.
 * @type {Map<string, { text: string, replaces: string | undefined }>}
 */
const unsaved = new Map();

// A file that another tab removed stays removed, but one that the browser cleared away must still reach an export.
// Reading cannot tell the two apart, and this event can.
addEventListener("storage", ({ key, oldValue }) => {
  if (key !== null && unsaved.get(key)?.replaces === (oldValue ?? undefined)) {
    unsaved.delete(key);
  }
});

/** Even looking at the storage throws, where it is forbidden. */
function storage() {
  try {
    return localStorage ?? undefined;
  } catch {
    return undefined;
  }
}

/** @param {string} path */
function storedText(path) {
  return storage()?.getItem(path) ?? undefined;
}

/**
 * Gives the text that was written last, whether or not the browser took it, and whichever tab wrote it.
 * @param {string} path
 */
export function readFile(path) {
  const stored = storedText(path);
  if (stored !== undefined && stored !== unsaved.get(path)?.replaces) {
    unsaved.delete(path);
  }
  return unsaved.get(path)?.text ?? stored;
}

/** @param {unknown} error */
function isFull(error) {
  return error instanceof DOMException && error.name === "QuotaExceededError";
}

/**
 * Other games of the same host share the storage, so it can be full whatever the replays' budget. The latest runs
 * then give way to any other file, the oldest first.
 * @param {string} path
 * @param {string} text
 */
function storeInPlaceOfReplays(path, text) {
  try {
    localStorage.setItem(path, text);
  } catch (error) {
    const canMakeRoom = isFull(error) && !path.startsWith(LATEST_RUNS);
    const oldest = canMakeRoom && Object.keys(localStorage).filter((key) => key.startsWith(LATEST_RUNS)).sort()[0];
    if (!oldest) {
      throw error;
    }
    localStorage.removeItem(oldest);
    storeInPlaceOfReplays(path, text);
  }
}

/**
 * @param {string} path
 * @param {string} text
 * @returns {string | undefined} why it is not stored
 */
export function writeFile(path, text) {
  try {
    storeInPlaceOfReplays(path, text);
    unsaved.delete(path);
    guardAgainstEviction(path, text);
    return undefined;
  } catch (error) {
    unsaved.set(path, { text, replaces: storedText(path) });
    const cause = isFull(error) ? "the browser's storage is full" : "the browser forbids storage here";
    return `${cause}. Export your saves from the settings before you leave`;
  }
}

/** @param {string} path */
export function removeFile(path) {
  storage()?.removeItem(path);
  unsaved.delete(path);
}

export function listFiles() {
  return [...new Set([...Object.keys(storage() ?? {}), ...unsaved.keys()])];
}
