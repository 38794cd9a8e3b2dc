//! Throwing mines or mites toward a ship.

use bevy::prelude::*;
use rand::RngExt;
use tidewell_content::{Behaviour, BehaviourKind, LayingSpec};
use tidewell_math::clock::DT;
use tidewell_math::ease::turn;
use tidewell_math::kepler::Motion;

use super::{Act, AddBehaviour, SwimAi};
use crate::combat::{Enemy, EnemyBuilder, Origin, SpawnEnemy, TipControl, Weakness, Wrecked};
use crate::events::TickEvents;
use crate::ocean::{Dive, Foresight};
use crate::session::SimRng;
use crate::tick::{Only, SimTick};
use crate::{BodyMotion, OrderedQuery, Session, SimEventKind};

/// Nothing is laid while the sea holds this many enemies that other enemies have put there.
const MOST_LAID: usize = 120;
/// Mines are thrown up to this many radians to either side of the ship.
const SCATTER_ANGLE: f32 = 0.6;

/// Mines are thrown toward where the ship will be in this many seconds.
const LEAD_SECONDS: f32 = 1.5;

pub(super) fn plugin(app: &mut App) {
    app.add_behaviour(BehaviourKind::Lays, attach)
        .add_systems(SimTick, lay.in_set(Act(BehaviourKind::Lays)).in_set(Only::InSea));
}

fn attach(behaviour: &Behaviour, enemy: &mut EnemyBuilder) {
    let Behaviour::Lays(spec) = behaviour else { return };
    if enemy.kind.boss.is_none() {
        enemy.tactics.weakness = Some(Weakness::Piercing);
        enemy.offer_tip(TipControl::NextWeapon, "The Lance reaches through mines");
    }
    enemy.entity.insert(Layer { spec: spec.clone(), waited: 0.0 });
}

/// The state of an enemy that throws mines or mites toward a ship.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
struct Layer {
    spec: LayingSpec,
    /// Seconds since it last laid.
    waited: f32,
}

/// Links a mine or a mite to the enemy that threw it.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[relationship(relationship_target = Laid)]
struct LaidBy(Entity);

/// The mines or mites that this enemy has thrown, and that still exist.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[relationship_target(relationship = LaidBy)]
struct Laid(Vec<Entity>);

fn lay(
    mut commands: Commands,
    session: Res<Session>,
    dive: Res<Dive>,
    mut layers: OrderedQuery<
        (Entity, &Enemy, &SwimAi, &mut Layer, Option<&Laid>, BodyMotion),
        Without<Wrecked>,
    >,

    enemies: OrderedQuery<&Enemy>,
    courses: OrderedQuery<&Foresight>,
    mut rng: ResMut<SimRng>,
    mut events: ResMut<TickEvents>,
) {
    let mut room =
        MOST_LAID.saturating_sub(enemies.iter().filter(|it| it.origin == Origin::Other).count());
    for (entity, enemy, ai, mut layer, laid, body) in &mut layers {
        let (kind, at) = (&session.catalog[enemy.kind], body.position());
        let sighting = ai.sighting.filter(|sighting| sighting.locked && enemy.is_awake());
        let Some(sighting) = sighting else { continue };
        let Layer { spec, waited } = &mut *layer;
        *waited += DT;
        if *waited < spec.every || room == 0 || laid.map_or(0, Laid::len) >= spec.most {
            continue;
        }
        let course = sighting.ship.and_then(|it| courses.get(it).ok());
        let way = turn(
            (course.map_or(sighting.at, |it| it.place_in(LEAD_SECONDS)) - at)
                .normalize_or(Vec2::NEG_Y),
            rng.random_range(-SCATTER_ANGLE..SCATTER_ANGLE),
        );
        let (mine, radius) = (spec.kind.id, session.catalog[spec.kind.id].radius);
        let position = at + way * (kind.radius + radius);
        if dive.sea().terrain().field().distance(position) > radius {
            *waited = 0.0;
            room -= 1;
            let thrown =
                Motion { position, velocity: way * spec.speed * rng.random_range(0.4..1.0) };
            commands.queue(move |world: &mut World| {
                SpawnEnemy::new(mine, Origin::Other, thrown).spawn(world).insert(LaidBy(entity));
            });
            events.write(SimEventKind::MineLaid.at(thrown));
        }
    }
}
