//! Plays the game with the commands that a player has, going by what the screen would show.

mod daring;
mod dive;
mod ephemeris;
mod errands;
mod escort;
mod evade;
mod fight;
mod flight;
mod itinerary;
mod limits;
mod metronome;
mod offers;
mod retry;
mod shoals;
mod stealth;
mod surface;
mod voyage;

use bevy::prelude::*;
pub use limits::HumanLimits;
pub use retry::will_retry;
use tidewell_sim::{CommandSystems, Player, WriteCommands};

/// How a player's pilot plays.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub enum Style {
    /// Uses everything that a good player would
    #[default]
    Full,
    /// Guns and the safe route, and fish only where a goal demands them
    Plain,
    /// Follows the guide and holds fire with the first weapon; never dodges or pings
    Blind,
    /// As `blind`, but it uses a boss's key, and pings and surges on a fixed timer
    Metronome,
}

/// How the pilot chooses shoals, worlds and fittings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub enum Picks {
    /// Calls the species that the machines ahead are weak to, plans its worlds, and takes fittings that suit its school
    #[default]
    Good,
    /// Chooses by chance
    Random,
}

/// The choices about the pilot that hold for every player.
#[derive(Resource, Clone, Copy, Debug)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub struct PilotOptions {
    /// How it chooses shoals, worlds and fittings.
    pub picks: Picks,
    /// Seconds from one surge of [`Style::Metronome`] to the next.
    pub metronome_seconds: f32,
}

impl Default for PilotOptions {
    fn default() -> Self {
        Self { picks: Picks::Good, metronome_seconds: 3.0 }
    }
}

/// The pilot's parts of [`WriteCommands`], in order.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum PilotSystems {
    /// Brings its table of the planets up to date.
    Prepare,
    /// Answers a voyage's offers.
    Answer,
    /// Chooses a voyage's next world, and the errands of a dive.
    PlanVoyage,
    /// Looks for a detour in space that is worth its fuel.
    PlanDetour,
    /// Writes the commands in space.
    Fly,
    /// Writes the commands in a sea.
    Dive,
    /// Delays the commands and spoils their aim, for a pilot with [`HumanLimits`].
    Limit,
    /// Asks for a retry after a loss or at a dead end.
    Retry,
}

/// Adds the pilot, which writes the commands of each player whose controller is `Pilot`.
pub fn plugin(app: &mut App) {
    use PilotSystems::{Answer, Dive, Fly, Limit, PlanDetour, PlanVoyage, Prepare, Retry};
    app.register_required_components::<Player, Style>()
        .init_resource::<PilotOptions>()
        .configure_sets(
            WriteCommands,
            (Prepare, Answer, PlanVoyage, PlanDetour, Fly, Dive, Limit, Retry)
                .chain()
                .in_set(CommandSystems::Write),
        )
        .add_plugins((
            ephemeris::plugin,
            daring::plugin,
            flight::plugin,
            dive::plugin,
            limits::plugin,
            retry::plugin,
            voyage::plugin,
            errands::plugin,
            offers::plugin,
        ));
}
