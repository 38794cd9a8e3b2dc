//! Collects all that frightens, calls or sucks in fish this tick.

use bevy::prelude::*;

use super::lure;
use crate::math::clock::DT;
use crate::math::flock::{Lure, Stimulus};
use crate::sim::combat::{Enemy, Shot};
use crate::sim::ocean::{Intake, Sonar, Swimmer};
use crate::sim::*;

/// Seconds for which a blast keeps pushing.
const BLAST_SECONDS: f32 = 0.35;

#[derive(Resource, Default)]
pub struct Stimuli {
    pub now: Vec<Stimulus>,
    /// Predators, which do not frighten each other.
    pub hunters: Vec<Stimulus>,
    /// The room that even a fish at peace gives the ship.
    pub hull: Stimulus,
    /// Where something blew up this tick.
    pub shocks: Vec<Vec2>,
    /// The line behind the ship that called fish follow.
    pub caller: Lure,
    /// Each with the seconds that it has left.
    blasts: Vec<(Stimulus, f32)>,
}

fn scare(centre: Vec2, radius: f32, push: f32, fright: f32) -> Stimulus {
    Stimulus { centre, radius, push, fright, ..default() }
}

pub(super) fn gather(
    session: Res<Session>,
    sonar: Res<Sonar>,
    ship: Single<BodyMotion, With<Swimmer>>,
    shots: Query<&Transform, With<Shot>>,
    enemies: Query<(&Enemy, &Transform, Option<&Intake>)>,
    mut events: MessageReader<SimEvent>,
    mut stimuli: ResMut<Stimuli>,
) {
    let Stimuli { now, hunters, hull, shocks, caller, blasts } = &mut *stimuli;
    let (ship, tuning) = (ship.motion(), session.tuning());
    now.clear();
    hunters.clear();
    shocks.clear();
    lure::trail(caller, ship.position);

    for event in events.read() {
        let radius = match event.kind {
            // What came before happened in another place.
            SimEventKind::Arrived(_) => {
                blasts.clear();
                continue;
            }
            SimEventKind::Exploded { radius } => radius * 2.5,
            SimEventKind::Blasted { radius } => {
                shocks.push(event.at.position);
                radius * 1.7
            }
            SimEventKind::Shockwave { radius } => radius * 0.7,
            SimEventKind::Splashed => (event.at.velocity.length() * 0.3).min(320.0),
            _ => continue,
        };
        blasts.push((scare(event.at.position, radius, 2600.0, 1.0), BLAST_SECONDS));
    }
    blasts.retain_mut(|(blast, left)| {
        now.push(*blast);
        *left -= DT;
        *left > 0.0
    });

    // Fish part ahead of the ship, and are frightened only by speed.
    let haste = (ship.velocity.length() / tuning.swim.boost_speed).min(1.0);
    *hull = scare(ship.position, 100.0, 2200.0, 0.0);
    let bow = ship.position + ship.velocity * 0.1;
    now.push(scare(bow, 85.0 + 90.0 * haste, 1500.0 + 2200.0 * haste, haste * 0.8));
    now.extend(shots.iter().map(|shot| scare(shot.translation.xy(), 62.0, 3200.0, 0.7)));

    for (enemy, transform, intake) in &enemies {
        let at = transform.translation.xy();
        let kind = &session.catalog[enemy.kind];
        if kind.snare.is_none() {
            let fright = if kind.dash.is_some() { 0.5 } else { 0.0 };
            now.push(scare(
                at,
                (kind.radius * if kind.boss.is_some() { 0.9 } else { 1.2 }).max(65.0),
                2500.0,
                fright,
            ));
        }
        if let Some(Intake { spec, mouth, .. }) = intake.filter(|intake| intake.is_drawing(enemy)) {
            now.push(Stimulus {
                swirl: spec.swirl,
                ..scare(*mouth, spec.reach, -spec.suction, 0.35)
            });
        }
    }
    if let Some((centre, radius)) =
        sonar.ring.filter(|(_, radius)| *radius < tuning.sonar.call_reach)
    {
        now.push(Stimulus {
            centre,
            radius: radius + 1.0,
            call: tuning.sonar.call_seconds,
            ..default()
        });
    }
}
