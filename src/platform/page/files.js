// Files to and from the player's own disk.

import { tell } from "./events.js";

/** The game refuses a file of this size, so no more of one is read. */
const MOST_BYTES = 16_000_001;
/** A download has begun within this many milliseconds. */
const DOWNLOAD_WAIT = 60_000;

/** @param {FileList | null | undefined} files */
async function open(files) {
  for (const file of [...(files ?? [])]) {
    try {
      const bytes = new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer());
      tell({ kind: "file", text: file.name, bytes });
    } catch {
      tell({ kind: "notice", text: `${file.name} cannot be read.` });
    }
  }
}

/** @param {string} extension */
export function askForFile(extension) {
  if (navigator.userActivation?.isActive === false) {
    tell({ kind: "notice", text: "The browser opens a file only on a key or a click. You can also drop one here." });
    return;
  }
  const chooser = Object.assign(document.createElement("input"), { type: "file", accept: `.${extension}` });
  chooser.addEventListener("change", () => open(chooser.files));
  chooser.click();
}

export function acceptDrops() {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    open(event.dataTransfer?.files);
  });
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_WAIT);
}
