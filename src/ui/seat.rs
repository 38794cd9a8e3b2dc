//! Telling two players' parts of the HUD apart.

use bevy::ecs::query::{QueryData, ROQueryItem};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use tidewell_sim::Players;
use tidewell_view::{AMBER, AssetName, LIME, icon};

/// Says which player a part of the HUD belongs to: 0 for the first, and 1 for the second.
#[derive(Component, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct Seat(pub usize);

impl Seat {
    pub const FIRST: Self = Self(0);
    pub const SECOND: Self = Self(1);
    pub const BOTH: [Self; 2] = [Self::FIRST, Self::SECOND];

    /// The colour of this player's marks and gauges.
    pub fn colour(self) -> Color {
        [AMBER, LIME][self.0]
    }

    /// The icon that stands for this player: a round 1, or a square 2.
    pub fn badge(self) -> &'static AssetName {
        [icon!("first"), icon!("second")][self.0]
    }

    /// The icon that points this player to something out of the picture.
    pub fn pointer(self) -> &'static AssetName {
        [icon!("pointer"), icon!("pointer-double")][self.0]
    }
}

/// A query of the players' components that is looked up by `Seat`.
#[derive(SystemParam)]
pub struct SeatQuery<'w, 's, D: QueryData + 'static> {
    pub players: Res<'w, Players>,
    parts: Query<'w, 's, D>,
}

impl<'s, D: QueryData + 'static> SeatQuery<'_, 's, D> {
    /// The components of the player in `seat`, if there is one.
    pub fn get(&self, seat: Seat) -> Option<ROQueryItem<'_, 's, D>> {
        self.parts.get(*self.players.get(seat.0)?).ok()
    }

    /// Each player's seat and components, in the order of the seats.
    pub fn iter(&self) -> impl Iterator<Item = (Seat, ROQueryItem<'_, 's, D>)> {
        Seat::BOTH.into_iter().filter_map(|seat| Some((seat, self.get(seat)?)))
    }
}
