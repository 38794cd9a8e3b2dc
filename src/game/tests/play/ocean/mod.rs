//! The dive, played by keyboard and pad in small seas made for the purpose.

mod answers;
mod bosses;
mod calling;
mod counters;
mod enemies;
mod escort;
mod fish;
mod fittings;
mod goals;
mod kept;
mod limits;
mod pairs;
mod players;
mod points;
mod rescue;
mod run_commands;
mod seals;
mod seating;
mod secrets;
mod staging;
mod stealth;
mod surface;
mod tactics;
mod together;
mod touch;
mod traits;
mod voyage;
mod voyage_fittings;
mod water;
mod weapons;

use bevy::prelude::*;
use tidewell_content::{AssetFiles, EnemyKindId};
use tidewell_game::headless::SteppedGame;
use tidewell_math::flock::Fish;
use tidewell_math::kepler::Motion;
use tidewell_math::train::Follower;
use tidewell_sim::combat::{Enemy, Guard, Health, Origin, SpawnEnemy};
use tidewell_sim::ocean::{Escort, Schools, Stance};
use tidewell_sim::{PlayerAccess, Progress, Session};

/// A sea 5,000 wide and 1,400 deep. The ship starts at (0, -700), facing right.
#[derive(Deref, DerefMut)]
struct Tank(SteppedGame);

/// One enemy, as the player sees it.
#[derive(Clone, Copy, Debug)]
struct Seen {
    at: Vec2,
    /// The share of its hull that is left, from 0 to 1.
    hull: f32,
    awake: bool,
}

impl Tank {
    /// `contents` are fields of a mission's `sea`.
    fn new(contents: &str) -> Self {
        Self::with(contents, "", &[])
    }

    /// `task` is the mission's one goal, if it is not empty.
    fn with(contents: &str, task: &str, options: &[&str]) -> Self {
        Self::in_ocean("reef", contents, task, options)
    }

    fn in_ocean(ocean: &str, contents: &str, task: &str, options: &[&str]) -> Self {
        let goal =
            if task.is_empty() { String::new() } else { format!("(task: {task}, text: \"Do\")") };
        Self::build(ocean, contents, &format!("goals: [{goal}]"), options)
    }

    /// With one more `kind` of enemy, written as an entry of `enemies.ron`.
    fn with_enemy_kind(kind: &str, contents: &str) -> Self {
        let built_in = AssetFiles::BuiltIn.text("data/enemies.ron").unwrap();
        let (kinds, _) = built_in.rsplit_once(']').unwrap();
        let overlay = tempfile::tempdir().unwrap();
        std::fs::create_dir(overlay.path().join("data")).unwrap();
        std::fs::write(overlay.path().join("data/enemies.ron"), format!("{kinds}{kind}]")).unwrap();
        Self::with(contents, "", &["--assets", overlay.path().to_str().unwrap()])
    }

    /// With a goal for each of `tasks`, and these `scenes`.
    fn with_goals(contents: &str, tasks: &[&str], scenes: &str) -> Self {
        let goals: String =
            tasks.iter().map(|task| format!("(task: {task}, text: \"Do\"),")).collect();
        Self::build("reef", contents, &format!("goals: [{goals}], scenes: [{scenes}]"), &[])
    }

