"""Prints what each fitting is worth, and fails if one is dead or dominant.

A fitting that acts in a sea plays the standard fights of species.py, a rescue and a flotilla. One that
acts between seas plays the first system of a voyage. Each run is compared with the same seed without it.
"""

import json
import os
import re
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from statistics import geometric_mean, mean
from tempfile import TemporaryDirectory
from typing import NamedTuple, Optional

from skill import game
from species import (
    ADDED_ROOM, FIGHTS, PLAIN, PLAIN_FISH, SPECIES_FILE, TICKS_PER_SECOND, Fight, Machine, Shoal, cost,
    fight_mission, plain_shoal, write_mod,
)

VOYAGE_DATA = SPECIES_FILE.parent / "expedition"
# The careful pilot dodges nearly everything, so only the careless one shows what armour is worth.
PILOTS = {"Careful": "full", "Careless": "metronome"}
# The careless pilot is stopped by these whatever it carries.
BOSSES = {"Maw", "Warden"}
# A fitting is dead unless it saves one of the pilots this share of the fights in which it acts.
LEAST_SAVING = 0.03
# These change what is carried from one sea to the next, or need a flyby. Each is judged by the figure
# that its card promises to move.
BETWEEN_SEAS = {
    "storm-jar": "seconds_played", "false-wake": "fleet_seconds", "ram-scoop": "fleet_seconds",
    "hatchery": "prized_fish", "springboard": "fleet_seconds", "express-winch": "fleet_seconds",
    "swim-bladder": "fleet_seconds", "reef-credit": "prized_fish_kept",
}
# A system gives fewer figures than twelve fights do, so it is played on this many times the seeds.
SYSTEMS_PER_SEED = 4

School = tuple[Shoal, ...]
PLAIN_SCHOOL: School = (plain_shoal(), Shoal(PLAIN, ADDED_ROOM))
# These fittings ask for a certain kind of school, and their cards say so.
OWN_SCHOOLS: dict[str, School] = {
    "cornered": (plain_shoal(),),
    "early-riser": (plain_shoal(), Shoal("snapper", 80), Shoal("lanternfish", 80)),
    "menagerie": (plain_shoal(), *(Shoal(it, 130) for it in ("snapper", "tang", "mackerel", "anthias"))),
    "remoras": (plain_shoal(), Shoal(PLAIN, 900)),
    "sardine-tin": (plain_shoal(), Shoal(PLAIN, 900), Shoal("snapper", ADDED_ROOM)),
}


class Fitting(NamedTuple):
    id: str
    name: str
    rarity: str
    school: School


class Trial(NamedTuple):
    """One fight, for one pilot with one school."""

    fight: str
    pilot: str
    school: School


class SystemResult(NamedTuple):
    """What one system came to."""

    # For each world that was dived. Less is better.
    fleet_seconds: float
    # For each world that was dived. Less is better.
    seconds_played: float
    # Sheltered, or still in the school at the end.
    prized_fish: float
    # Only those that are still in the school.
    prized_fish_kept: float


def offered_fittings() -> list[Fitting]:
    species_of = re.findall(r'name: "(\w+)",.* gives: "([\w-]+)"', SPECIES_FILE.read_text())
    entry = r'id: "([\w-]+)", name: "([^"]+)",.*\s+rarity: (\w+),(?:.* with: "([\w-]+)")?'
    fittings = []
    for id, name, rarity, needs in re.findall(entry, (VOYAGE_DATA / "fittings.ron").read_text()):
        givers = [Shoal(species, ADDED_ROOM) for species, gift in species_of if gift == needs]
        school = (plain_shoal(), *givers) if givers else OWN_SCHOOLS.get(id, PLAIN_SCHOOL)
        fittings.append(Fitting(id, name, rarity, school))
    return [it for it in fittings if it.rarity != "Innate"]


