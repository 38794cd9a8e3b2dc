//! A hint about a boss or a puzzle waits until the player has failed, stalled or asked.

use bevy::prelude::*;
use tidewell_content::{Cue, Mission, Scene};
use tidewell_sim::combat::{Enemy, Health};
use tidewell_sim::ocean::Guide;
use tidewell_sim::{Flies, Paused, Place, PrimaryPlayer, Progress, RunStats, Session};

use super::AfterStep;

/// A player in a sea has stalled after this many seconds in which they come no nearer to the goal,
/// and do no harm to the mission's own machines.
const STALL_SECONDS_IN_SEA: f32 = 30.0;
/// In space a good plan takes a while to make and to fly, so a stall takes this many seconds.
const STALL_SECONDS_IN_SPACE: f32 = 60.0;
/// Coming this many sea units nearer to the goal than ever before is getting somewhere.
const HEADWAY: f32 = 100.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Hints>()
        .add_systems(FixedPostUpdate, update_hints.in_set(AfterStep::Hints));
}

/// Whether hints are given for the problem in hand, which is the current goal or phase of a boss.
#[derive(Resource, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub struct Hints {
    problem: Option<Problem>,
    /// How many retries the run had when this problem began.
    retries_before: u32,
    /// Seconds since the player last got anywhere with it.
    stalled_seconds: f32,
    /// The hull that the mission's own machines had in the last step, as a sum of shares.
    machines_hull: f32,
    /// The least distance from the ship to its goal so far, in sea units.
    nearest: Option<f32>,
    are_given: bool,
    /// Whether the radio should say the hint now.
    pub(super) is_due_on_radio: bool,
}

#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
struct Problem {
    goal: usize,
    /// How many phases all bosses have been brought through.
    phases: u32,
}

impl Hints {
    /// Whether the player may be told how to solve the problem in hand.
    pub fn are_given(&self) -> bool {
        self.are_given
    }

    /// Gives the hints, and has the radio say its own again if it has already.
    pub(super) fn give(&mut self) {
        self.are_given = true;
        self.is_due_on_radio = true;
    }
}

/// The scene that holds the hint for the problem in hand, if the mission has one.
pub(super) fn current_hint<'a>(mission: &'a Mission, progress: &Progress) -> Option<&'a Scene> {
    let mut hints = mission.scenes.iter().filter(|scene| scene.hint);
    let for_phase = hints.clone().find(|scene| match &scene.when {
        Cue::Phase(boss, phase) => {
            progress.phase(boss.id) + 1 == *phase as usize
                && !progress.wrecks.destroyed.contains(&boss.id)
        }
        _ => false,
    });
    for_phase.or_else(|| {
        hints.find(
            |scene| matches!(&scene.when, Cue::Goal(goal) if goal.id == progress.goal_index()),
        )
    })
}

fn update_hints(
    (time, paused, place): (Res<Time>, Res<Paused>, Res<Place>),
    (session, progress, stats): (Res<Session>, Res<Progress>, Res<RunStats>),
    machines: Query<(&Enemy, &Health)>,
    guides: Query<(&Guide, &Flies), With<PrimaryPlayer>>,
    ships: Query<&Transform>,
    mut hints: ResMut<Hints>,
) {
    let problem =
        Some(Problem { goal: progress.goal_index(), phases: progress.wrecks.phases_passed() });
    if session.is_changed() || hints.problem != problem {
        *hints = Hints { problem, retries_before: stats.retries, ..default() };
    }
    let placed = machines.iter().filter(|(enemy, _)| enemy.placed().is_some());
    let hull = placed.map(|(_, health)| health.share()).sum();
    // The margin hides the rounding of a sum whose order is not fixed.
    let has_done_harm = std::mem::replace(&mut hints.machines_hull, hull) > hull + 1e-3;
    let distance = guides.iter().find_map(|(guide, ship)| {
        let (_, goal) = guide.goal.filter(|_| *place != Place::Space)?;
        Some(ships.get(**ship).ok()?.translation.xy().distance(goal))
    });
    let nearer = distance.filter(|it| hints.nearest.is_none_or(|least| *it < least - HEADWAY));
    hints.nearest = nearer.or(hints.nearest);
    hints.stalled_seconds = match has_done_harm || nearer.is_some() {
        true => 0.0,
        false => hints.stalled_seconds + time.delta_secs() * f32::from(!paused.0),
    };
    let patience =
        if *place == Place::Space { STALL_SECONDS_IN_SPACE } else { STALL_SECONDS_IN_SEA };
    let is_earned = session.catalog.advises
        || stats.retries > hints.retries_before
        || hints.stalled_seconds > patience;
    if is_earned && !hints.are_given {
        hints.give();
    }
}
