//! Turns each player's actions into one tick's command.

use bevy::prelude::*;
use tidewell_math::clock::DT;
use tidewell_sim::{
    CommandSystems, Controller, Place, Player, Primary, ShipCommand, Vitals, Warp, WriteCommands,
};

use super::maps::{MapBuilder, PlayerInput, PlayerInputItem};
use super::{Action, ControlSystems, Handling, HoldMode, InputMode, Keys};
use crate::pilot::PilotSystems;

/// Seconds for which retry must be held.
const RETRY_SECONDS: f32 = 0.6;

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<Player, MouseAim>()
        .register_required_components::<Player, RetryHold>()
        .register_required_components::<Player, Dragged>()
        .add_message::<CursorMoved>()
        .add_systems(PreUpdate, track_drag.in_set(ControlSystems::Presses))
        .add_systems(
            WriteCommands,
            write_ship_commands.in_set(CommandSystems::Write).before(PilotSystems::PlanDetour),
        );
}

/// The way from the ship to the mouse pointer while the mouse is in use, and otherwise zero.
/// Whoever knows where the ship is on screen sets it.
#[derive(Component, Default, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct MouseAim(pub Vec2);

/// How much of the hold that a retry needs is done, from 0 to 1.
#[derive(Component, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct RetryHold(pub f32);

/// How far the pointer has moved with its button down since a command last asked, in pixels with y
/// up.
#[derive(Component, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub(super) struct Dragged(Vec2);

fn track_drag(
    (buttons, mode): (Res<ButtonInput<MouseButton>>, Res<InputMode>),
    mut moves: MessageReader<CursorMoved>,
    mut first: Primary<(&Keys, &mut Dragged)>,
) {
    let moved: Vec2 = moves.read().filter_map(|cursor| cursor.delta).sum();
    let (keys, dragged) = &mut *first;
    if buttons.pressed(MouseButton::Left) && *mode == InputMode::Play && **keys != Keys::None {
        dragged.0 += moved * Vec2::new(1.0, -1.0);
    }
}

pub(super) fn write_ship_commands(
    (place, warp): (Res<Place>, Res<Warp>),
    builder: MapBuilder,
    mut players: Query<(
        (&Controller, &Vitals),
        PlayerInput,
        &MouseAim,
        &mut Dragged,
        &mut RetryHold,
        &mut ShipCommand,
    )>,
) {
    for ((controller, vitals), mut player_input, mouse, mut dragged, mut retry, mut command) in
        &mut players
    {
        if *controller != Controller::Human {
            continue;
        }
        // A plunge can fall between two ticks of one frame.
        builder.enter_context(&mut player_input);
        let (before, presses) = (retry.0, &mut player_input.presses);
        let step = DT / warp.factor() as f32 / RETRY_SECONDS;
        retry.0 = if presses.of(Action::Retry).down { (before + step).min(1.0) } else { 0.0 };
        if presses.take(Action::Retry) && !builder.handling.hold_to_retry {
            retry.0 = 1.0;
        }
        *command = take_command(&mut player_input, &builder.handling);
        if command.aim == Vec2::ZERO && *place != Place::Space {
            command.aim = mouse.0;
        }
        command.drag = std::mem::take(&mut dragged.0);
        command.retry = before < 1.0 && retry.0 >= 1.0;
        // A wreck keeps nothing toggled on, or it would fire by itself as soon as it was revived.
        if command.retry || vitals.hull <= 0.0 {
            player_input.presses.forget();
        }
    }
}

fn take_command(player_input: &mut PlayerInputItem, handling: &Handling) -> ShipCommand {
    use Action::{
        Advise, AimDown, AimLeft, AimRight, AimUp, Boost, FineThrust, Fire, Grab, HoldHeading,
        MatchVelocity, NextTarget, NextWeapon, PlanBurn, Point, SwimDown, SwimFire, SwimLeft,
        SwimRight, SwimUp, Thrust, TurnLeft, TurnRight, WarpDown, WarpUp,
    };
    let (state, presses) = (&*player_input.state, &mut *player_input.presses);
    let (sonar, sonar_held) = presses.take_sonar(handling.surge);
    let [warp_down, warp_up] = [WarpDown, WarpUp].map(|action| presses.take(action));
    let slide = f32::from(warp_up || presses.of(WarpUp).down)
        - f32::from(warp_down || presses.of(WarpDown).down);
    let mut amount = |action, mode| presses.take_amount(action, mode, state);
    let mut axis = |less, more| amount(more, HoldMode::Hold) - amount(less, HoldMode::Hold);
    ShipCommand {
        aim: Vec2::new(axis(AimLeft, AimRight), axis(AimDown, AimUp)),
        swim: Vec2::new(axis(SwimLeft, SwimRight), axis(SwimDown, SwimUp)).clamp_length_max(1.0),
        turn: axis(TurnRight, TurnLeft),
        point: state.axis_pair(&Point).clamp_length_max(1.0),
        thrust: amount(Thrust, handling.thrust),
        fine_thrust: amount(FineThrust, HoldMode::Hold),
        firing: amount(Fire, handling.fire) + amount(SwimFire, handling.fire) > 0.0,
        boosting: amount(Boost, handling.boost) > 0.0,
        hold_heading: presses.take(HoldHeading),
        match_velocity: presses.take(MatchVelocity),
        next_target: presses.take(NextTarget),
        next_weapon: presses.take(NextWeapon),
        sonar,
        sonar_held,
        interrupted: std::mem::take(&mut presses.interrupted),
        grab: presses.take(Grab),
        plan_burn: presses.take(PlanBurn),
        advise: presses.take(Advise),
        warp_up,
        warp_down,
        slide,
        drag: Vec2::ZERO,
        retry: false,
    }
}
