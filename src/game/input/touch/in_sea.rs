//! Touch in a sea: one thumb swims, the other pings and surges, and the guns fire by themselves.

use std::collections::VecDeque;

use bevy::prelude::*;
use tidewell_content::Task;
use tidewell_math::clock::DT;
use tidewell_sim::combat::{Cover, Tactics, TargetPicker, Weapons};
use tidewell_sim::ocean::{Escort, Stance};
use tidewell_sim::{
    Controller, Heading, Modifiers, Primary, PrimaryShip, Progress, Session, ShipCommand, Vitals,
    WriteCommands, in_sea,
};

use super::{FingerRole, Fingers, Gesture, TouchCommandSystems, TouchLayout};
use crate::input::{Context, ControlSystems};

/// A flick is held for at most this many seconds longer than a ball takes to begin winding.
const FLICK_MARGIN_SECONDS: f32 = 0.1;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<HoldsFire>()
        .init_resource::<SonarGestures>()
        .add_systems(PreUpdate, keep_gestures.in_set(ControlSystems::Presses))
        .add_systems(
            WriteCommands,
            ((swim, work_sonar).chain().run_if(are_fingers_for_sea), fire_at_lock_on)
                .chain()
                .in_set(TouchCommandSystems::InSea)
                .run_if(in_sea),
        );
}

/// Whether the player has told the guns not to fire by themselves.
#[derive(Resource, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub struct HoldsFire(pub bool);

/// The ends of the surge finger's touches that no tick has acted on yet.
#[derive(Resource, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
struct SonarGestures {
    gestures: VecDeque<Gesture>,
    /// Seconds for which the first of them, a flick, has been held so that its ball can wind.
    flick_seconds: f32,
}

/// A plunge can fall between two ticks of one frame, and the fingers hear of it only in the next.
fn are_fingers_for_sea(fingers: Res<Fingers>) -> bool {
    fingers.context == Some(Context::Ocean)
}

fn keep_gestures(
    fingers: Res<Fingers>,
    controller: Primary<&Controller>,
    mut gestures: MessageReader<Gesture>,
    mut waiting: ResMut<SonarGestures>,
) {
    waiting.gestures.extend(gestures.read());
    if fingers.context != Some(Context::Ocean) || **controller != Controller::Human {
        *waiting = default();
    }
}

fn swim(fingers: Res<Fingers>, layout: TouchLayout, mut command: Primary<&mut ShipCommand>) {
    let push = fingers.stick_push(layout.stick_radius());
    command.swim = (command.swim + push.tilt).clamp_length_max(1.0);
    command.boosting |= push.is_at_rim;
}

fn work_sonar(
    fingers: Res<Fingers>,
    mut waiting: ResMut<SonarGestures>,
    player: Primary<(&Escort, &Modifiers, &mut ShipCommand)>,
) {
    let (escort, modifiers, mut command) = player.into_inner();
    let is_winding = matches!(escort.stance, Stance::Winding(_));
    let may_yet_wind = waiting.flick_seconds < modifiers.escort.surge.hold + FLICK_MARGIN_SECONDS
        && escort.room() >= modifiers.escort.surge.least;
    match waiting.gestures.front().copied() {
        // A drag always means a surge, even if it is over before a held key would have wound one.
        Some(Gesture::SurgeReleased { aim })
            if aim != Vec2::ZERO && !is_winding && may_yet_wind =>
        {
            waiting.flick_seconds += DT;
            command.sonar_held = true;
            command.aim = aim;
            return;
        }
        Some(Gesture::SurgeReleased { aim }) => {
            command.sonar = true;
            command.aim = aim;
        }
        Some(Gesture::Cancelled) => command.interrupted = true,
        _ => {
            if let Some(finger) = fingers.with_role(FingerRole::Surge) {
                command.sonar_held = true;
                command.aim = finger.aim();
            }
        }
    }
    waiting.gestures.pop_front();
    waiting.flick_seconds = 0.0;
}

/// The guns keep quiet whenever a shot would spoil something: a surge that is being wound, a
/// hiding place, or a goal of stealth.
fn fire_at_lock_on(
    (session, progress, holds_fire): (Res<Session>, Res<Progress>, Res<HoldsFire>),
    picker: TargetPicker,
    tactics: Query<&Tactics>,
    ship: Single<(&Transform, &Heading), With<PrimaryShip>>,
    player: Primary<(&Weapons, &Modifiers, &Cover, &Vitals, &mut ShipCommand)>,
) -> Result {
    let (weapons, modifiers, cover, vitals, mut command) = player.into_inner();
    let is_sneaking = matches!(progress.task(&session.mission), Some(Task::Sneak(_)));
    if holds_fire.0 || command.sonar_held || cover.hidden || is_sneaking || vitals.hull <= 0.0 {
        return Ok(());
    }
    let (volley, (place, nose)) = (modifiers.weapons[weapons.weapon.0].volley, *ship);
    let target = picker.in_sea(volley, weapons, place.translation.xy(), **nose, command.aim)?;
    command.firing |= target.is_some_and(|it| tactics.get(it).is_ok_and(|it| it.is_target));
    Ok(())
}
