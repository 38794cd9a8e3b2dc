"""Prints how much each species helps in ten standard fights, and fails unless they all matter.

Every run starts with the same plain escort, of a fish that has no trait, and adds one strong shoal to it.
"""

import json
import os
import re
import shutil
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from typing import NamedTuple, Sequence

from skill import game

SPECIES_FILE = Path(__file__).parent.parent / "assets/data/species.ron"
PLAIN = "plain"
PLAIN_SPECIES = f"""(name: "{PLAIN}", art: "fish/sardine", length: 25, about: "It has no trait.")"""
PLAIN_FISH = 600
ADDED_ROOM = 450
ESCORT_ROOM = 1500
# The machines arrive at this time, when the escort has been gathered.
GATHERING_SECONDS = 10
# A run that is not won in this long is stopped, and costs all of it.
LONGEST_SECONDS = 150
# The time that a player would give to save a whole hull.
SECONDS_PER_HULL = 60
TICKS_PER_SECOND = 60
PODIUM = 3
# These guard or build up a school, and do not shorten a fight. docs/difficulty.md says what each is for.
FOR_SOMETHING_ELSE = {"sardine", "fry", "butterflyfish"}


class Machine(NamedTuple):
    kind: str
    x: int
    y: int


class Fight(NamedTuple):
    name: str
    machines: list[Machine]


class Shoal(NamedTuple):
    species: str
    heads: int
    room_of_one: float = 1.0


def plain_shoal() -> Shoal:
    return Shoal(PLAIN, PLAIN_FISH)


