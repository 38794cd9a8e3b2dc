//! Dragging a net, and mending it when it is cut.

use bevy::prelude::*;
use tidewell_content::{Behaviour, BehaviourKind, TrawlSpec};
use tidewell_math::clock::DT;
use tidewell_math::kepler::Motion;

use super::{Act, AddBehaviour, React};
use crate::combat::{Enemy, EnemyBuilder, Health, Origin, SpawnEnemy, TipControl, Wrecked};
use crate::ocean::Dive;
use crate::tick::{Only, SimTick};
use crate::{BodyMotion, Heading, OrderedQuery, Session, TowedBy, Towing};

/// How fast a net is paid out, in sea units a second.
const PAY_OUT_SPEED: f32 = 170.0;

pub(super) fn plugin(app: &mut App) {
    app.add_behaviour(BehaviourKind::Tows, attach)
        .add_systems(SimTick, drag_nets.in_set(Act(BehaviourKind::Tows)).in_set(Only::InSea))
        .add_systems(
            SimTick,
            replace_cut_nets.in_set(React(BehaviourKind::Tows)).in_set(Only::InSea),
        );
}

fn attach(behaviour: &Behaviour, enemy: &mut EnemyBuilder) {
    let Behaviour::Tows(spec) = behaviour else { return };
    enemy.offer_tip(TipControl::Fire, "Cut the net, and its plates open");
    enemy.offer_surge_tip("A surge tears a net, and strips plates");
    enemy.entity.insert(Trawler { spec: spec.clone(), paid_out: 1.0, has_cast: false });
}

/// The state of an enemy that drags a net on a rope.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub(super) struct Trawler {
    spec: TrawlSpec,
    /// The share of its rope that is out.
    pub paid_out: f32,
    /// It has cast a net, which may have been cut since.
    has_cast: bool,
}

/// Marks an enemy that is a trawler's net.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
struct Net;

fn drag_nets(
    session: Res<Session>,
    dive: Res<Dive>,
    trawlers: OrderedQuery<(&Trawler, &Transform), Without<Net>>,
    mut nets: OrderedQuery<
        (&Enemy, Option<&TowedBy>, &mut Transform, &mut Heading, &mut Health),
        With<Net>,
    >,
) {
    for (net, towed_by, mut transform, mut heading, mut health) in &mut nets {
        let Some((trawler, winch)) = towed_by.and_then(|by| trawlers.get(by.0).ok()) else {
            health.take_hit(f32::MAX);
            continue;
        };
        let (spec, winch) = (&trawler.spec, winch.translation.xy());
        let sunk = transform.translation.xy() - Vec2::Y * spec.sag * DT;
        let (outward, length) = (sunk - winch).normalize_and_length();
        let at = winch + outward * (length + PAY_OUT_SPEED * DT).min(spec.rope * trawler.paid_out);
        let at =
            dive.sea().terrain().field().push_clear(at, session.catalog[net.kind].radius * 0.7);
        transform.translation = at.extend(0.0);
        heading.0 = -outward;
    }
}

/// Casts each trawler's first net. A trawler whose net is cut is stunned, and then casts another.
fn replace_cut_nets(
    mut commands: Commands,
    session: Res<Session>,
    mut trawlers: OrderedQuery<
        (Entity, &mut Enemy, &mut Trawler, Option<&Towing>, &Heading, BodyMotion),
        Without<Wrecked>,
    >,
    whole: OrderedQuery<(), (With<Net>, Without<Wrecked>)>,
) {
    for (entity, mut enemy, mut trawler, towing, heading, body) in &mut trawlers {
        let kind = &session.catalog[enemy.kind];
        if trawler.has_cast && !towing.is_some_and(|net| whole.contains(**net)) {
            trawler.has_cast = false;
            enemy.stun(trawler.spec.mending);
        } else if !trawler.has_cast && enemy.is_awake() {
            trawler.has_cast = true;
            let astern =
                Motion { position: body.position() - heading.0 * kind.radius, ..default() };
            let net = SpawnEnemy::new(trawler.spec.kind.id, Origin::Other, astern);
            commands.queue(move |world: &mut World| {
                net.spawn(world).insert((Net, TowedBy(entity)));
            });
        }
    }
}
