//! Mines, and the sowers that throw them.

use bevy::prelude::*;
use rand::RngExt;

use super::SwimAi;
use crate::content::MineSpec;
use crate::math::clock::DT;
use crate::math::ease::turn;
use crate::math::kepler::Motion;
use crate::sim::combat::{Blast, Enemy, Health, Wrecked};
use crate::sim::ocean::Dive;
use crate::sim::session::SimRng;
use crate::sim::*;

/// Mines are thrown up to this many radians to either side of the ship.
const SCATTER: f32 = 0.6;

#[derive(Component)]
pub struct Mine {
    pub spec: MineSpec,
    /// Seconds since it was tripped.
    tripped: Option<f32>,
}

impl Mine {
    pub(super) fn new(spec: MineSpec) -> Self {
        Self { spec, tripped: None }
    }

    /// How far through its warning it is, from 0 to 1.
    pub fn warning(&self) -> Option<f32> {
        self.tripped.map(|since| (since / self.spec.warning).min(1.0))
    }
}

/// With the seconds since it last laid.
#[derive(Component, Default)]
pub(super) struct Layer(f32);

#[derive(Component)]
pub(super) struct LaidBy(Entity);

pub(super) fn lay(
    mut commands: Commands,
    session: Res<Session>,
    dive: Res<Dive>,
    mut layers: Query<(Entity, &Enemy, &SwimAi, &mut Layer, BodyMotion), Without<Wrecked>>,
    laid: Query<&LaidBy>,
    mut rng: ResMut<SimRng>,
    mut events: MessageWriter<SimEvent>,
) {
    for (entity, enemy, ai, mut layer, body) in &mut layers {
        let (kind, at) = (&session.catalog[enemy.kind], body.position());
        let sighting = ai.sighting.filter(|sighting| sighting.locked && enemy.is_awake());
        let (Some(spec), Some(sighting)) = (&kind.lays, sighting) else { continue };
        layer.0 += DT;
        if layer.0 < spec.every || laid.iter().filter(|by| by.0 == entity).count() >= spec.most {
            continue;
        }
        let way =
            turn((sighting.at - at).normalize_or(Vec2::NEG_Y), rng.random_range(-SCATTER..SCATTER));
        let (mine, radius) = (spec.kind.id, session.catalog[spec.kind.id].radius);
        let position = at + way * (kind.radius + radius);
        if dive.sea().terrain().field.distance(position) > radius {
            layer.0 = 0.0;
            let thrown =
                Motion { position, velocity: way * spec.speed * rng.random_range(0.4..1.0) };
            commands.queue(move |world: &mut World| {
                super::spawn(world, mine, None, thrown).insert(LaidBy(entity));
            });
            events.write(SimEventKind::MineLaid.at(thrown));
        }
    }
}

pub(super) fn arm(
    ship: Single<BodyMotion, With<Ship>>,
    mut mines: Query<(&Enemy, &mut Mine, &mut Health, BodyMotion), Without<Wrecked>>,
    mut events: MessageWriter<SimEvent>,
) {
    for (enemy, mut mine, mut health, body) in &mut mines {
        let near = body.position().distance(ship.position()) < mine.spec.trigger;
        match mine.tripped {
            Some(since) if since >= mine.spec.warning => health.take(f32::MAX),
            Some(since) => mine.tripped = Some(since + DT),
            None if near && enemy.is_awake() => {
                mine.tripped = Some(0.0);
                events.write(SimEventKind::MineTripped.at(body.motion()));
            }
            None => {}
        }
    }
}

pub(super) fn detonate(mut commands: Commands, wrecks: Query<(&Mine, BodyMotion), With<Wrecked>>) {
    for (mine, body) in &wrecks {
        commands.spawn(Blast { at: body.position(), spec: mine.spec.blast });
    }
}
