//! The page on which a second player joins, and either one leaves.

use bevy::prelude::*;
use strum::IntoEnumIterator;
use tidewell_sim::Players;

use super::{Control, Item, Page};
use crate::flow::Screen;
use crate::flow::seating::{self, Pairing};

/// Returns the button that opens the two-player screen, with a hint on joining or leaving.
pub(super) fn door(world: &World) -> Item {
    Item::screen_button("Two players", Screen::Players).with_hint(
        match world.resource::<Players>().is_pair() {
            true => "Change devices, or leave.",
            false => "A friend can also join by holding both bumpers of a free pad.",
        },
    )
}

/// A button with which the second player leaves, for the pages outside a mission. `None` with one
/// player.
pub(super) fn second_player_leave_button(world: &World) -> Option<Item> {
    let leave = Item::button("Player 2 leaves", |world| seating::unseat(world, 1));
    world.resource::<Players>().is_pair().then(|| leave.with_hint("Player 1 goes on alone."))
}

fn pairing(world: &World, pairing: Pairing) -> Item {
    let (label, hint) = match pairing {
        Pairing::KeysAndPad => {
            ("Keyboard and gamepad", "Player 1 has the keyboard, and Player 2 a pad.")
        }
        Pairing::PadAndKeys => {
            ("Gamepad and keyboard", "Player 1 has a pad, and Player 2 the keyboard.")
        }
        Pairing::TwoPads => ("Two gamepads", "Player 1 keeps the pad that was used last."),
        Pairing::Halves => (
            "One keyboard",
            "Player 1 has the left half, and Player 2 the arrows and the keys beside them.",
        ),
    };
    if pairing.devices(world).is_none() {
        return Item::new(label, Control::Locked)
            .with_hint("Plug in a gamepad, and press one of its buttons.");
    }
    let choose = move |world: &mut World| {
        if let Some(devices) = pairing.devices(world) {
            seating::seat(world, devices);
            world.resource_mut::<NextState<Screen>>().set(Screen::Playing);
        }
    };
    Item::button(label, choose).with_hint(hint)
}

/// Builds the two-player page, which offers each pairing of devices and lets either of a pair
/// leave.
pub(super) fn page(world: &World, back: Item) -> Page {
    let leaving = |seat: usize| {
        let leave = move |world: &mut World| {
            seating::unseat(world, seat);
            let hub_screen = world.resource::<crate::flow::Playing>().hub_screen();
            world.resource_mut::<NextState<Screen>>().set(hub_screen);
        };
        Item::button(format!("Player {} leaves", seat + 1), leave)
            .with_hint("The one who stays keeps the fish and the points.")
    };
    let leavers = [1, 0].into_iter().filter(|_| world.resource::<Players>().is_pair()).map(leaving);
    Page {
        title: "Two players".to_owned(),
        text: "In the sea each has a craft. In space one flies, and one has the gun and the rope."
            .to_owned(),
        items: leavers
            .chain(Pairing::iter().map(|it| pairing(world, it)))
            .chain([back.clone()])
            .collect(),
        back: Some(back),
        ..default()
    }
}
