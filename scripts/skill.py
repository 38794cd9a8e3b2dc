"""Prints the tables of docs/difficulty.md: how each of the pilot's styles fares, with a person's limits."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from statistics import mean
from typing import Any, NamedTuple

Summary = dict[str, Any]

# Damage is summed in single precision, so a whole hull can come to just under 1.
WHOLE_HULL = 0.9999
# A metronome can be stuck for good, so it is stopped after this many seconds.
METRONOME_SECONDS = 400
# The seconds between surges, for each of the metronomes that meet the Maw.
PERIODS = (2, 3, 5)


class Trial(NamedTuple):
    """One seed of one mission, played in each style."""

    full: Summary
    metronome: Summary
    plain_on_gentle: Summary


def game(*words: str) -> str:
    return subprocess.check_output([os.environ["TIDEWELL"], *words], text=True)


def play(mission: str, seed: int, style: str, *more: str) -> Summary:
    pilot = ["--pilot", "--limited", "--style", style, "--fps", "10", "--threads", "1"]
    summary: Summary = json.loads(game("simulate", mission, "--seed", str(seed), *pilot, *more))
    if style != "metronome" and not is_won(summary):
        print(mission, seed, style, *more, summary, file=sys.stderr)
    return summary


def keep_time(mission: str, seed: int, *more: str) -> Summary:
    return play(mission, seed, "metronome", "--seconds", str(METRONOME_SECONDS), *more)


def is_won(run: Summary) -> bool:
    return bool(run["outcome"] == "won")


def was_wrecked(run: Summary) -> bool:
    return bool(run["ship"]["hull"] == 0 or run["retries"] > 0 and run["damage"] >= WHOLE_HULL)


def trial(mission: str, seed: int) -> Trial:
    gentle = play(mission, seed, "plain", "--difficulty", "gentle")
    return Trial(play(mission, seed, "full"), keep_time(mission, seed), gentle)


def average(key: str, runs: list[Summary]) -> float:
    return float(mean(run[key] for run in runs))


def cells(runs: list[Summary]) -> list[str]:
    points, seconds, damage = (average(key, runs) for key in ("points", "seconds", "damage"))
    return [str(sum(map(is_won, runs))), f"{points:,.0f}", f"{seconds:.0f}", f"{damage:.2f}"]


def print_row(*row: str) -> None:
    print("|", " | ".join(row), "|", flush=True)


def compare_styles(pool: ThreadPoolExecutor, seeds: range) -> bool:
    """Plays the campaign in each style. Returns whether it is kind, and timing matters in its fights."""
    columns = ("won", "points", "seconds", "damage")
    heads = [f"{style} {column}" for style in ("Full", "Metronome") for column in columns]
    print_row("Mission", *heads, "Plain won on Gentle")
    print("|---" * (len(heads) + 2) + "|")
    jobs = {it: [pool.submit(trial, it, seed) for seed in seeds] for it in game("missions").split()}
    is_kind, fights = True, []
    for mission, futures in jobs.items():
        trials = [future.result() for future in futures]
        full, metronome, gentle = (list(runs) for runs in zip(*trials))
        print_row(f"`{mission}`", *cells(full), *cells(metronome), str(sum(map(is_won, gentle))))
        is_kind &= sum(map(is_won, full)) >= 0.9 * len(seeds) and all(map(is_won, gentle))
        # A mission with no sea has no fish, so the two styles play it alike.
        fights += [it for it in trials if it.full["pings"] + it.metronome["pings"] > 0]

    def full_over_metronome(key: str) -> float:
        return average(key, [it.full for it in fights]) / average(key, [it.metronome for it in fights])

    damage, points = full_over_metronome("damage"), full_over_metronome("points")
    print(f"\nIn the missions with a sea, full takes {damage:.2f} times the metronome's damage,", end=" ")
    print(f"and scores {points:.2f} times its points.\n")
    return is_kind and damage <= 0.5 and points >= 2


def meet_the_maw(pool: ThreadPoolExecutor, seeds: range) -> bool:
    """Returns whether the Maw wrecks each metronome in most seeds."""
    print_row("Period, s", "Wrecked by the Maw", "Damage")
    print("|---" * 3 + "|")
    holds = True
    for period in PERIODS:
        futures = [pool.submit(keep_time, "the-maw", seed, "--period", str(period)) for seed in seeds]
        runs = [future.result() for future in futures]
        wrecks = sum(map(was_wrecked, runs))
        print_row(str(period), f"{wrecks} of {len(seeds)}", f"{average('damage', runs):.2f}")
        holds &= wrecks > len(seeds) / 2
    return holds


def main(seeds: range) -> bool:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return all([compare_styles(pool, seeds), meet_the_maw(pool, seeds)])


if __name__ == "__main__":
    sys.exit(not main(range(1, int(sys.argv[1]) + 1)))
