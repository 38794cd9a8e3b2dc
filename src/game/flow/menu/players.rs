//! The page on which a second player joins, and either one leaves.

use bevy::prelude::*;
use strum::IntoEnumIterator;
use tidewell_sim::Players;

use super::{Control, Item, Page};
use crate::flow::Screen;
use crate::flow::seating::{self, Pairing};

pub(super) fn door(world: &World) -> Item {
    Item::opening("Two players", Screen::Players).hinted(
        match world.resource::<Players>().is_pair() {
            true => "Change devices, or leave.",
            false => "A friend can also join by holding both bumpers of a free pad.",
        },
    )
}

/// For the pages outside a mission, while two are seated.
pub(super) fn second_leaving(world: &World) -> Option<Item> {
    let leave = Item::button("Player 2 leaves", |world| seating::unseat(world, 1));
    world.resource::<Players>().is_pair().then(|| leave.hinted("Player 1 goes on alone."))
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
    if pairing.kits(world).is_none() {
        return Item::new(label, Control::Locked)
            .hinted("Plug in a gamepad, and press one of its buttons.");
    }
    let choose = move |world: &mut World| {
        if let Some(kits) = pairing.kits(world) {
            seating::seat(world, kits);
            world.resource_mut::<NextState<Screen>>().set(Screen::Playing);
        }
    };
    Item::button(label, choose).hinted(hint)
}

pub(super) fn page(world: &World, back: Item) -> Page {
    let leaving = |seat: usize| {
        let leave = move |world: &mut World| {
            seating::unseat(world, seat);
            let hub = world.resource::<crate::flow::Playing>().hub();
            world.resource_mut::<NextState<Screen>>().set(hub);
        };
        Item::button(format!("Player {} leaves", seat + 1), leave)
            .hinted("The one who stays keeps the fish and the points.")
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
