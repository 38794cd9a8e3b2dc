//! A mother and her calf. They swim on while a ship is with them, and any machine that comes near
//! puts a line into the calf.

use std::collections::BTreeMap;

use bevy::prelude::*;
use tidewell_content::{HerdPlan, SeaIndex, SeaList, Task};
use tidewell_math::clock::DT;
use tidewell_math::ease::turn_toward;

use super::Dive;
use crate::combat::{Enemy, Tactics, Wrecked};
use crate::events::TickEvents;
use crate::ocean::schedule::OceanSystems;
use crate::physics::{self, EndsWithLeg};
use crate::tick::SimTick;
use crate::{
    Heading, LastingState, Modifiers, OrderedQuery, Progress, SavedCheckpoint, SceneCameraHold,
    Session, Ship, Ships, SimEventKind, StableIds,
};

/// The herd waits while every ship is more than this many sea units from the calf.
const COMPANY_DISTANCE: f32 = 800.0;
/// A machine within this many sea units of the calf puts a line into it.
const HARPOON_RANGE: f32 = 560.0;
/// The escort of a ship within this many sea units of the calf wraps round it.
const SHELTER_DISTANCE: f32 = 300.0;
/// The share of its strength that the calf loses each second to each line.
const DRAIN_PER_LINE: f32 = 0.024;
/// The most lines that drain it at once.
const MAX_DRAINING_LINES: usize = 3;
/// The share of the lines' drain that gets through an escort.
const DRAIN_THROUGH_ESCORT: f32 = 0.35;
/// The share of its strength that the calf gets back each second with no line in it.
const RECOVERY_PER_SECOND: f32 = 0.04;
/// How fast they take up their speed, per second, and turn, in radians a second.
const RESPONSE: f32 = 1.4;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(SimTick, (drain_calves, move_herds).chain().in_set(OceanSystems::MoveHerds));
}

/// A mother and her calf, which the players guard along a path. Its `Transform` is the calf's.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct Herd {
    /// Its entry in its sea's list of herds.
    pub placed: SeaIndex,
    /// The share of the calf's strength that is left, from 1 to 0. At 0 the mission is lost.
    pub strength: f32,
    /// How fast it is swimming, in sea units a second.
    pub speed: f32,
    /// The machines that have a line in the calf.
    pub hunters: Vec<Entity>,
    /// Whether an escort is wrapped round the calf, so that the lines drain it more slowly.
    pub is_sheltered: bool,
    /// It has somewhere to go, and no ship to go with.
    pub is_waiting: bool,
}

impl Herd {
    /// Returns the components of a herd at full strength, placed at the last point of its path that
    /// it has reached and facing the next.
    pub(super) fn bundle(placed: SeaIndex, plan: &HerdPlan, progress: &Progress) -> impl Bundle {
        let legs =
            (progress.herded.get(&placed).map_or(0, |it| *it as usize)).min(plan.path.len() - 1);
        let (at, next) = (plan.path[legs], plan.path.get(legs + 1));
        (
            Self {
                placed,
                strength: 1.0,
                speed: 0.0,
                hunters: Vec::new(),
                is_sheltered: false,
                is_waiting: false,
            },
            (Name::new("Herd"), EndsWithLeg),
            physics::placed(at, next.map_or(Vec2::X, |next| (*next - at).normalize_or(Vec2::X))),
        )
    }

    fn is_under_way(&self, progress: &Progress, session: &Session) -> bool {
        let task = progress.task(&session.mission);
        matches!(task, Some(Task::Shepherd(goal)) if goal.herd.id == self.placed)
    }
}

