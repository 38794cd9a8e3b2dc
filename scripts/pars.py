"""Sets each campaign mission's pars from the median of a sweep by the pilot with a person's limits.

One rule serves every mission, so that no par is fitted to a run.
"""

import math
import os
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

from skill import Summary, game, is_won, play

ASSETS = Path(__file__).parent.parent / "assets"
PAR = re.compile(r"par: \(fuel: [\d.]+, seconds: (\d+), points: \d+\)")
# A person burns less exactly than the pilot, and stops to read and to plan.
FUEL_MARGIN = 1.25
TIME_MARGIN = 1.75


def points_a_second() -> int:
    found = re.search(r"second_under_par: (\d+)", (ASSETS / "data/points.ron").read_text())
    assert found, "points.ron has no second_under_par"
    return int(found[1])


def set_pars(mission: str, wins: list[Summary]) -> str:
    path = ASSETS / f"missions/{mission}.ron"
    text = path.read_text()
    old = PAR.search(text)
    assert old, f"{path} has no par"
    old_seconds = int(old[1])
    fuel = round(median(run["fuel_burned"] for run in wins) * FUEL_MARGIN, 2)
    seconds = math.ceil(median(run["seconds"] for run in wins) * TIME_MARGIN / 10) * 10

    def points_under_new_par(run: Summary) -> int:
        spare, spare_before = (max(0, par - run["seconds"]) for par in (seconds, old_seconds))
        return int(run["points"] + (spare - spare_before) * points_a_second())

    points = int(round(median(map(points_under_new_par, wins)), -2))
    par = f"par: (fuel: {fuel}, seconds: {seconds}, points: {points})"
    path.write_text(text.replace(old[0], par))
    return f"| `{mission}` | {len(wins)} | {fuel} | {seconds} | {points} |"


def main() -> None:
    seeds = range(1, int(sys.argv[1]) + 1)
    print("| Mission | Wins | Fuel | Seconds | Points |\n|---|---|---|---|---|")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        missions = game("missions").split()
        jobs = {it: [pool.submit(play, it, seed, "full") for seed in seeds] for it in missions}
        for mission, futures in jobs.items():
            runs = [future.result() for future in futures]
            print(set_pars(mission, [run for run in runs if is_won(run)]), flush=True)


if __name__ == "__main__":
    main()
