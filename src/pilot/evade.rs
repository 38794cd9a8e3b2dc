//! Keeping out of the way of shots, and of every attack that is being announced.

use std::f32::consts::TAU;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::HumanLimits;
use crate::math::ease::catch_up;
use crate::math::kepler::Motion;
use crate::sim::combat::{Enemy, Gun, Shot};
use crate::sim::ocean::{Dash, Dive, Mine};
use crate::sim::{BodyMotion, Clock, Session};

/// It tries this many directions, and follows each for so many glances of so many seconds.
const DIRECTIONS: u32 = 12;
const GLANCES: (u32, f32) = (12, 0.08);
/// The room that it likes round the ship, in sea units.
const MARGIN: f32 = 58.0;
/// It minds nothing farther off than this, in sea units.
const IN_VIEW: f32 = 900.0;
/// How much worse a brush with danger is than going the wrong way.
const FEAR: f32 = 6.0;
/// Within this many sea units of the surface it dodges downward, as it cannot steer in the air.
const SHALLOWS: f32 = 200.0;

/// A disc that waits `delay` seconds and then moves.
struct Danger {
    motion: Motion,
    delay: f32,
    radius: f32,
}

#[derive(SystemParam)]
pub(super) struct Dangers<'w, 's> {
    session: Res<'w, Session>,
    dive: Res<'w, Dive>,
    clock: Res<'w, Clock>,
    limits: Option<Res<'w, HumanLimits>>,
    shots: Query<'w, 's, (&'static Shot, &'static Transform)>,
    enemies: Query<
        'w,
        's,
        (
            &'static Enemy,
            BodyMotion,
            Option<&'static Gun>,
            Option<&'static Dash>,
            Option<&'static Mine>,
        ),
    >,
}

impl Dangers<'_, '_> {
    fn all(&self) -> Vec<Danger> {
        let moving = |position, velocity, delay, radius| Danger {
            motion: Motion { position, velocity },
            delay,
            radius,
        };
        let hostile = self.shots.iter().filter(|(shot, _)| shot.hostile);
        let mut all: Vec<_> = hostile
            .map(|(shot, at)| moving(at.translation.xy(), shot.velocity, 0.0, 0.0))
            .collect();
        for (enemy, body, gun, dash, mine) in &self.enemies {
            let (at, radius) = (body.position(), self.session.catalog[enemy.kind].radius);
            let girth = mine.map_or(radius, |mine| mine.spec.blast.radius - MARGIN / 2.0);
            all.push(Danger { motion: body.motion(), delay: 0.0, radius: girth });
            for (gun, (aim, delay)) in
                gun.iter().flat_map(|gun| gun.coming().map(move |it| (gun, it)))
            {
                let (volley, barrel) =
                    (gun.spec.volley, if gun.spec.volley.spread < 180.0 { radius } else { 0.0 });
                let pellet = |way: Vec2| moving(at + aim * barrel, way * volley.speed, delay, 0.0);
                all.extend(volley.directions(aim).map(pellet));
            }
            if let Some((dash, warning)) = dash.and_then(|dash| Some((dash, dash.warning()?))) {
                let delay = (1.0 - warning) * dash.spec.warning;
                all.push(moving(at, dash.aim * dash.spec.speed, delay, radius));
            }
        }
        all
    }

    /// The stick that is most like `wish` and runs into least.
    pub fn evade(&self, ship: Motion, wish: Vec2) -> Vec2 {
        let (mut dangers, tuning) = (self.all(), &self.session.tuning().swim);
        dangers.retain(|it| it.motion.position.distance(ship.position) < IN_VIEW + it.radius);
        // It knows that its hands are slow, and plans from where it will be by the time they move.
        let lag = if self.limits.is_some() { HumanLimits::LAG } else { 0.0 };
        let ship = Motion { position: ship.position + ship.velocity * lag, ..ship };
        let (spec, now) = (&self.dive.ocean().hazard, self.clock.now.seconds());
        let hazards = self
            .dive
            .sea()
            .hazards
            .iter()
            .filter(|at| spec.damage > 0.0 && (at.x - ship.position.x).abs() < IN_VIEW);
        let hazards: Vec<_> = hazards.collect();
        let risk = |stick: Vec2| {
            let (mut ship, mut worst) = (ship, 0.0_f32);
            for seconds in (1..=GLANCES.0).map(|glance| glance as f32 * GLANCES.1 + lag) {
                let wanted = stick * tuning.speed + self.dive.sea().flow(ship.position);
                ship.velocity = ship.velocity.lerp(wanted, catch_up(tuning.response, GLANCES.1));
                let next = ship.position + ship.velocity * GLANCES.1;
                ship.position = self.dive.sea().terrain().field.push_clear(next, tuning.radius);
                for zone in hazards
                    .iter()
                    .map(|at| spec.zone(**at, now + f64::from(seconds), self.dive.level))
                {
                    let gap =
                        zone.offset(ship.position).map_or(MARGIN, |it| it.length() - spec.radius);
                    worst = worst.max((1.0 - gap / MARGIN).min(2.0) / (1.0 + seconds));
                }
                for Danger { motion, delay, radius } in &dangers {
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
        (round.chain([wish, Vec2::ZERO]))
            .map(|stick| ((risk(stick) + exposure(stick)) * FEAR + stick.distance(wish), stick))
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map_or(wish, |(_, stick)| stick)
    }
}
