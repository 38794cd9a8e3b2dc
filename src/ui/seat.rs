//! Telling two players' parts of the HUD apart.

use bevy::ecs::query::{QueryData, ROQueryItem};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use tidewell_sim::Players;
use tidewell_view::{AMBER, AssetName, LIME, icon};

/// On a part of the HUD, with the seat of the player whose it is.
#[derive(Component, Clone, Copy, PartialEq)]
pub struct Seat(pub usize);

impl Seat {
    pub const FIRST: Self = Self(0);
    pub const SECOND: Self = Self(1);
    pub const BOTH: [Self; 2] = [Self::FIRST, Self::SECOND];

    pub fn colour(self) -> Color {
        [AMBER, LIME][self.0]
    }

    /// A round 1, or a square 2.
    pub fn badge(self) -> &'static AssetName {
        [icon!("first"), icon!("second")][self.0]
    }

    pub fn pointer(self) -> &'static AssetName {
        [icon!("pointer"), icon!("pointer-double")][self.0]
    }
}

/// Part of each player, by seat.
#[derive(SystemParam)]
pub struct Seated<'w, 's, D: QueryData + 'static> {
    pub players: Res<'w, Players>,
    parts: Query<'w, 's, D>,
}

impl<'s, D: QueryData + 'static> Seated<'_, 's, D> {
    pub fn get(&self, seat: Seat) -> Option<ROQueryItem<'_, 's, D>> {
        self.parts.get(*self.players.get(seat.0)?).ok()
    }

    pub fn iter(&self) -> impl Iterator<Item = (Seat, ROQueryItem<'_, 's, D>)> {
        Seat::BOTH.into_iter().filter_map(|seat| Some((seat, self.get(seat)?)))
    }
}