def rescue_mission(school: School, fittings: list[str]) -> str:
    """A whole dive: a fall from orbit, guards round a pod, and an ambush once that is on the rope."""
    schools = [f'(species: "{it.species}", count: {it.heads}, home: (0, -400))' for it in school]
    return f"""(
        version: 4, fittings: {json.dumps(fittings)}, start: Orbit((around: "Pool", distance: 200)),
        bodies: [(name: "Pool", mass: 23333, radius: 100, atmosphere: 24, sea: (
            ocean: "reef", width: 6000, depth: 1800, landing: (-100, 100),
            schools: [{", ".join(schools)}, (species: "{PLAIN}", count: {PLAIN_FISH}, home: (2100, -900))],
            enemies: [(kind: "bastion", at: (1000, -1680)), (kind: "sower", at: (1500, -1200))],
            pods: [(name: "Pod", at: (1400, -1740))],
            raids: [(name: "Ambush", at: (1400, -700), radius: 1500, waves: [[
                (kind: "mite", count: 5, at: (900, -900)), (kind: "stalker", count: 2, at: (1800, -900)),
            ]])],
        ))],
        goals: [
            (task: Plunge("Pool"), text: "Dive"), (task: Rescue("Pod"), text: "Raise it"),
            (task: Repel("Ambush"), text: "Finish it"),
        ],
        scenes: [(when: Latched("Pod"), arrive: ["Ambush"])],
    )"""


def flotilla_mission(school: School, fittings: list[str]) -> str:
    """Skiffs that only a slam opens, so that the fittings of the leap have work to do."""
    skiffs = Fight("Flotilla", [Machine("skiff", x, 0) for x in (500, 1100, 1700)])
    return fight_mission(skiffs, school, fittings).replace('kind: "skiff"', 'kind: "skiff", seals: [Slam]')


OTHER_MISSIONS = {"Rescue": rescue_mission, "Flotilla": flotilla_mission}


def trials_of(school: School) -> list[Trial]:
    fights = [fight.name for fight in FIGHTS] + list(OTHER_MISSIONS)
    pairs = [(fight, pilot) for pilot in PILOTS for fight in fights]
    fair = [(fight, pilot) for fight, pilot in pairs if pilot == "Careful" or fight not in BOSSES]
    return [Trial(fight, pilot, school) for fight, pilot in fair]


def mean_cost(trial: Trial, fitting: Optional[str], mod: Path, seeds: int) -> float:
    fittings = [fitting] if fitting else []
    fight = next((it for it in FIGHTS if it.name == trial.fight), None)
    if fight:
        text = fight_mission(fight, trial.school, fittings)
    else:
        text = OTHER_MISSIONS[trial.fight](trial.school, fittings)
    with TemporaryDirectory() as folder:
        file = Path(folder, "trial.ron")
        file.write_text(text)
        # One wreck costs as much as ten fights, and would swamp an ordinary mean.
        style = PILOTS[trial.pilot]
        costs = [cost(file, mod, seed, style, counts_mending=True) for seed in range(1, seeds + 1)]
        return geometric_mean(costs)


def compare_in_fights(pool: ThreadPoolExecutor, fittings: list[Fitting], mod: Path, seeds: int) -> bool:
    write_mod(mod)
    jobs: dict[tuple[Trial, Optional[str]], Future[float]] = {}
    for fitting in fittings:
        for key in [(trial, id) for trial in trials_of(fitting.school) for id in (None, fitting.id)]:
            if key not in jobs:
                jobs[key] = pool.submit(mean_cost, *key, mod, seeds)

    def share(fitting: Fitting, trials: list[Trial]) -> float:
        costs = [(jobs[it, fitting.id].result(), jobs[it, None].result()) for it in trials]
        acting = [(own, usual) for own, usual in costs if own != usual] or [(1.0, 1.0)]
        return geometric_mean(own / usual for own, usual in acting)

    shares = {it: [share(it, [trial]) for trial in trials_of(it.school)] for it in fittings}
    all_trials = trials_of(PLAIN_SCHOOL)
    winners = [min(fittings, key=lambda it: shares[it][place]) for place in range(len(all_trials))]
    print("| Fitting | Rarity | Acts in | Careful | Careless | Helps most in | Best of all in |")
    print("|---" * 7 + "|")
    holds = True
    for fitting in fittings:
        own = trials_of(fitting.school)
        by_pilot = [share(fitting, [it for it in own if it.pilot == pilot]) for pilot in PILOTS]
        least, best = min(zip(shares[fitting], own))
        is_dead, wins = min(by_pilot) > 1 - LEAST_SAVING, winners.count(fitting)
        cells = [
            fitting.name + " (dead)" * is_dead, fitting.rarity, str(sum(it != 1 for it in shares[fitting])),
            *(f"{it:.0%}" for it in by_pilot), f"{best.fight}, {least:.0%}", str(wins),
        ]
        print("|", " | ".join(cells), "|")
        # Among a few fittings, one is bound to be the best in many trials.
        holds &= not is_dead and (wins <= len(all_trials) / 3 or len(fittings) < len(all_trials))
    return holds


