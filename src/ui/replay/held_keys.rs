//! The controls that each player of a replay is holding. They are named, since that player's bindings
//! need not be the viewer's.

use bevy::prelude::*;
use strum::VariantArray;
use tidewell_sim::{PackedCommand, Place, ShipCommand};
use tidewell_view::{Art, IVORY, icon};

use super::ViewerSystems;
use crate::seat::{Seat, SeatQuery};
use crate::theme::{MIST, NIGHT, PANEL_OPACITY, Theme, column, icon, row, show};

/// Seconds in which a key's light fades, so that a press of one tick can be seen.
const FADE_SECONDS: f32 = 0.18;
/// A stick counts as pushed one way past this share of its tilt.
const LEAST_TILT: f32 = 0.3;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, light_keys.in_set(ViewerSystems));
}

#[derive(Clone, Copy, PartialEq, VariantArray, strum::Display)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
enum Key {
    Left,
    Up,
    Down,
    Right,
    Thrust,
    Plan,
    Warp,
    Boost,
    Sonar,
    Fire,
    Rope,
}

/// The cap of one key.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
struct Keycap {
    key: Key,
    /// How brightly it is lit, from 0 to 1.
    glow: f32,
}

impl Key {
    /// Whether `command` holds it, or `None` if it means nothing in this `place`.
    fn is_held(self, command: &ShipCommand, place: Place) -> Option<bool> {
        let is_in_space = place == Place::Space;
        let way =
            if is_in_space { command.point + Vec2::NEG_X * command.turn } else { command.swim };
        match self {
            Self::Left | Self::Up | Self::Down | Self::Right => {
                Some(way.dot(self.direction()?) > LEAST_TILT)
            }
            Self::Thrust => is_in_space.then_some(command.thrust + command.fine_thrust > 0.0),
            Self::Plan => is_in_space.then_some(command.plan_burn),
            Self::Warp => is_in_space.then_some(command.warp_up || command.warp_down),
            Self::Boost => (!is_in_space).then_some(command.boosting),
            Self::Sonar => (!is_in_space).then_some(command.sonar || command.sonar_held),
            Self::Fire => Some(command.firing),
            Self::Rope => Some(command.grab),
        }
    }

    fn direction(self) -> Option<Vec2> {
        match self {
            Self::Left => Some(Vec2::NEG_X),
            Self::Up => Some(Vec2::Y),
            Self::Down => Some(Vec2::NEG_Y),
            Self::Right => Some(Vec2::X),
            _ => None,
        }
    }
}

pub(super) fn bundle(theme: &Theme, art: &Art) -> impl Bundle + use<> {
    let line = |seat: Seat| {
        let cap = |key| {
            let shape = Node {
                height: px(22),
                padding: px(6).horizontal(),
                border_radius: BorderRadius::all(px(6)),
                ..row(0.0)
            };
            (seat, Keycap { key, glow: 0.0 }, shape)
        };
        let arrows = Key::VARIANTS.iter().filter_map(|key| {
            // The UI's y is down, so its turns go the other way.
            let turned = UiTransform::from_rotation(Rot2::radians(-key.direction()?.to_angle()));
            Some((cap(*key), children![(icon(art, icon!("play"), 10.0, IVORY), turned)]))
        });
        let named = Key::VARIANTS.iter().filter(|key| key.direction().is_none());
        let named = named.map(|key| (cap(*key), children![theme.label(&key.to_string(), MIST)]));
        let caps = (
            SpawnIter(Vec::from_iter(arrows).into_iter()),
            SpawnIter(Vec::from_iter(named).into_iter()),
        );
        (row(3.0), Children::spawn(caps))
    };
    (
        Node { align_items: AlignItems::Center, ..column(3.0) },
        children![line(Seat::SECOND), line(Seat::FIRST)],
    )
}

fn light_keys(
    (time, place): (Res<Time<Real>>, Res<Place>),
    players: SeatQuery<&PackedCommand>,
    mut caps: Query<(&Seat, &mut Keycap, &mut Node, &mut BackgroundColor, &Children)>,
    mut faces: Query<AnyOf<(&mut ImageNode, &mut TextColor)>>,
) {
    for (seat, mut cap, mut node, mut fill, children) in &mut caps {
        let is_held =
            players.get(*seat).and_then(|packed| cap.key.is_held(&packed.command(), *place));
        show(&mut node, is_held.is_some());
        cap.glow = if is_held == Some(true) {
            1.0
        } else {
            (cap.glow - time.delta_secs() / FADE_SECONDS).max(0.0)
        };
        fill.set_if_neq(BackgroundColor(
            NIGHT.with_alpha(PANEL_OPACITY).mix(&seat.colour(), cap.glow),
        ));
        let ink = if cap.glow > 0.5 { NIGHT } else { MIST };
        match faces.get_mut(children[0]) {
            Ok((Some(image), _)) => _ = image.map_unchanged(|it| &mut it.color).set_if_neq(ink),
            Ok((_, Some(mut colour))) => _ = colour.set_if_neq(TextColor(ink)),
            _ => {}
        }
    }
}
