//! The dive, played by keyboard and pad in small seas made for the purpose.

mod bosses;
mod enemies;
mod fish;
mod kept;
mod limits;
mod players;
mod rescue;
mod water;
mod weapons;

use bevy::prelude::*;

use super::Schools;
use crate::Simulation;
use crate::math::flock::Fish;
use crate::sim::combat::{Enemy, Health};
use crate::sim::{PlayerAccess, Session};

/// A sea 5,000 wide and 1,400 deep. The ship starts at (0, -700), facing right.
#[derive(Deref, DerefMut)]
struct Tank(Simulation);

/// One enemy, as the player sees it.
#[derive(Clone, Copy, Debug)]
struct Seen {
    at: Vec2,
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
        let mission = format!(
            r#"(start: Sea(planet: "Tank", at: (0, -700)), goals: [{goal}], bodies: [
                (name: "Tank", mass: 23333, radius: 100, atmosphere: 24,
                 sea: (ocean: "{ocean}", width: 5000, depth: 1400, {contents})),
                (name: "Moon", mass: 400, radius: 20, orbit: (around: "Tank", distance: 600, phase: 90)),
            ])"#
        );
        let file = tempfile::Builder::new().suffix(".ron").tempfile().unwrap();
        std::fs::write(&file, mission).unwrap();
        let arguments = [file.path().to_str().unwrap()].into_iter().chain(options.iter().copied());
        let mut tank = Self(Simulation::new(arguments).unwrap());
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
        assert!(arrived, "it got only to {}", self.position());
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

    /// The free fish of the first school.
    fn fish(&self) -> &[Fish] {
        self.world().resource::<Schools>()[0].free.fish()
    }
}

/// Enemies of one kind at these places.
fn posted(kind: &str, places: &[[i32; 2]]) -> String {
    places.iter().map(|[x, y]| format!("(kind: \"{kind}\", at: ({x}, {y})),")).collect()
}
