//! Missions whose shapes and numbers are drawn from the edges of their limits.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use tidewell::Simulation;

use crate::Play;

/// In sea units a second. A boost with the fastest current behind it is well under this.
const FASTEST_AT_SEA: f32 = 2500.0;
/// Above this height the ship is on its climb to orbit, which is faster.
const CLIMBING: (f32, f32) = (700.0, 5000.0);
/// The tightest orbit round the heaviest body is about half of this.
const FASTEST_IN_SPACE: f32 = 1e6;

struct Luck(Pcg32);

impl Luck {
    fn pick<T: Copy>(&mut self, of: &[T]) -> T {
        *of.choose(&mut self.0).unwrap()
    }

    /// None, one or many copies.
    fn some(&mut self, most: usize, thing: &str) -> String {
        format!("{thing},").repeat(self.pick(&[0, 1, most]))
    }

    /// Slivers, specks, lines, knots, and one that stands out of the water.
    fn rock(&mut self, edge: f32, depth: f32) -> String {
        let x = self.pick(&[150.0, 500.0, edge - 300.0]);
        let y = self.pick(&[-depth, -300.0, -1.0]);
        let corners: &[(f32, f32)] = self.pick(&[
            &[(0.0, 0.0), (0.001, 0.0), (0.0, 0.001)][..],
            &[(0.0, 0.0), (1.0, 1.0), (0.0, 0.0)],
            &[(0.0, 0.0), (150.0, 0.0), (300.0, 0.0)],
            &[(0.0, 0.0), (300.0, 0.01), (300.0, 0.0)],
            &[(0.0, 0.0), (300.0, 200.0), (300.0, 0.0), (0.0, 200.0)],
            &[(0.0, 0.0), (0.0, 0.0), (300.0, 0.0), (300.0, 300.0), (300.0, 300.0)],
        ]);
        format!("{:?},", corners.iter().map(|(dx, dy)| (x + dx, y + dy)).collect::<Vec<_>>())
    }

    fn sea(&mut self) -> String {
        let (width, depth) =
            (self.pick(&[2000.0, 2000.0, 20_000.0]), self.pick(&[500.0, 500.0, 6000.0]));
        let (edge, tide) = (width / 2.0, self.pick(&[0.0, depth / 4.0]));
        let places =
            [(0.0, -200.0), (0.0, -201.0), (-edge, -200.0), (0.0, 0.0), (-60.0, 60.0 - depth)];
        let [a, b, c, d, e] = [(); 5].map(|()| format!("{:?}", self.pick(&places)));
        let rocks: String =
            (0..self.0.random_range(0..4)).map(|_| self.rock(edge, depth)).collect();
        let floor =
            self.pick(&["", "(0, -490)", "(-9, -490), (-9, -490)", "(900, -490), (-900, -450)"]);
        let kind = self.pick(&[
            "mine",
            "mite",
            "sower",
            "trawler",
            "stalker",
            "harvester",
            "maw",
            "foundry",
        ]);
        let ocean = self.pick(&["reef", "kelp", "ice", "vents", "storm", "abyss"]);
        let (fish, range) = (self.pick(&[0, 1, 300]), self.pick(&[0.0, width]));
        let (span, reach) = (self.pick(&[40, 4000]), self.pick(&[40, 30_000]));
        let (rest, wave) = (self.pick(&[0, 60]), self.pick(&[1, 60]));
        let schools = self.some(
            3,
            &format!("(species: \"sardine\", count: {fish}, home: {a}, range: ({range}, {range}))"),
        );
        let enemies = self.some(40, &format!("(kind: \"{kind}\", at: {b})"));
        let hazards = self.some(200, &c);
        let currents = self.some(
            32,
            &format!("(from: (0, -220), to: (0, {}), width: {span}, speed: 600)", reach - 220),
        );
        format!(
            r#"(ocean: "{ocean}", width: {width}, depth: {depth}, tide: {tide}, floor: [{floor}], rocks: [{rocks}],
            schools: [{schools}], enemies: [{enemies}], hazards: [{hazards}], currents: [{currents}],
            pods: [(name: "Pod", at: {d}, crew: 99), (name: "Twin", at: {d})],
            raids: [(name: "Raid", at: {e}, radius: 20000, rest: {rest}, waves: [[(kind: "{kind}", count: {wave}, at: {e})]])])"#
        )
    }

    fn mission(&mut self) -> String {
        let (gravity, fuel) = (self.pick(&[0.001, 15.0, 1000.0]), self.pick(&[0, 1]));
        let [mass, moon] = [(); 2].map(|()| self.pick(&[0.001, 23_000.0, 1e9]));
        let (radius, air) = (self.pick(&[5.0, 100.0, 5000.0]), self.pick(&[24.0, 1000.0]));
        let [start, far] = [(); 2].map(|()| {
            let (out, shape) = (self.pick(&[1.2, 11.0]), self.pick(&[0.0, 0.0, 0.9]));
            let distance = (radius + air + 20.0) * out / (1.0 - shape);
            format!(
                "(around: \"Mere\", distance: {distance}, eccentricity: {shape}, phase: {})",
                self.pick(&[0, 90, -720])
            )
        });
        let start = match self.0.random_ratio(1, 3) {
            true => format!("Orbit({start})"),
            false => "Sea(planet: \"Mere\", at: (0, -200))".to_owned(),
        };
        format!(
            r#"(version: 3, gravity: {gravity}, fuel: {fuel}, start: {start}, goals: [(task: Rescue("Pod"), text: "Do"), (task: Breach, text: "Go")],
            bodies: [(name: "Mere", mass: {mass}, radius: {radius}, atmosphere: {air}, sea: {}),
                (name: "Moon", mass: {moon}, radius: 5, orbit: {far})])"#,
            self.sea()
        )
    }
}

#[test]
fn any_mission_that_is_accepted_plays_ten_seconds_with_no_panic_nan_or_runaway() {
    let file = tempfile::Builder::new().suffix(".ron").tempfile().unwrap();
    let path = file.path().to_str().unwrap();
    // `EDGE_SEEDS=2000` looks farther.
    let seeds = std::env::var("EDGE_SEEDS").map_or(60, |count| count.parse().unwrap());
    let mut played = 0;
    for seed in 0..seeds {
        let mission = Luck(Pcg32::seed_from_u64(seed)).mission();
        std::fs::write(path, &mission).unwrap();
        println!("seed {seed}");
        let flown_by = if seed % 2 == 0 { &["--pilot"][..] } else { &[] };
        let Ok(mut game) = Simulation::new([&[path, "--fps", "4"], flown_by].concat()) else {
            continue;
        };
        game.feed("0 key Space down\n0 key W down\n0.5 key F down\n1 key C down").unwrap();
        for _ in 0..40 {
            game.run_for(0.25);
            let (ship, speed) = (game.ship(), game.velocity().length());
            let most = match game.summary().view {
                Some("ocean") if ship.y > CLIMBING.0 => CLIMBING.1,
                Some("ocean") => FASTEST_AT_SEA,
                _ => FASTEST_IN_SPACE,
            };
            let is_finite = [ship.x, ship.y, ship.heading, ship.fuel, ship.hull]
                .iter()
                .all(|it| it.is_finite());
            assert!(is_finite && speed < most, "{ship:?} in {mission}");
        }
        played += 1;
    }
    assert!(played > seeds / 3, "only {played} were accepted");
}
