//! A scripted player with a keyboard, slow hands and no orbital mechanics, who does as the screen says.

use bevy::prelude::*;
use tidewell_sim::combat::Enemy;
use tidewell_sim::space::{DodgeDirection, Gunsight, Navigator};
use tidewell_sim::{Flies, PlayerAccess};

use crate::headless::SteppedGame;

/// Every burn is held this much too long.
const HEAVY_HAND: f32 = 1.1;
/// It gives up after looking at the screen this many times.
const PATIENCE: usize = 600;

#[derive(Deref, DerefMut)]
pub(super) struct Newcomer {
    #[deref]
    pub game: SteppedGame,
    /// Seconds from seeing a thing to acting on it.
    reaction: f32,
    /// It does not let go of a load, whatever it is told.
    pub holds_on: bool,
}

impl Newcomer {
    pub fn new(game: SteppedGame, reaction: f32) -> Self {
        Self { game, reaction, holds_on: false }
    }

    pub fn hold(&mut self, key: &str, seconds: f32) {
        let (press, release) = (self.reaction, self.reaction + seconds.max(0.03));
        self.feed(&format!("{press} key {key} down\n{release} key {key} up")).unwrap();
        self.run_for(f64::from(release) + 0.05);
    }

    fn turn_to(&mut self, way: Vec2) {
        let off = Vec2::from_angle(self.summary().ship.unwrap().heading.to_radians()).angle_to(way);
        self.hold(if off > 0.0 { "A" } else { "D" }, off.abs() / 3.6 + 0.06);
    }

    /// Fails with all that it was told, if it is told to give up or never gets there.
    pub fn obey_until(&mut self, is_done: impl Fn(&SteppedGame) -> bool) -> Result<(), String> {
        let mut said = Vec::new();
        while !is_done(&self.game) {
            let summary = self.summary();
            let prompt = summary.prompt.unwrap_or_default();
            said.push(prompt);
            if prompt.contains("retry")
                || said.len() > PATIENCE
                || summary.outcome.is_some()
                || summary.view != Some("space")
            {
                said.dedup();
                return Err(format!("{summary:?} after {said:?}"));
            }
            self.obey(prompt);
        }
        Ok(())
    }

    fn obey(&mut self, prompt: &str) {
        let world = self.app.world();
        let (DodgeDirection(aside), aim) = (*world.primary(), world.primary::<Gunsight>().solution);
        match (prompt, world.primary::<Navigator>().advice) {
            ("Point the nose at the amber mark", Some(advice)) => self.turn_to(advice.burn.change),
            ("Asteroid! Turn to the red mark", _) => self.turn_to(aside),
            ("Turn until the shot's path turns green", _) if let Some(aim) = aim => {
                self.turn_to(aim)
            }
            ("Burn, and watch the path bend", Some(advice)) => {
                self.hold("W", advice.seconds * HEAVY_HAND)
            }
            ("Nudge with the fine thrusters", Some(advice)) => {
                self.hold("X", advice.seconds * 5.0 * HEAVY_HAND)
            }
            ("Burn to one side of the asteroid", _) => self.hold("W", 0.1),
            ("Plan a burn, or ask for a course", _) => self.hold("H", 0.05),
            ("Choose the charge, which gravity bends", _) => self.hold("Q", 0.05),
            ("Turn on it and fire", _) if let Some(way) = way_to_nearest_enemy(world) => {
                self.turn_to(way);
                self.hold("Space", 0.3);
            }
            ("On target. Fire", _) => self.hold("Space", 0.05),
            ("Dock", _) => self.hold("F", 0.05),
            ("Too fast to catch: match speed" | "Too fast to dock: match speed", _) => {
                self.hold("S", 0.05)
            }
            _ if prompt.to_lowercase().contains("rope")
                || prompt.contains("Let go") && !self.holds_on =>
            {
                self.hold("F", 0.05)
            }
            _ if prompt.contains("Speed up time") => (0..2).for_each(|_| self.hold("Period", 0.05)),
            _ => self.run_for(0.2),
        }
    }
}

fn way_to_nearest_enemy(world: &World) -> Option<Vec2> {
    let ship = world.get::<Transform>(**world.primary::<Flies>())?.translation;
    let mut enemies = world.try_query_filtered::<&Transform, With<Enemy>>()?;
    let ways = enemies.iter(world).map(|it| (it.translation - ship).xy());
    ways.min_by(|a, b| a.length().total_cmp(&b.length()))
}

pub(super) fn is_in_the_sea(game: &SteppedGame) -> bool {
    game.summary().view == Some("ocean")
}