def play_system(fitting: Optional[str], seed: int) -> SystemResult:
    """Plays a voyage of one system, in a ship that starts with `fitting` in place of its own rule."""
    with TemporaryDirectory() as mod:
        data = Path(mod, "data/expedition")
        data.mkdir(parents=True)
        rules, ships = ((VOYAGE_DATA / name).read_text() for name in ("rules.ron", "ships.ron"))
        (data / "rules.ron").write_text(rules.replace("systems: 3", "systems: 1"))
        (data / "fittings.ron").write_text((VOYAGE_DATA / "fittings.ron").read_text())
        (data / "ships.ron").write_text(ships.replace('rule: "gannet"', f'rule: "{fitting or "gannet"}"'))
        pilot = ["--pilot", "--limited", "--fps", "10", "--threads", "1", "--seed", str(seed)]
        folders = ["--assets", mod, "--data-dir", f"{mod}/saves"]
        run = json.loads(game("simulate", "expedition", *folders, *pilot))
        saved = Path(mod, "saves/progress.toml").read_text()

    def number(key: str) -> float:
        return float(re.findall(rf"(?m)^{key} = (.+)$", saved)[0])

    # The last checkpoint's tick is that of the plunge toward the flagship.
    fleet_seconds, worlds = number("tick") / TICKS_PER_SECOND - number("delay"), len(run["worlds"])
    kept = sum(heads for kind, heads in run["school"].items() if kind != "sardine")
    return SystemResult(fleet_seconds / worlds, run["seconds"] / worlds, run["fish_saved"] + kept, kept)


def compare_on_crossings(pool: ThreadPoolExecutor, fittings: list[Fitting], seeds: int) -> bool:
    def start(fitting: Optional[str]) -> list[Future[SystemResult]]:
        return [pool.submit(play_system, fitting, seed) for seed in range(1, seeds * SYSTEMS_PER_SEED + 1)]

    without, jobs, holds = start(None), {it: start(it.id) for it in fittings}, True
    print("\n| Fitting | Rarity | Figure | Without | With |\n|---|---|---|---|---|")
    for fitting, futures in jobs.items():
        figure = BETWEEN_SEAS[fitting.id]
        usual, own = (mean(getattr(it.result(), figure) for it in runs) for runs in (without, futures))
        share = own / usual if "seconds" in figure else usual / own
        is_dead, is_dominant = share > 1 - LEAST_SAVING, share < 0.5
        cells = [fitting.name + " (dead)" * is_dead, fitting.rarity, figure.replace("_", " ").capitalize()]
        print("|", " | ".join(cells), f"| {usual:.1f} | {own:.1f} |")
        holds &= not is_dead and not is_dominant
    return holds


def main(seeds: int, only: list[str]) -> bool:
    fittings = [it for it in offered_fittings() if it.id in only or not only]
    in_seas = [it for it in fittings if it.id not in BETWEEN_SEAS]
    between_seas = [it for it in fittings if it.id in BETWEEN_SEAS]
    with TemporaryDirectory() as mod, ThreadPoolExecutor(os.cpu_count()) as pool:
        return all([
            not in_seas or compare_in_fights(pool, in_seas, Path(mod), seeds),
            not between_seas or compare_on_crossings(pool, between_seas, seeds),
        ])


if __name__ == "__main__":
    sys.exit(not main(int(sys.argv[1]), sys.argv[2:]))