    fn build(ocean: &str, contents: &str, story: &str, options: &[&str]) -> Self {
        let mission = format!(
            r#"(version: 4, start: Sea(planet: "Tank", at: (0, -700)), {story}, bodies: [
                (name: "Tank", mass: 23333, radius: 100, atmosphere: 24,
                 sea: (ocean: "{ocean}", width: 5000, depth: 1400, {contents})),
                (name: "Moon", mass: 400, radius: 20, orbit: (around: "Tank", distance: 600, phase: 90)),
            ])"#
        );
        let file = tempfile::Builder::new().suffix(".ron").tempfile().unwrap();
        std::fs::write(&file, mission).unwrap();
        let arguments = [file.path().to_str().unwrap()].into_iter().chain(options.iter().copied());
        let mut tank = Self(SteppedGame::new(arguments).unwrap());
        tank.feed("0 pad1 connect").unwrap();
        tank.run_for(0.1);
        tank
    }

    fn world(&self) -> &World {
        self.app.world()
    }

    fn position(&self) -> Vec2 {
        let ship = self.summary().ship.unwrap();
        Vec2::new(ship.x, ship.y)
    }

    fn goals_done(&self) -> usize {
        self.world().resource::<Progress>().goals_done
    }

    fn retry(&mut self) {
        self.hold("R", 0.7);
    }

    fn hull(&self) -> f32 {
        self.summary().ship.unwrap().hull
    }

    fn hold(&mut self, keys: &str, seconds: f64) {
        for key in keys.split(' ') {
            self.feed(&format!("0 key {key} down\n{seconds} key {key} up")).unwrap();
        }
        self.run_for(seconds + 0.02);
    }

    fn tap(&mut self, keys: &str) {
        self.hold(keys, 0.03);
    }

    fn take_weapon(&mut self, name: &str) {
        let weapons = &self.world().resource::<Session>().catalog.weapons;
        for _ in 0..weapons.iter().position(|weapon| weapon.name == name).unwrap() {
            self.tap("Q");
        }
    }

    fn tilt(&mut self, stick: &str, way: Vec2) {
        let Vec2 { x, y } = way.clamp_length_max(0.999);
        self.feed(&format!("0 pad1 axis {stick}StickX {x}\n0 pad1 axis {stick}StickY {y}"))
            .unwrap();
    }

    fn swim_to(&mut self, place: [f32; 2]) {
        let way = |tank: &Self| Vec2::from(place) - tank.position();
        let arrived = self.within(15.0, |tank| {
            tank.tilt("Left", way(tank) / 80.0);
            way(tank).length() < 35.0
        });
        assert!(arrived, "it got only to {}: {:?}", self.position(), self.summary());
        self.tilt("Left", Vec2::ZERO);
    }

    /// Plays until `done`, which is asked twenty times a second and may steer.
    fn within(&mut self, seconds: f64, mut done: impl FnMut(&mut Self) -> bool) -> bool {
        (0..(seconds * 20.0) as u32).any(|_| {
            self.run_for(0.05);
            done(self)
        })
    }

    fn all(&self, kind: &str) -> Vec<Seen> {
        let catalog = &self.world().resource::<Session>().catalog;
        let mut enemies = self.world().try_query::<(&Enemy, &Health, &Transform)>();
        let enemies = enemies.iter_mut().flat_map(|enemies| enemies.iter(self.world()));
        (enemies.filter(|(enemy, ..)| catalog[enemy.kind].name == kind))
            .map(|(enemy, health, at)| Seen {
                at: at.translation.xy(),
                hull: health.share(),
                awake: enemy.is_awake(),
            })
            .collect()
    }

    fn one(&self, kind: &str) -> Seen {
        self.all(kind)[0]
    }

    /// With a school of exactly `fish`, all gathered by pings.
    fn escorted(ocean: &str, fish: u32, contents: &str) -> Self {
        let mut tank =
            Self::in_ocean(ocean, &format!("{} {contents}", school_astern(fish)), "", &[]);
        tank.gather(fish);
        tank
    }

    /// As [`Self::escorted`], in a mission where nothing braces, so that any surge lands.
    fn never_braced(fish: u32) -> Self {
        let mut tank = Self::build("reef", &school_astern(fish), "no_bracing: true", &[]);
        tank.gather(fish);
        tank
    }

    /// With these `shoals`, each a species and its heads, all gathered by pings.
    fn with_school(shoals: &[(&str, u32)], contents: &str) -> Self {
        let schools: String =
            shoals.iter().map(|(species, heads)| shoal(species, *heads, [-220, -700])).collect();
        let mut tank = Self::new(&format!("schools: [{schools}], {contents}"));
        tank.gather_all(shoals.iter().map(|(_, heads)| heads).sum());
        tank
    }

    /// Pings until the escort has so many `heads`.
    fn gather_all(&mut self, heads: u32) {
        for _ in 0..12 {
            if self.escort() < heads {
                self.ping();
            }
        }
        assert_eq!(self.escort(), heads);
    }

    /// Taps the sonar, and waits until it could be tapped again.
    fn ping(&mut self) {
        self.tap("E");
        self.run_for(1.7);
    }

    fn heads(&self, species: &str) -> u32 {
        self.summary().school.unwrap().get(species).copied().unwrap_or(0)
    }

    fn traits(&self) -> Vec<String> {
        self.summary().traits.unwrap()
    }

    /// Whether any machine has a `C` that `is_so`.
    fn any<C: Component>(&self, is_so: impl Fn(&C) -> bool) -> bool {
        self.world().try_query::<&C>().is_some_and(|mut all| all.iter(self.world()).any(is_so))
    }

    /// Winds up, lets go when a machine commits to an attack, and waits for the torrent to strike.
    fn counter(&mut self) {
        self.feed("0 key E down").unwrap();
        self.run_for(0.35);
        assert!(self.within(8.0, |tank| tank.any(|guard: &Guard| guard.window.is_some())));
        self.feed("0 key E up").unwrap();
        self.run_for(1.0);
    }

    /// Winds up, lets go while a machine is braced, and waits for the torrent to strike.
    fn surge_into_brace(&mut self) {
        self.feed("0 key E down").unwrap();
        assert!(self.within(8.0, |tank| tank.any(|guard: &Guard| guard.braced_for.is_some())));
        self.feed("0 key E up").unwrap();
        self.run_for(0.7);
    }

    /// Every fish of the sea, wherever it is, and how many there were at first.
    fn fish_accounted_for(&self) -> (usize, usize) {
        let schools = self.world().resource::<Schools>();
        let shut_in = schools.iter().map(|school| school.shut_in.len());
        (shut_in.chain(fish::census(self.world())).sum(), schools.population() as usize)
    }

    fn gather(&mut self, fish: u32) {
        for _ in 0..fish.div_ceil(300) {
            self.ping();
        }
        assert_eq!(self.escort(), fish);
    }

    fn escort(&self) -> u32 {
        self.summary().escort.unwrap()
    }

    fn points(&self) -> u32 {
        self.summary().points.unwrap()
    }

    fn followers(&self) -> &[Follower] {
        self.world().primary::<Escort>().train().followers()
    }

    fn stance(&self) -> &Stance {
        &self.world().primary::<Escort>().stance
    }

    /// Winds up and lets go, with no aim, and waits for the torrent's head to run its course.
    fn surge(&mut self) {
        self.hold("E", 0.5);
        self.run_for(0.6);
    }

    /// Brings in an enemy, once the ship is ready for it.
    fn meet(&mut self, kind: &str, at: [f32; 2]) {
        let kinds = &self.world().resource::<Session>().catalog.enemies;
        let kind = EnemyKindId(kinds.iter().position(|it| it.name == kind).unwrap());
        let motion = Motion { position: at.into(), velocity: Vec2::ZERO };
        SpawnEnemy::new(kind, Origin::Other, motion).spawn(self.app.world_mut());
    }

    /// Leaps for `lift` seconds above the water, and boosts back down into it.
    fn slam(&mut self, lift: f64) {
        self.feed("0 key W down\n0 key C down").unwrap();
        assert!(self.within(5.0, |tank| tank.position().y > 0.0));
        self.run_for(lift);
        self.feed("0 key W up\n0 key S down").unwrap();
        assert!(self.within(3.0, |tank| tank.position().y < 0.0));
        self.feed("0 key S up\n0 key C up").unwrap();
        self.run_for(0.05);
    }

    /// The free fish of the first school.
    fn fish(&self) -> &[Fish] {
        self.world().resource::<Schools>()[0].free.fish()
    }
}

/// Enemies of one kind at these places.
fn posted(kind: &str, places: &[[i32; 2]]) -> String {
    places.iter().map(|[x, y]| format!("(kind: \"{kind}\", at: ({x}, {y})),")).collect()
}

/// Within a ping of the ship, but not round it. Fry take a whole room each, and alone their trait does
/// nothing, so they make a plain escort.
fn school_astern(fish: u32) -> String {
    format!("schools: [(species: \"fry\", count: {fish}, home: (-370, -700), range: (30, 30))],")
}

/// A school that keeps close to its `home`.
fn shoal(species: &str, heads: u32, home: [i32; 2]) -> String {
    let [x, y] = home;
    format!(
        "(name: \"{species}\", species: \"{species}\", count: {heads}, home: ({x}, {y}), range: (30, 30)),"
    )
}
