// The page's address as a command line: `?play=expedition&seed=42`.

const COMMANDS = ["play", "edit", "simulate", "verify"];
const OPTIONS = ["seed", "checkpoint", "difficulty", "tier", "ship", "style", "players", "fps"];
const FLAGS = ["pilot", "limited"];
const KEYS = [...COMMANDS, ...OPTIONS, ...FLAGS];

/** The part of the address that holds a whole mission, if it has one. */
export function sharedMission() {
  return location.hash.startsWith("#mission=") ? location.hash : undefined;
}

/** Hosts and chat programs add keys of their own, so unknown ones are passed over. */
export function commandLine() {
  const asked = new URLSearchParams(location.search);
  const command = COMMANDS.find((it) => asked.has(it)) ?? "play";
  const mission = sharedMission() ?? asked.get(command);
  return [
    command,
    ...OPTIONS.filter((it) => asked.has(it)).map((it) => `--${it}=${asked.get(it)}`),
    ...FLAGS.filter((it) => asked.has(it)).map((it) => `--${it}`),
    ...(mission ? ["--", mission] : []),
  ];
}

export function hasLinkKeys() {
  const asked = new URLSearchParams(location.search);
  return KEYS.some((key) => asked.has(key)) || Boolean(sharedMission());
}

/** The address that opens the title. It keeps the keys that are not the game's, since a host may need its own. */
export function plainAddress() {
  const address = new URL(location.href);
  KEYS.forEach((key) => address.searchParams.delete(key));
  address.hash = "";
  return address.href;
}
