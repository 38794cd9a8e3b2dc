// Served in place of the program's own script. It does only what the page relies on the program to do, and so
// starts at once. A test calls the page's side of `platform/page.rs` through `bindings`.

import * as cover from "./cover.js";
import * as events from "./events.js";
import * as sound from "./sound.js";
import * as storage from "./storage.js";

const FRAME_MILLISECONDS = 16;
const notices = [];
const heard = [];

function hearPage() {
  for (let event; (event = events.nextEvent()); ) {
    if (event.kind === "summary") {
      event.answer(JSON.stringify({ notices, heard }));
    } else if (event.kind === "notice") {
      notices.push(event.text);
    } else if (event.kind !== "insets") {
      heard.push(event.kind);
    }
  }
}

export default async function start() {
  globalThis.bindings = { ...cover, ...events, ...sound, ...storage };
  new AudioContext({ sampleRate: 48_000 }).resume();
  setInterval(hearPage, FRAME_MILLISECONDS);
  cover.lift();
}
