"""Checks that no way of playing leaves a save that cannot be won.

In each run the pilot plays a while, seeded random input takes over, and the game is left. The pilot
must then win from what was saved. It retries, but never goes back a checkpoint or restarts. A voyage
need only come to an end.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple, Optional

Summary = dict[str, Any]

# The pilot wins most missions in under this many seconds, so a monkey may take over at any stage.
LONGEST_LEAD_SECONDS = 110
# The most of the player's time that the pilot gets to win from the save.
WIN_SECONDS = 600
# The same for a voyage, which may have all its three systems still to cross.
VOYAGE = "expedition"
VOYAGE_SECONDS = 3600
# A run that takes longer than this on the wall's clock has frozen.
FROZEN_SECONDS = 300
QUICK = ["--fps", "10", "--threads", "1"]


class Monkey:
    """Writes an input script, one antic after another."""

    def __init__(self, chance: random.Random) -> None:
        self.chance = chance
        self.lines = ["0 pad1 connect", "0 pad2 connect"]
        self.seconds = 0.0

    def wait(self, seconds: float) -> None:
        self.seconds += seconds

    def say(self, event: str) -> None:
        self.lines.append(f"{self.seconds:.2f} {event}")

    def hold(self, keys: str, seconds: float) -> None:
        for key in keys.split():
            self.say(f"key {key} down")
        self.wait(seconds)
        for key in keys.split():
            self.say(f"key {key} up")
        self.wait(0.1)

    def tap(self, keys: str) -> None:
        for key in keys.split():
            self.hold(key, 0.1)

    def let_pilot_play(self, seconds: float) -> None:
        self.say("pilot on")
        self.wait(seconds)
        self.say("pilot off")
        self.wait(0.1)

    def work_rope(self) -> None:
        for _ in range(self.chance.randint(1, 5)):
            self.tap("F")
            self.wait(self.chance.uniform(0.0, 3.0))

    def burn(self) -> None:
        self.hold(self.chance.choice("AD"), self.chance.uniform(0.1, 1.5))
        self.hold("W", self.chance.uniform(0.3, 5.0))

    def plan_burn(self) -> None:
        self.tap("C")
        self.hold(self.chance.choice(["W", "W A", "W D", "W Period"]), self.chance.uniform(0.5, 6.0))
        self.tap("C")
        self.wait(self.chance.uniform(1.0, 5.0))

    def plunge(self) -> None:
        """Turns the nose backward and brakes, and the nearest body does the rest."""
        self.tap("E E")
        self.wait(1.0)
        self.hold("W", self.chance.uniform(1.0, 4.0))
        self.tap("Period Period Period")
        self.wait(self.chance.uniform(3.0, 12.0))

    def breach(self) -> None:
        self.hold("W C", self.chance.uniform(4.0, 13.0))

    def swim(self) -> None:
        keys = self.chance.sample(["W", "A", "S", "D", "C", "E", "Space"], self.chance.randint(1, 4))
        self.hold(" ".join(keys), self.chance.uniform(0.3, 4.0))

    def idle(self) -> None:
        self.tap("Period Period Period Period")
        self.wait(self.chance.uniform(1.0, 10.0))

    def retry(self) -> None:
        self.hold("R", 0.8)

    def join(self) -> None:
        for value in (1, 0):
            self.say(f"pad2 button LeftTrigger {value}")
            self.say(f"pad2 button RightTrigger {value}")
            self.wait(1.3)
        self.say("pad2 button South 1")
        self.wait(0.1)
        self.say("pad2 button South 0")

    def misbehave(self) -> None:
        antics = {
            self.work_rope: 5, self.burn: 3, self.plan_burn: 1, self.plunge: 4, self.breach: 4,
            self.swim: 3, self.idle: 2, self.retry: 1, self.join: 1,
        }
        for antic in self.chance.choices(list(antics), list(antics.values()), k=self.chance.randint(2, 5)):
            antic()


def write_script(mission: str, seed: int) -> Monkey:
    monkey = Monkey(random.Random(f"{mission} {seed}"))
    # Short leads are the most common, since the first crossing is where the most can be dropped.
    monkey.let_pilot_play(monkey.chance.random() ** 1.5 * LONGEST_LEAD_SECONDS)
    monkey.misbehave()
    # The pilot carries the damage on to a checkpoint, which a monkey seldom reaches by itself.
    for _ in range(monkey.chance.randint(0, 2)):
        monkey.let_pilot_play(monkey.chance.uniform(2.0, 20.0))
        monkey.misbehave()
    return monkey


def game(*words: str) -> str:
    return subprocess.check_output([os.environ["TIDEWELL"], *words], text=True, timeout=FROZEN_SECONDS)


def simulate(folder: Path, script: str, *words: str) -> Summary:
    (folder / "script.txt").write_text(script)
    data = ["--data-dir", str(folder), "--script", str(folder / "script.txt")]
    summary: Summary = json.loads(game("simulate", "--pilot", *QUICK, *data, *words))
    return summary


class Result(NamedTuple):
    # False if the mission was won or skipped before the monkey had finished, which leaves no save to try.
    has_save: bool
    retries: int = 0
    failure: Optional[str] = None


def play(mission: str, seed: int, folder: Path) -> Result:
    (folder / "settings.toml").write_text("version = 1\n")
    monkey = write_script(mission, seed)
    options = [mission, "--seed", str(seed), "--seconds", f"{monkey.seconds:.1f}"]
    simulate(folder, "\n".join(monkey.lines), *options)
    saved = (folder / "progress.toml").read_text()
    is_voyage = mission == VOYAGE
    sign = "[expedition]" if is_voyage else f'[resume]\ndifficulty = "normal"\nmission = "{mission}"'
    if sign not in saved:
        return Result(has_save=False)
    menus = Monkey(monkey.chance)
    menus.wait(0.5)
    menus.tap("Down Down Down Down Enter Enter" if is_voyage else "Enter")
    go_on = "\n".join(menus.lines)
    start = simulate(folder, go_on, "--seconds", "2")
    (folder / "progress.toml").write_text(saved)
    end = simulate(folder, go_on, "--seconds", str(VOYAGE_SECONDS if is_voyage else WIN_SECONDS))
    # A voyage is meant to be lost at times, so it fails only if it is stuck.
    is_sound = end["outcome"] == "won" or is_voyage and end["outcome"] == "lost"
    failure = None if is_sound else f"{json.dumps(end)}\n{saved}"
    return Result(True, end["retries"] - start["retries"], failure)


def trial(mission: str, number: int) -> Result:
    """A run that leaves no save shows nothing, so the next of its own seeds is played instead."""
    for seed in range(number, number + 20_000, 1000):
        with tempfile.TemporaryDirectory() as folder:
            try:
                result = play(mission, seed, Path(folder))
            except subprocess.SubprocessError as error:
                result = Result(True, failure=str(error))
        if result.failure:
            print(f"{mission}, seed {seed}: {result.failure}", file=sys.stderr, flush=True)
        if result.has_save:
            return result
    return Result(False, failure="every monkey won")


def main() -> int:
    seeds = int(sys.argv[1])
    missions = sys.argv[2:] or [*game("missions").split(), VOYAGE]
    print("| Mission | Won from the save | With no retry |\n|---|---|---|")
    won = 0
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        jobs = {it: [pool.submit(trial, it, number) for number in range(1, seeds + 1)] for it in missions}
        for mission, futures in jobs.items():
            wins = [result for result in (future.result() for future in futures) if not result.failure]
            won += len(wins)
            at_once = sum(result.retries == 0 for result in wins)
            print(f"| `{mission}` | {len(wins)} of {seeds} | {at_once} |", flush=True)
    print(f"\n{won} of {seeds * len(missions)} saves were won.")
    return int(won < seeds * len(missions))


if __name__ == "__main__":
    sys.exit(main())
