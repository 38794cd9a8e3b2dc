//! A second player joining, either one leaving, and which devices each has.

use bevy::input::gamepad::GamepadConnectionEvent;
use bevy::prelude::*;
use strum::EnumIter;
use tidewell_sim::{PlayerAccess, Players, RunCommand};

use super::{InfoNotice, Menu, OnInput, Playing};
use crate::input::{ActiveDevice, JoinRequest, Keys};

pub(super) fn plugin(app: &mut App) {
    let mark_outdated = |mut menu: ResMut<Menu>| menu.mark_outdated();
    let systems = (
        accept_join_request.run_if(on_message::<JoinRequest>),
        invite_second_player,
        mark_outdated.run_if(on_message::<GamepadConnectionEvent>),
    );
    app.add_systems(PreUpdate, systems.chain().in_set(OnInput::Seating));
}

/// A way to share the devices between two players. The first player's is named first.
#[derive(Clone, Copy, Debug, PartialEq, EnumIter)]
pub(super) enum Pairing {
    KeysAndPad,
    PadAndKeys,
    TwoPads,
    Halves,
}

/// One player's share of the keyboard, and their pad.
type PlayerDevices = (Keys, ActiveDevice);

impl Pairing {
    /// The devices that each player would have, or `None` if there are too few pads. Pads that are
    /// already in use are given out first.
    pub fn devices(self, world: &World) -> Option<[PlayerDevices; 2]> {
        let mut all = world.try_query_filtered::<Entity, With<Gamepad>>();
        let mut pads: Vec<_> = all.iter_mut().flat_map(|it| it.iter(world)).collect();
        let mut in_hand: Vec<_> = world.each_player().map(|it: &ActiveDevice| it.pad).collect();
        if self == Self::KeysAndPad {
            in_hand.reverse();
        }
        pads.sort_by_key(|pad| {
            (in_hand.iter().position(|it| *it == Some(*pad)).unwrap_or(usize::MAX), pad.index())
        });
        let mut pads = pads.into_iter().map(|pad| ActiveDevice::holding(pad, world.get(pad)));
        let whole = (Keys::Whole, default());
        Some(match self {
            Self::KeysAndPad => [whole, (Keys::None, pads.next()?)],
            Self::PadAndKeys => [(Keys::None, pads.next()?), whole],
            Self::TwoPads => [(Keys::Whole, pads.next()?), (Keys::None, pads.next()?)],
            Self::Halves => [(Keys::Half, default()); 2],
        })
    }
}

/// Seats a second player, or gives the two who are seated other devices.
pub(super) fn seat(world: &mut World, devices: [PlayerDevices; 2]) {
    if !world.resource::<Players>().is_pair() {
        RunCommand::Join.apply(world);
        world.write_message(InfoNotice("Player 2 has joined.".to_owned()));
    }
    for (player, own_devices) in world.resource::<Players>().to_vec().into_iter().zip(devices) {
        world.entity_mut(player).insert(own_devices);
    }
    world.resource_mut::<Menu>().mark_outdated();
}

/// Removes the player in `seat`. Whoever stays keeps their pad, and gets the whole keyboard and a
/// lone player's bindings.
pub(super) fn unseat(world: &mut World, seat: usize) {
    let Some(device) = world.each_player::<ActiveDevice>().nth(1 - seat).copied() else { return };
    RunCommand::Leave { seat }.apply(world);
    let first = world.resource::<Players>()[0];
    world.entity_mut(first).insert((Keys::Whole, device));
}

fn has_room(playing: &Playing, players: &Players) -> bool {
    playing.is_mission() && playing.has_player() && !players.is_pair()
}

/// Tells how to join when a pad is plugged in beside another, since it is most likely a friend's.
fn invite_second_player(
    (playing, players): (Res<Playing>, Res<Players>),
    pads: Query<(), With<Gamepad>>,
    mut plugs: MessageReader<GamepadConnectionEvent>,
    mut notices: MessageWriter<InfoNotice>,
) {
    let is_new = plugs.read().filter(|it| it.connected()).count() > 0;
    if is_new && pads.iter().len() > 1 && has_room(&playing, &players) {
        notices.write(InfoNotice("To join in, hold both bumpers of a free pad.".to_owned()));
    }
}

fn accept_join_request(world: &mut World) {
    let request = world.resource_mut::<Messages<JoinRequest>>().drain().last();

    if let Some(JoinRequest(pad)) = request.filter(|_| has_room(world.resource(), world.resource()))
    {
        let theirs = ActiveDevice::holding(pad, world.get(pad));
        seat(world, [(Keys::Whole, *world.primary()), (Keys::None, theirs)]);
    }
}
