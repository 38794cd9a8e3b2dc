//! A false ping, which steals an escort and wears it as a screen.

use bevy::prelude::*;
use tidewell_content::{Behaviour, BehaviourKind, MimicSpec};
use tidewell_math::clock::DT;
use tidewell_math::train::Formation;

use super::{Act, AddBehaviour, React, StolenFish};
use crate::combat::{Enemy, EnemyBuilder, Health, Staggered, Tactics, Threats, Wrecked};
use crate::events::TickEvents;
use crate::ocean::{Dive, Escort, Schools, Stance};
use crate::tick::{Only, SimTick};
use crate::{BodyMotion, MachineSound, Modifiers, OrderedQuery, Session, Ships, SimEventKind};

/// Each shot that its screen stops knocks this many fish out of the screen.
const FISH_KNOCKED_LOOSE: u32 = 14;
/// How fast those fish fly off, in sea units a second.
const KNOCKED_LOOSE_SPEED: f32 = 380.0;

pub(super) fn plugin(app: &mut App) {
    app.add_behaviour(BehaviourKind::Mimics, attach)
        .add_systems(
            SimTick,
            send_false_pings.in_set(Act(BehaviourKind::Mimics)).in_set(Only::InSea),
        )
        .add_systems(
            SimTick,
            (move_stolen_fish, list_threats)
                .chain()
                .in_set(React(BehaviourKind::Mimics))
                .in_set(Only::InSea),
        );
}

fn attach(behaviour: &Behaviour, enemy: &mut EnemyBuilder) {
    let Behaviour::Mimics(spec) = behaviour else { return };
    let spec = MimicSpec {
        warning: enemy.scaled_warning(spec.warning),
        reload: enemy.scaled_reload(spec.reload),
        ..*spec
    };
    enemy.tactics.urgency = enemy.tactics.urgency.max(200.0);
    enemy.offer_surge_tip(
        "It steals fish. Wound up, they are deaf to it, and a surge wins them back",
    );
    let mimic = Mimic { spec, phase: MimicPhase::Resting(spec.reload / 3.0) };
    enemy.entity.insert((mimic, StolenFish::default()));
}

/// The state of an enemy that steals fish from an escort with a false ping.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct Mimic {
    /// The ping's numbers from `enemies.ron`, with its times scaled for the difficulty.
    pub spec: MimicSpec,
    phase: MimicPhase,
}

/// The part of its attack that a mimic is in.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
enum MimicPhase {
    /// It waits, with this many seconds left.
    Resting(f32),
    /// It shows that it is about to ping, with this many seconds left.
    Warning(f32),
    /// Its ping is spreading, and has this radius in sea units.
    Calling(f32),
}

impl Mimic {
    /// How far through its warning it is, from 0 to 1.
    pub fn warning(&self) -> Option<f32> {
        let MimicPhase::Warning(left) = self.phase else { return None };
        Some(1.0 - left / self.spec.warning)
    }

    /// The radius of its false ping in sea units, while that is spreading.
    pub fn ring(&self) -> Option<f32> {
        let MimicPhase::Calling(radius) = self.phase else { return None };
        Some(radius)
    }
}

fn send_false_pings(
    (session, dive): (Res<Session>, Res<Dive>),
    ships: Ships,
    mut players: OrderedQuery<&mut Escort>,
    mut mimics: OrderedQuery<(&Enemy, &mut Mimic, &mut StolenFish, BodyMotion), Without<Wrecked>>,
    mut events: ResMut<TickEvents>,
) -> Result {
    for (enemy, mut mimic, mut captives, body) in &mut mimics {
        let (at, spec) = (body.position(), mimic.spec);
        let Some(ship) = ships.nearest(at) else { break };
        let (mut escort, distance) =
            (players.get_mut(ship.player)?, ship.motion.position.distance(at));
        let is_heard = distance < spec.range
            && dive.sea().terrain().field().is_clear(at, ship.motion.position, 0.0);
        let signal = |signal| SimEventKind::Signalled(signal).at(body.motion());
        mimic.phase = match mimic.phase {
            _ if !enemy.is_awake() => MimicPhase::Resting(spec.reload),
            MimicPhase::Resting(..=0.0) if is_heard && escort.count() > 0 => {
                events.write(signal(MachineSound::MimicWarning));
                MimicPhase::Warning(spec.warning)
            }
            MimicPhase::Resting(left) => MimicPhase::Resting((left - DT).max(0.0)),
            MimicPhase::Warning(..=0.0) => {
                events.write(signal(MachineSound::MimicCall));
                MimicPhase::Calling(0.0)
            }
            MimicPhase::Warning(left) => MimicPhase::Warning(left - DT),
            MimicPhase::Calling(radius) if is_heard && radius >= distance => {
                let most = spec
                    .takes
                    .min((session.catalog.escort.room as u32).saturating_sub(captives.count()));
                if matches!(escort.stance, Stance::Following)
                    && captives.steal(&mut escort.train, at, f32::MAX, most) > 0
                {
                    events.write(SimEventKind::Stolen.at(ship.motion).concerning(ship.player));
                }
                MimicPhase::Resting(spec.reload)
            }
            MimicPhase::Calling(radius) if radius >= spec.range => MimicPhase::Resting(spec.reload),
            MimicPhase::Calling(radius) => {
                MimicPhase::Calling(radius + session.tuning().sonar.speed * DT)
            }
        };
    }
    Ok(())
}

/// Its fish ring it until it is wrecked or opened, and then go back to the nearest ship.
fn move_stolen_fish(
    (session, dive): (Res<Session>, Res<Dive>),
    ships: Ships,
    mut players: OrderedQuery<(&mut Escort, &Modifiers)>,
    mut mimics: OrderedQuery<
        (&mut StolenFish, &mut Tactics, &Health, &Staggered, BodyMotion, Has<Wrecked>),
        With<Mimic>,
    >,
    mut schools: ResMut<Schools>,
) {
    let (tuning, medium) = (&session.catalog.escort, dive.medium());
    for (mut captives, mut tactics, health, staggered, body, is_wrecked) in &mut mimics {
        if is_wrecked || staggered.is_open() {
            let mut escort =
                ships.nearest(body.position()).and_then(|it| players.get_mut(it.player).ok());
            for fish in captives.0.take_all() {
                let joins = |(escort, modifiers): &mut (Mut<Escort>, &Modifiers)| {
                    escort.try_add(fish.tag, fish.wild(), modifiers)
                };
                if !escort.as_mut().is_some_and(joins) {
                    schools.release([fish].into_iter(), 0.0);
                }
            }
        } else if health.since_hit <= DT {
            captives.0.shed(body.position(), FISH_KNOCKED_LOOSE, KNOCKED_LOOSE_SPEED);
        }
        captives.0.step(body.motion(), Formation::Follow, &medium);
        schools.release(captives.0.take_strays(&medium), tuning.deaf_seconds);
        tactics.screened = captives.count() >= tuning.shield.least;
    }
}

fn list_threats(mut mimics: OrderedQuery<(&Mimic, &mut Threats)>) {
    for (mimic, mut threats) in &mut mimics {
        threats.is_attacking |= mimic.warning().is_some();
        threats.is_committed |= mimic.warning().is_some();
    }
}
