//! Touch in space: a drag plans a burn, a tap chooses a target, and the stick flies by hand.

use std::collections::VecDeque;

use bevy::prelude::*;
use tidewell_math::rails::BodyId;
use tidewell_sim::space::{Planner, SpaceObjective, Target};
use tidewell_sim::{
    Controller, Heading, Primary, PrimaryShip, ShipCommand, WriteCommands, in_space,
};

use super::{Fingers, Gesture, LEAST_TARGET, TouchCommandSystems, TouchLayout};
use crate::input::{Action, Context, ControlSystems};

/// A point of a drag counts as this many of a mouse's pixels, so that a thumb can reach a long burn.
const PIXELS_PER_POINT: f32 = 1.5;
/// At the stick's rim, the engine waits until the cosine of the nose's error is above this.
const LINED_UP_COSINE: f32 = 0.95;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<TouchTargets>()
        .init_resource::<FlightGestures>()
        .add_systems(PreUpdate, keep_gestures.in_set(ControlSystems::Presses))
        .add_systems(
            WriteCommands,
            (fly_by_hand, drag_burn, step_to_target)
                .chain()
                .in_set(TouchCommandSystems::InFlight)
                .run_if(in_space)
                .run_if(|fingers: Res<Fingers>| fingers.context == Some(Context::Flight)),
        );
}

/// Something in space that can be made the target.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub struct SpaceTarget {
    /// The body that it is, or is at.
    pub body: BodyId,
    /// What is wanted at that body, if not the body itself.
    pub objective: Option<SpaceObjective>,
}

/// Where things in space are on the screen. Whoever draws them keeps this up to date.
#[derive(Resource, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub struct TouchTargets {
    /// Where the ship is.
    pub ship: Option<Vec2>,
    /// Each thing that can be made the target, and the square round its picture.
    pub targets: Vec<(SpaceTarget, Rect)>,
}

impl TouchTargets {
    pub(super) fn is_on_ship(&self, point: Vec2) -> bool {
        self.ship.is_some_and(|ship| ship.distance(point) < LEAST_TARGET / 2.0)
    }

    /// What a tap at `point` means. Of several that are near, it is the one whose middle is nearest.
    fn tapped(&self, point: Vec2) -> Option<SpaceTarget> {
        let near = self
            .targets
            .iter()
            .filter(|(_, area)| area.inflate(LEAST_TARGET / 2.0).contains(point));
        let distance = |area: &Rect| area.center().distance(point);
        near.min_by(|a, b| distance(&a.1).total_cmp(&distance(&b.1))).map(|(target, _)| *target)
    }
}

/// The gestures that no command has acted on yet, and what earlier ones have begun.
#[derive(Resource, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
struct FlightGestures {
    waiting: VecDeque<Gesture>,
    /// Whether the drag in progress opened the draft, and so flies it when it is let go.
    has_opened_draft: bool,
    search: Option<TargetSearch>,
}

/// A command can only step to the next target, so a tap steps until it comes to the one that it means.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
struct TargetSearch {
    wanted: SpaceTarget,
    /// It gives up when this reaches zero, since the target may have gone meanwhile.
    steps_left: usize,
}

fn keep_gestures(
    (fingers, targets): (Res<Fingers>, Res<TouchTargets>),
    controller: Primary<&Controller>,
    mut gestures: MessageReader<Gesture>,
    mut kept: ResMut<FlightGestures>,
) {
    for gesture in gestures.read() {
        match *gesture {
            Gesture::Tap(point) => {
                let steps_left = targets.targets.len() + 1;
                kept.search =
                    targets.tapped(point).map(|wanted| TargetSearch { wanted, steps_left });
            }
            other => kept.waiting.push_back(other),
        }
    }
    if fingers.context != Some(Context::Flight) || **controller != Controller::Human {
        *kept = default();
    }
}

fn fly_by_hand(
    fingers: Res<Fingers>,
    layout: TouchLayout,
    nose: Single<&Heading, With<PrimaryShip>>,
    mut command: Primary<&mut ShipCommand>,
) {
    let push = fingers.stick_push(layout.stick_radius());
    command.point = (command.point + push.tilt).clamp_length_max(1.0);
    if push.is_at_rim && nose.dot(push.tilt.normalize_or_zero()) > LINED_UP_COSINE {
        command.thrust = 1.0;
    }
    command.firing |= fingers.holds(Action::Fire);
}

fn drag_burn(mut kept: ResMut<FlightGestures>, player: Primary<(&Planner, &mut ShipCommand)>) {
    let (planner, mut command) = player.into_inner();
    let is_drafting = planner.draft().is_some();
    // What follows the opening or the closing of a draft waits for the next command.
    while !command.plan_burn
        && !command.match_velocity
        && let Some(gesture) = kept.waiting.pop_front()
    {
        let ends_own_draft = kept.has_opened_draft && is_drafting;
        match gesture {
            Gesture::DragBegan { .. } => {
                kept.has_opened_draft = !is_drafting;
                command.plan_burn = !is_drafting;
            }
            Gesture::Dragged { by, .. } if is_drafting => {
                command.drag += by * Vec2::new(1.0, -1.0) * PIXELS_PER_POINT;
            }
            Gesture::DragEnded => command.plan_burn = ends_own_draft,
            Gesture::Cancelled => command.match_velocity = ends_own_draft,
            _ => {}
        }
    }
}

fn step_to_target(mut kept: ResMut<FlightGestures>, player: Primary<(&Target, &mut ShipCommand)>) {
    let (&Target { body, objective, .. }, mut command) = player.into_inner();
    kept.search.take_if(|it| it.wanted == SpaceTarget { body, objective } || it.steps_left == 0);
    if let Some(search) = &mut kept.search {
        search.steps_left -= 1;
        command.next_target = true;
    }
}
