// The page's address as a command line: `?play=expedition&seed=42`.

const COMMANDS = ["play", "simulate"];
const OPTIONS = ["seed", "checkpoint", "difficulty", "style", "players", "fps"];
const FLAGS = ["pilot", "limited"];

/** Hosts and chat programs add keys of their own, so unknown ones are passed over. */
export function commandLine() {
  const asked = new URLSearchParams(location.search);
  const command = COMMANDS.find((it) => asked.has(it)) ?? "play";
  const mission = asked.get(command);
  return [
    command,
    ...OPTIONS.filter((it) => asked.has(it)).map((it) => `--${it}=${asked.get(it)}`),
    ...FLAGS.filter((it) => asked.has(it)).map((it) => `--${it}`),
    ...(mission ? ["--", mission] : []),
  ];
}
