//! Collects all that frightens or sucks in fish this tick.

use bevy::prelude::*;
use tidewell_math::clock::DT;
use tidewell_math::flock::Stimulus;

use crate::combat::{Enemy, Shot, Tactics};
use crate::events::TickEvents;
use crate::ocean::schedule::OceanSystems;
use crate::tick::SimTick;
use crate::{BodyMotion, FlownBy, Modifiers, OrderedQuery, Session, SimEventKind};

/// Seconds for which a blast keeps pushing.
const BLAST_SECONDS: f32 = 0.35;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(SimTick, gather_stimuli.in_set(OceanSystems::GatherStimuli));
}

/// Everything that pushes, pulls or frightens the fish in this tick.
#[derive(Resource, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub struct Stimuli {
    /// What acts on all wild fish, whether they are predators or prey.
    pub now: Vec<Stimulus>,
    /// Predators, which do not frighten each other.
    pub hunters: Vec<Stimulus>,
    /// The room that even a fish at peace gives each ship.
    pub hulls: Vec<Stimulus>,
    /// Where something blew up this tick.
    pub shocks: Vec<Vec2>,

    /// What others have added since the fish last moved.
    added: Vec<Stimulus>,
    /// The blasts that are still pushing, each with the seconds that it has left.
    blasts: Vec<(Stimulus, f32)>,
}

impl Stimuli {
    /// Adds a stimulus that acts on the fish for one tick.
    pub fn add(&mut self, stimulus: Stimulus) {
        self.added.push(stimulus);
    }
}

fn scare(centre: Vec2, radius: f32, push: f32, fright: f32) -> Stimulus {
    Stimulus { centre, radius, push, fright, ..default() }
}

fn gather_stimuli(
    session: Res<Session>,
    ships: OrderedQuery<(&FlownBy, BodyMotion)>,
    players: OrderedQuery<&Modifiers>,
    shots: OrderedQuery<&Transform, With<Shot>>,
    enemies: OrderedQuery<(&Enemy, &Tactics, &Transform)>,
    events: Res<TickEvents>,
    mut stimuli: ResMut<Stimuli>,
) -> Result {
    let Stimuli { now, hunters, hulls, shocks, added, blasts } = &mut *stimuli;
    now.clear();
    hunters.clear();
    hulls.clear();
    shocks.clear();

    for event in events.iter() {
        let radius = match event.kind {
            SimEventKind::Exploded { radius } => radius * 2.5,
            SimEventKind::Blasted { radius } => {
                shocks.push(event.at.position);
                radius * 1.7
            }
            SimEventKind::Shockwave { radius } | SimEventKind::Slammed { reach: radius, .. } => {
                radius * 0.7
            }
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

    for (FlownBy(player), body) in &ships {
        let (ship, tuning) = (body.motion(), &players.get(*player)?.tuning);
        hulls.push(scare(ship.position, 100.0, 2200.0, 0.0));
        // Fish part ahead of a ship, and are frightened only by speed.
        let haste = (ship.velocity.length() / tuning.swim.boost_speed).min(1.0);
        let bow = ship.position + ship.velocity * 0.1;
        now.push(scare(bow, 85.0 + 90.0 * haste, 1500.0 + 2200.0 * haste, haste * 0.8));
    }

    now.extend(shots.iter().map(|shot| scare(shot.translation.xy(), 62.0, 3200.0, 0.7)));
    for (enemy, tactics, transform) in &enemies {
        let kind = &session.catalog[enemy.kind];
        let radius = (kind.radius * if kind.boss.is_some() { 0.9 } else { 1.2 }).max(65.0);
        now.extend(tactics.fright.map(|it| scare(transform.translation.xy(), radius, 2500.0, it)));
    }
    now.append(added);
    Ok(())
}
