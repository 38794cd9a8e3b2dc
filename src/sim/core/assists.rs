//! Help that a player can ask for.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::player::RecoverSystems;
use super::tick::{SimTick, TickPhase};
use super::{OrderedQuery, Session, Vitals};

/// Gives back what the assists say that a player cannot lose.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct AssistSystems;

pub(super) fn plugin(app: &mut App) {
    // An assist undoes the tick's losses, so it comes after the phases that cause them and before
    // ships explode.
    let restore_hull_and_fuel = restore_hull_and_fuel
        .in_set(AssistSystems)
        .in_set(TickPhase::Recover)
        .after(RecoverSystems);
    app.init_resource::<Assists>().add_systems(SimTick, restore_hull_and_fuel);
}

/// The settings that make the game easier. They apply to every player.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub struct Assists {
    /// The share of the usual number of ticks that a second of play runs.
    pub game_speed: f32,
    /// The gun fires by itself at whatever it is pointed near.
    pub auto_fire: bool,
    /// Scales the angles within which a shot bends toward an enemy.
    pub aim: f32,
    /// The hull is always whole.
    pub no_damage: bool,
    /// The tank is always full.
    pub endless_fuel: bool,
}

impl Default for Assists {
    fn default() -> Self {
        Self { game_speed: 1.0, auto_fire: false, aim: 1.0, no_damage: false, endless_fuel: false }
    }
}

impl Assists {
    /// Whether any of them makes the game easier than its default does.
    pub fn is_any_easier(&self) -> bool {
        let Self { game_speed, auto_fire, aim, no_damage, endless_fuel } = *self;
        let usual = Self::default();
        game_speed < usual.game_speed || aim > usual.aim || auto_fire || no_damage || endless_fuel
    }
}

fn restore_hull_and_fuel(
    assists: Res<Assists>,
    session: Res<Session>,
    mut players: OrderedQuery<&mut Vitals>,
) {
    for mut vitals in &mut players {
        if assists.no_damage || !session.mission.rules.harms_ships {
            vitals.hull = 1.0;
        }
        if assists.endless_fuel {
            vitals.fuel = 1.0;
        }
    }
}