fn drain_calves(
    (session, dive, camera_hold): (Res<Session>, Res<Dive>, Res<SceneCameraHold>),
    (ships, players): (Ships, OrderedQuery<&Modifiers>),
    enemies: OrderedQuery<(Entity, &Enemy, &Tactics, &Transform), Without<Wrecked>>,
    mut herds: OrderedQuery<(&mut Herd, &Transform)>,
    mut progress: ResMut<Progress>,
    mut events: ResMut<TickEvents>,
) {
    let frailties = players.iter().map(|modifiers| modifiers.tuning.ship.frailty);
    let frailty = frailties.fold(f32::MAX, f32::min);
    for (mut herd, at) in &mut herds {
        let (calf, was_free) = (at.translation.xy(), herd.hunters.is_empty());
        let hunters = enemies.iter().filter(|(_, enemy, tactics, at)| {
            let at = at.translation.xy();
            let can_hunt = enemy.is_awake() && tactics.is_target && tactics.blast_radius.is_none();
            can_hunt
                && at.distance(calf) < HARPOON_RANGE
                && dive.sea().terrain().field().is_clear(at, calf, 0.0)
        });
        let is_hunted = herd.is_under_way(&progress, &session);
        herd.hunters = hunters.filter(|_| is_hunted).map(|(hunter, ..)| hunter).collect();
        herd.is_sheltered = ships
            .iter()
            .any(|it| it.guard > 0.0 && it.motion.position.distance(calf) < SHELTER_DISTANCE);
        let change = match herd.hunters.len().min(MAX_DRAINING_LINES) {
            0 => RECOVERY_PER_SECOND,
            _ if camera_hold.focus().is_some() => 0.0,
            lines => {
                -DRAIN_PER_LINE
                    * frailty
                    * lines as f32
                    * if herd.is_sheltered { DRAIN_THROUGH_ESCORT } else { 1.0 }
            }
        };
        herd.strength = (herd.strength + change * DT).clamp(0.0, 1.0);
        if was_free && !herd.hunters.is_empty() {
            events.write(SimEventKind::CalfCalled { is_hurt: true }.at_rest(calf));
        }
        if herd.strength == 0.0 {
            progress.is_forfeit = true;
        }
    }
}

fn move_herds(
    (session, dive): (Res<Session>, Res<Dive>),
    ships: Ships,
    mut herds: OrderedQuery<(&mut Herd, &mut Transform, &mut Heading), Without<Ship>>,
    mut progress: ResMut<Progress>,
    mut events: ResMut<TickEvents>,
) {
    for (mut herd, mut transform, mut heading) in &mut herds {
        let (plan, at) = (&dive.sea().herds[herd.placed.index], transform.translation.xy());
        let legs = progress.herded.get(&herd.placed).copied().unwrap_or(0);
        let next =
            plan.path.get(legs as usize + 1).filter(|_| herd.is_under_way(&progress, &session));
        herd.is_waiting = next.is_some()
            && ships.iter().all(|it| it.motion.position.distance(at) > COMPANY_DISTANCE);
        let is_free = next.is_some() && !herd.is_waiting && herd.hunters.is_empty();
        herd.speed = herd.speed.lerp(plan.speed * f32::from(is_free), RESPONSE * DT);
        let Some(&next) = next else { continue };
        heading.0 = turn_toward(heading.0, next - at, RESPONSE * DT);
        transform.translation = at.move_towards(next, herd.speed * DT).extend(0.0);
        if transform.translation.xy() == next {
            progress.herded.insert(herd.placed, legs + 1);
            events.write(SimEventKind::CalfCalled { is_hurt: false }.at_rest(next));
        }
    }
}

/// How many legs of its path each herd has swum.
#[derive(Clone, Debug, Default, Deref, DerefMut)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub struct HerdLegs(BTreeMap<SeaIndex, u32>);

impl LastingState for HerdLegs {
    fn save(&self, ids: StableIds, saved: &mut SavedCheckpoint) {
        saved.herded = ids.of_counts(SeaList::Herds, self);
    }

    fn restore(saved: &SavedCheckpoint, ids: StableIds) -> Option<Self> {
        ids.find_counts(SeaList::Herds, &saved.herded).map(Self)
    }
}
