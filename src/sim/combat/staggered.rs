//! What a surge or a slam leaves an enemy in: open, flung, frozen or alight.

use bevy::prelude::*;
use tidewell_math::clock::DT;

use super::{CombatSystems, Enemy, Health, Tactics};
use crate::events::TickEvents;
use crate::tick::SimTick;
use crate::{OrderedQuery, Session, SimEventKind};

/// Hull that fire takes each second.
const BURN_DAMAGE_PER_SECOND: f32 = 0.3;
/// Seconds after a boss has closed in which it cannot be opened again.
const RECOVERY_SECONDS: f32 = 3.5;
/// A boss shuts again once one opening has cost it this share of a phase's hull.
const MOST_LOST_IN_AN_OPENING: f32 = 0.45;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        SimTick,
        (wear_off_jolts, shut_hurt_bosses).chain().in_set(CombatSystems::WearOffJolts),
    );
}

/// The kind of attack that dealt a `Jolt`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub enum JoltCause {
    /// The torrent of an escort that was let go.
    Surge,
    /// The shockwave of a ship that hit the water hard.
    Slam,
}

/// A blow from an escort or a slam. Each behaviour answers it in its own way.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub struct Jolt {
    /// The kind of attack that dealt it.
    pub cause: JoltCause,
    /// The player who made the attack.
    pub player: Entity,
    /// The way that it pushes. This is a unit vector, or shorter where a slam only lifts the enemy.
    pub direction: Vec2,
    /// Its strength, where 1 is a surge of the fish that one ping gathers.
    pub force: f32,
    /// Whether it was strong enough to stun the enemy and lay it open.
    pub opens: bool,
}

/// The effects that surges and slams have left on an enemy.
#[derive(Component, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct Staggered {
    /// The jolt that it took in this tick, if any.
    pub jolt: Option<Jolt>,
    /// Seconds for which it stays open, so that every hit does more harm.
    pub open: f32,
    /// Seconds for which a boss cannot be opened again.
    pub recovering: f32,
    /// Seconds for which it stays flung. The water slows it less, and hitting rock damages it.
    pub flung: f32,
    /// Seconds for which it stays frozen.
    pub frozen: f32,
    /// Seconds for which it goes on burning, and losing hull.
    pub burning: f32,
    /// Seconds for which its weak points are lit.
    pub exposed: f32,
    /// How well those are lit, where 1 is by a strong trait.
    pub exposure: f32,
    /// Whether it has been flung or carried by a wave. If so, it dries out when it is left ashore.
    pub adrift: bool,
    /// The share of its hull that it had when it was last shut.
    hull_when_shut: f32,
}

impl Staggered {
    /// Whether it has been laid open, so that every hit does more harm.
    pub fn is_open(&self) -> bool {
        self.open > 0.0
    }

    /// Stuns `enemy`, whose state this is, and lays it open for `seconds`.
    pub(crate) fn lay_open(&mut self, enemy: &mut Enemy, seconds: f32) {
        enemy.stun(seconds);
        self.open = self.open.max(seconds);
        self.recovering = self.open + RECOVERY_SECONDS;
    }

    /// This tick's jolt, if it opened the enemy.
    pub fn opened_by(&self, cause: JoltCause) -> Option<Jolt> {
        self.jolt.filter(|jolt| jolt.opens && jolt.cause == cause)
    }
}

/// No one surge, however lucky, ends a phase. A sealed boss opens by its seal's own rule.
fn shut_hurt_bosses(
    session: Res<Session>,
    mut machines: OrderedQuery<(&mut Enemy, &mut Staggered, &Tactics, &Health, &Transform)>,
    mut events: ResMut<TickEvents>,
) {
    for (mut enemy, mut staggered, tactics, health, transform) in &mut machines {
        let can_flinch = session.catalog[enemy.kind].boss.is_some() && tactics.seal.is_none();
        if !staggered.is_open() {
            staggered.hull_when_shut = health.share();
        } else if can_flinch && staggered.hull_when_shut - health.share() > MOST_LOST_IN_AN_OPENING
        {
            enemy.wake();
            staggered.open = 0.0;
            staggered.frozen = 0.0;
            staggered.recovering = RECOVERY_SECONDS;
            events.write(SimEventKind::EnemyBraced.at_rest(transform.translation.xy()));
        }
    }
}

fn wear_off_jolts(mut enemies: OrderedQuery<(&mut Staggered, &mut Health)>) {
    for (mut staggered, mut health) in &mut enemies {
        if staggered.burning > 0.0 {
            health.lose_hull(BURN_DAMAGE_PER_SECOND * DT);
        }
        let Staggered { jolt, open, recovering, flung, frozen, burning, exposed, .. } =
            &mut *staggered;
        *jolt = None;
        for seconds in [open, recovering, flung, frozen, burning, exposed] {
            *seconds = (*seconds - DT).max(0.0);
        }
    }
}
