//! Keeping out of the way of shots, and of every attack that is being announced.

use std::f32::consts::TAU;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use tidewell_math::ease::catch_up;
use tidewell_math::kepler::Motion;
use tidewell_sim::combat::{Enemy, Shot, Tactics, Threat, Threats};
use tidewell_sim::ocean::{Dive, Hazard};
use tidewell_sim::{BodyMotion, Clock, OrderedQuery, Session};

use super::HumanLimits;

/// It tries this many directions of escape.
const DIRECTIONS: u32 = 12;
/// It follows each direction for this many samples.
const LOOKAHEAD_SAMPLES: u32 = 12;
/// Seconds between two of those samples.
const SAMPLE_SECONDS: f32 = 0.08;
/// The room that it likes round the ship, in sea units.
const MARGIN: f32 = 58.0;
/// It minds nothing farther off than this, in sea units.
const IN_VIEW: f32 = 900.0;
/// How much worse a brush with danger is than going the wrong way.
const DANGER_WEIGHT: f32 = 6.0;
/// How much worse it is to stop when a danger that stays is in the way.
const WAITING_PENALTY: f32 = 0.8;
/// A danger is in the way within this many sea units.
const IN_THE_WAY: f32 = MARGIN * 2.5;
/// Within this many sea units of the surface it dodges downward, as it cannot steer in the air.
const SHALLOWS: f32 = 200.0;

/// Finds what can hurt the ship, and steers round it.
#[derive(SystemParam)]
pub(super) struct Dangers<'w, 's> {
    session: Res<'w, Session>,
    dive: Res<'w, Dive>,
    clock: Res<'w, Clock>,
    hazards: OrderedQuery<'w, 's, &'static Hazard>,
    shots: OrderedQuery<'w, 's, (&'static Shot, &'static Transform)>,
    enemies: OrderedQuery<'w, 's, (&'static Enemy, &'static Tactics, &'static Threats, BodyMotion)>,
}

/// One thing that the pilot keeps away from.
struct Danger {
    threat: Threat,
    /// Whether it will still be there however long the ship waits.
    stays: bool,
}

impl Danger {
    fn gap(&self, ship: Vec2) -> f32 {
        self.threat.motion.position.distance(ship) - self.threat.radius
    }
}

impl Dangers<'_, '_> {
    fn all(&self) -> Vec<Danger> {
        let hostile = self.shots.iter().filter(|(shot, _)| shot.is_hostile());
        let moving = |motion, radius| Threat { motion, delay: 0.0, radius };
        let passing = |threat| Danger { threat, stays: false };
        let mut all: Vec<_> = hostile
            .map(|(shot, at)| Motion { position: at.translation.xy(), velocity: shot.velocity })
            .map(|motion| passing(moving(motion, 0.0)))
            .collect();
        for (enemy, tactics, threats, body) in &self.enemies {
            let (hull, blast) = (self.session.catalog[enemy.kind].radius, tactics.blast_radius);
            let threat = moving(body.motion(), blast.map_or(hull, |it| it - MARGIN / 2.0));
            all.push(Danger { threat, stays: blast.is_some() });
            all.extend(threats.coming.iter().copied().map(passing));
        }
        all
    }

    /// The swimming direction that is most like `wish` and meets the least danger.
    pub fn evade(&self, ship: Motion, wish: Vec2, limited: bool) -> Vec2 {
        let (mut dangers, tuning) = (self.all(), &self.session.tuning().swim);
        dangers.retain(|it| it.gap(ship.position) < IN_VIEW);
        // It knows that its hands are slow, and plans from where it will be by the time they move.
        let lag = if limited { HumanLimits::LAG } else { 0.0 };
        let ship = Motion { position: ship.position + ship.velocity * lag, ..ship };
        let (catalog, now) = (&self.session.catalog, self.clock.now.seconds());
        let hazards: Vec<_> = self
            .hazards
            .iter()
            .filter(|it| {
                catalog[it.kind].damage > 0.0 && (it.at.x - ship.position.x).abs() < IN_VIEW
            })
            .collect();
        let risk = |stick: Vec2| {
            let (mut ship, mut worst) = (ship, 0.0_f32);
            for seconds in
                (1..=LOOKAHEAD_SAMPLES).map(|sample| sample as f32 * SAMPLE_SECONDS + lag)
            {
                let wanted = stick * tuning.speed + self.dive.sea().flow(ship.position);
                ship.velocity =
                    ship.velocity.lerp(wanted, catch_up(tuning.response, SAMPLE_SECONDS));
                let next = ship.position + ship.velocity * SAMPLE_SECONDS;
                ship.position = self.dive.sea().terrain().field().push_clear(next, tuning.radius);
                for hazard in &hazards {
                    let zone = hazard.zone(catalog, &self.dive, now + f64::from(seconds));
                    let gap = zone
                        .offset(ship.position)
                        .map_or(MARGIN, |it| it.length() - catalog[hazard.kind].radius);
                    worst = worst.max((1.0 - gap / MARGIN).min(2.0) / (1.0 + seconds));
                }
                for Threat { motion, delay, radius } in dangers.iter().map(|it| it.threat) {
                    let at = motion.position + motion.velocity * (seconds - delay).max(0.0);
                    let nearness = 1.0 - (at.distance(ship.position) - radius) / MARGIN;
                    worst = worst.max(nearness.min(2.0) / (1.0 + seconds));
                }
            }
            worst
        };
        if risk(wish) <= 0.0 {
            return wish;
        }
        let round =
            (0..DIRECTIONS).map(|way| Vec2::from_angle(way as f32 / DIRECTIONS as f32 * TAU));
        let shallow = (1.0 - self.dive.depth(ship.position) / SHALLOWS).clamp(0.0, 1.0);
        let exposure = |stick: Vec2| shallow * (stick.y + 0.5).max(0.0) / 2.0;
        // It could wait for ever on a mine that rock hides, and never get a shot at it.
        let is_held_up = dangers.iter().any(|it| it.stays && it.gap(ship.position) < IN_THE_WAY);
        let waiting = if is_held_up { WAITING_PENALTY * wish.length() } else { 0.0 };
        let delay =
            |stick: Vec2| stick.distance(wish) + if stick == Vec2::ZERO { waiting } else { 0.0 };
        (round.chain([wish, Vec2::ZERO]))
            .map(|stick| ((risk(stick) + exposure(stick)) * DANGER_WEIGHT + delay(stick), stick))
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map_or(wish, |(_, stick)| stick)
    }
}
