"""Prints the table of docs/difficulty.md: how each of the pilot's styles fares, with a person's limits."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from statistics import mean
from typing import Any

Summary = dict[str, Any]

FIRST_SYSTEM = 7
# Damage is summed in single precision, so a whole hull can come to just under 1.
WHOLE_HULL = 0.9999
# A blind pilot can be stuck for good, so it gets this many seconds. Most are wrecked in the first.
BLIND_SECONDS = (100, 500)


def game(*words: str) -> str:
    return subprocess.check_output([os.environ["TIDEWELL"], *words], text=True)


def play(mission: str, seed: int, style: str, *more: str) -> Summary:
    pilot = ["--pilot", "--limited", "--style", style, "--fps", "10", "--threads", "1"]
    summary: Summary = json.loads(game("simulate", mission, "--seed", str(seed), *pilot, *more))
    if style != "blind" and not is_won(summary):
        print(mission, seed, style, *more, summary, file=sys.stderr)
    return summary


def is_won(run: Summary) -> bool:
    return bool(run["outcome"] == "won")


def was_wrecked(run: Summary) -> bool:
    return bool(run["ship"]["hull"] == 0 or run["retries"] > 0 and run["damage"] >= WHOLE_HULL)


def blunder(mission: str, seed: int) -> Summary:
    for seconds in BLIND_SECONDS:
        run = play(mission, seed, "blind", "--seconds", str(seconds))
        if is_won(run) or was_wrecked(run):
            break
    return run


def trial(mission: str, seed: int) -> list[Summary]:
    gentle = play(mission, seed, "plain", "--difficulty", "gentle")
    return [play(mission, seed, "full"), play(mission, seed, "plain"), gentle, blunder(mission, seed)]


def cells(runs: tuple[Summary, ...]) -> list[str]:
    ranks = "".join(sorted({run["rank"] for run in runs if run["rank"]}, key="CBAS".index))
    points, seconds, damage = (mean(run[key] for run in runs) for key in ("points", "seconds", "damage"))
    return [str(sum(map(is_won, runs))), f"{points:,.0f} {ranks}", f"{seconds:.0f}", f"{damage:.2f}"]


def main(seeds: int) -> bool:
    columns = ("won", "points", "seconds", "damage")
    heads = [f"{style} {column}" for style in ("Full", "Plain") for column in columns]
    print("|", " | ".join(["Mission", *heads, "Plain won on Gentle", "Blind won", "Blind wrecked"]), "|")
    print("|---" * 12 + "|")
    holds, totals = True, [0.0, 0.0]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        missions = game("missions").split()
        jobs = [[pool.submit(trial, it, seed) for seed in range(1, seeds + 1)] for it in missions]
        for number, (mission, futures) in enumerate(zip(missions, jobs)):
            full, plain, gentle, blind = zip(*(future.result() for future in futures))
            wrecks = sum(map(was_wrecked, blind))
            counts = [sum(map(is_won, gentle)), sum(map(is_won, blind)), wrecks]
            row = [f"`{mission}`", *cells(full), *cells(plain), *map(str, counts)]
            print("|", " | ".join(row), "|", flush=True)
            totals = [it + mean(run["points"] for run in runs) for it, runs in zip(totals, (full, plain))]
            holds &= sum(map(is_won, full)) >= 0.9 * seeds and all(map(is_won, gentle))
            holds &= all(map(is_won, plain)) if number < FIRST_SYSTEM else wrecks >= 0.8 * seeds
            holds &= number > 0 or all(map(is_won, blind))
    full_points, plain_points = totals
    print(f"\nFull scores {full_points:,.0f} in all, and plain {plain_points:,.0f}:", end=" ")
    print(f"{full_points / plain_points:.1f} times as much.")
    return holds and full_points >= 2 * plain_points


if __name__ == "__main__":
    sys.exit(not main(int(sys.argv[1])))
