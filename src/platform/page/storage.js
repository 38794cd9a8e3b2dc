// The data folder, as keys of the browser's local storage. Each holds one file's text.

/**
 * Files that the browser would not take. They last as long as the page.
 * @type {Map<string, string>}
 */
const unsaved = new Map();

/** Even looking at the storage throws, where it is forbidden. */
function storage() {
  try {
    return localStorage ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * What is stored comes first, since another tab may have written it.
 * @param {string} path
 */
export function readFile(path) {
  return storage()?.getItem(path) ?? unsaved.get(path);
}

/**
 * @param {string} path
 * @param {string} text
 * @returns {string | undefined} why it is not stored
 */
export function writeFile(path, text) {
  try {
    localStorage.setItem(path, text);
    unsaved.delete(path);
    return undefined;
  } catch (error) {
    unsaved.set(path, text);
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    const cause = isFull ? "the browser's storage is full" : "the browser forbids storage here";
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