def pack(count: int, x: int, y: int) -> list[Machine]:
    return [Machine("mite", x + index % 3 * 90, y - index // 3 * 90) for index in range(count)]


# Each is a group of machines that the campaign holds. They are a fixed measure, so never change one to suit
# a trait.
FIGHTS = [
    Fight("Harvester", [Machine("harvester", 700, -1050), *pack(2, 600, -500)]),
    Fight("Trawler", [Machine("trawler", 900, -600), *pack(2, 600, -400)]),
    Fight("Mimic", [Machine("mimic", 800, -600), *pack(3, 700, -850)]),
    Fight("Bastions", [Machine("bastion", 600, -1080), Machine("bastion", 1150, -1080)]),
    Fight("Brood", [*pack(6, 600, -400), *pack(6, -1300, -400)]),
    Fight("Stalkers", [Machine("stalker", 700, -500), Machine("stalker", 900, -900)]),
    Fight("Sower", [Machine("sower", 900, -500), Machine("bastion", 700, -1080), *pack(3, 600, -700)]),
    Fight("Whalers", [Machine("skiff", 500, -80), Machine("skiff", 1100, -80), Machine("crane", 1500, -80)]),
    Fight("Maw", [Machine("maw", 900, -650)]),
    Fight("Warden", [Machine("warden", 900, -650)]),
]


def room_of_species() -> dict[str, float]:
    """The room that one fish takes, for each species that gives a trait."""
    found = re.findall(r'name: "(\w+)",.* gives: "[\w-]+"(?:, room: ([\d.]+))?', SPECIES_FILE.read_text())
    return {name: float(room or 1) for name, room in found}


def fight_mission(fight: Fight, school: Sequence[Shoal], fittings: list[str]) -> str:
    """A mission in which the pilot gathers `school`, and then meets the machines of `fight`."""
    names = [f'"{machine.kind} {number}"' for number, machine in enumerate(fight.machines)]
    placed = zip(names, fight.machines)
    enemies = [f'(name: {name}, kind: "{it.kind}", at: ({it.x}, {it.y}))' for name, it in placed]
    goals = [f'(task: Destroy({name}), text: "Wreck it")' for name in names]
    schools = [
        f'(species: "{it.species}", count: {it.heads}, home: ({-150 if place else -450}, -600), '
        "range: (20, 20))"
        for place, it in enumerate(school)
    ]
    room = min(round(sum(it.heads * it.room_of_one for it in school)), ESCORT_ROOM)
    return f"""(
        version: 4, fittings: {json.dumps(fittings)}, start: Sea(planet: "Pool", at: (-300, -600)),
        bodies: [(name: "Pool", mass: 23333, radius: 100, atmosphere: 24, sea: (
            ocean: "reef", width: 6000, depth: 1200,
            schools: [
                {", ".join(schools)},
                (species: "{PLAIN}", count: 1200, home: (2100, -350), range: (150, 60)),
            ],
            spots: [(name: "Start", at: (-300, -600), radius: 60)],
            enemies: [{", ".join(enemies)}],
        ))],
        goals: [
            (task: Gather("Pool", {room - 40}), text: "Gather"),
            (task: Reach("Start"), text: "Take your place"),
            {", ".join(goals)}
        ],
        scenes: [(when: Time({GATHERING_SECONDS}), arrive: [{", ".join(names)}])],
    )"""


def cost(file: Path, mod: Path, seed: int, style: str = "full", counts_mending: bool = False) -> float:
    """The seconds that a fight takes, and so many more for the harm that it does."""
    pilot = ["--pilot", "--limited", "--fps", "10", "--threads", "1", "--seconds", str(LONGEST_SECONDS)]
    pilot += ["--style", style]
    run = json.loads(game("simulate", str(file), "--assets", str(mod), "--seed", str(seed), *pilot))
    # Ticks are finer than the summary's whole seconds, but a retry winds them back.
    seconds = run["seconds"] if run["retries"] else run["tick"] / TICKS_PER_SECOND
    harm = run["retries"] + 1 - run["ship"]["hull"] if counts_mending else run["damage"]
    return float(seconds - GATHERING_SECONDS + harm * SECONDS_PER_HULL)


def write_mod(mod: Path) -> None:
    """Copies the data files, so that an edit needs no build, and adds the plain fish."""
    shutil.copytree(SPECIES_FILE.parent, mod / "data")
    listed = SPECIES_FILE.read_text().rstrip().removesuffix("]")
    (mod / "data" / SPECIES_FILE.name).write_text(f"{listed}{PLAIN_SPECIES}]")


def measure(seeds: int) -> dict[str, list[float]]:
    """Each species' mean cost in each fight."""
    rooms = {PLAIN: 1.0, **room_of_species()}
    with TemporaryDirectory() as folder, ThreadPoolExecutor(os.cpu_count()) as pool:
        mod = Path(folder, "mod")
        write_mod(mod)

        def start(fight: Fight, species: str) -> list[Future[float]]:
            file = Path(folder, f"{fight.name}-{species}.ron")
            added = Shoal(species, round(ADDED_ROOM / rooms[species]), rooms[species])
            file.write_text(fight_mission(fight, [plain_shoal(), added], []))
            return [pool.submit(cost, file, mod, seed) for seed in range(1, seeds + 1)]

        jobs = {species: [start(fight, species) for fight in FIGHTS] for species in rooms}
        return {name: [mean(run.result() for run in runs) for runs in row] for name, row in jobs.items()}


def main(seeds: int) -> bool:
    costs = measure(seeds)
    plain = costs.pop(PLAIN)
    orders = [sorted(costs, key=lambda species: costs[species][fight]) for fight in range(len(FIGHTS))]
    print("|", " | ".join(["Species", *(fight.name for fight in FIGHTS), "Best in", "Top three in"]), "|")
    print("|---" * (len(FIGHTS) + 3) + "|")
    print("|", " | ".join(["Plain, in seconds", *(f"{it:.1f}" for it in plain), "", ""]), "|")
    holds = True
    for species, row in costs.items():
        places = [order.index(species) for order in orders]
        shares = [f"{own / usual:.0%}" for own, usual in zip(row, plain)]
        cells = [f"**{share}**" if place < PODIUM else share for share, place in zip(shares, places)]
        wins, podiums = places.count(0), sum(place < PODIUM for place in places)
        print("|", " | ".join([species.capitalize(), *cells, str(wins), str(podiums)]), "|")
        holds &= wins <= len(FIGHTS) / 3 and (podiums > 0 or species in FOR_SOMETHING_ELSE)
    return holds


if __name__ == "__main__":
    sys.exit(not main(int(sys.argv[1])))
