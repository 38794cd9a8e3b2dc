"""Prints the tables of whole voyages in docs/difficulty.md, and fails unless their figures hold."""

import json
import os
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from statistics import mean

from skill import Summary, game, is_won

# The data files were tuned on seeds below this.
FIRST_SEED = int(os.environ.get("FIRST_SEED", 600))
MIDDLE_TIER = "5"
# Two builds are plainly different if they share no more than this much of the smaller one.
MOST_SHARED = 0.4
LEAST_BUILDS = 6
TRIALS = {
    "Tier 1": ["--tier", "1"],
    "Tier 1, random picks": ["--tier", "1", "--picks", "random"],
    "Tier 5, good picks": ["--tier", MIDDLE_TIER],
    "Tier 5, random picks": ["--tier", MIDDLE_TIER, "--picks", "random"],
    "Tier 10": ["--tier", "10"],
    "Tier 1, only the advice": ["--tier", "1", "--style", "plain", "--difficulty", "gentle"],
}


def play(seed: int, options: list[str]) -> Summary:
    pilot = ["--pilot", "--limited", "--fps", "10", "--threads", "1"]
    summary: Summary = json.loads(game("simulate", "expedition", "--seed", str(seed), *pilot, *options))
    if summary["outcome"] is None:
        print(f"Stuck on seed {seed} with {options}: {summary}", file=sys.stderr)
    return summary


def worlds_in_a_system(runs: list[Summary]) -> float:
    """The mean number of worlds that are reached before the fleet, in the systems that were finished."""
    finished = [run["worlds_reached"][: None if is_won(run) else -1] for run in runs]
    return float(mean([count for counts in finished for count in counts] or [0]))


def different_builds(builds: list[set[str]]) -> int:
    """The most of these builds that can be chosen so that every two are plainly different."""

    def most_with(index: int) -> int:
        own = builds[index]
        rest = [it for it in builds[:index] if len(own & it) <= MOST_SHARED * min(len(own), len(it))]
        return 1 + different_builds(rest)

    return max(map(most_with, range(len(builds))), default=0)


def main(seeds: int) -> bool:
    print("| Trial | Won | Ended in system 1, 2, 3 | Worlds in a system | Fittings in a win | Minutes |")
    print("|---" * 6 + "|")
    results = {}
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        jobs = {
            name: [pool.submit(play, FIRST_SEED + seed, options) for seed in range(seeds)]
            for name, options in TRIALS.items()
        }
        for name, futures in jobs.items():
            runs = results[name] = [future.result() for future in futures]
            won = [run for run in runs if is_won(run)]
            ends = Counter(len(run["worlds_reached"]) for run in runs if not is_won(run))
            cells = [
                name, f"{len(won)} of {seeds}", ", ".join(str(ends[system]) for system in (1, 2, 3)),
                f"{worlds_in_a_system(runs):.2f}", f"{mean([len(it['fittings']) for it in won] or [0]):.0f}",
                f"{mean([it['seconds'] for it in won] or [0]) / 60:.0f}",
            ]
            print("|", " | ".join(cells), "|", flush=True)
    first, varied, good, by_chance, last, advised = results.values()
    wins = [sum(map(is_won, runs)) for runs in (first, good, by_chance, last)]
    winners = filter(is_won, first + varied + good + by_chance)
    builds = different_builds([set(run["fittings"]) for run in winners])
    daring, safe = worlds_in_a_system(first), worlds_in_a_system(advised)
    print(f"\nPlainly different builds that won: {builds}")
    rules = {
        "Tier 1 is won about three times in four": 0.58 <= wins[0] / seeds <= 0.92,
        "Tier 10 is won at most once in five": wins[3] <= seeds / 5,
        "Good picks win at least twice as often as random ones": wins[1] >= max(1, 2 * wins[2]),
        "Six builds win": builds >= LEAST_BUILDS,
        "Daring reaches a third more worlds": daring >= safe * 4 / 3,
        "No voyage is stuck": all(run["outcome"] for runs in results.values() for run in runs),
    }
    for rule in (rule for rule, holds in rules.items() if not holds):
        print(f"This does not hold: {rule}", file=sys.stderr)
    return all(rules.values())


if __name__ == "__main__":
    sys.exit(not main(int(sys.argv[1])))
