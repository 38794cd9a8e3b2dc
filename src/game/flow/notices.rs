//! Warnings shown to the player.

use std::fmt::Display;
use std::time::Duration;

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use tidewell_sim::space::FlightWarning;
use tidewell_sim::{CommandSystems, PrimaryPlayer, WriteCommands, in_space};

use super::Saving;
use crate::storage::Store;

/// A warning is told again only after being over for this long.
const REPEAT_WARNING_AFTER: Duration = Duration::from_secs(5);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Notices>()
        .add_message::<InfoNotice>()
        .add_systems(
            WriteCommands,
            watch_flight_warning.in_set(CommandSystems::Write).run_if(in_space),
        )
        .add_systems(Last, report_failed_saves.in_set(Saving::Report));
}

/// Every warning of the run, oldest first.
#[derive(Resource, Default, Deref)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub struct Notices(Vec<String>);

impl Notices {
    /// Shows a warning to the player.
    pub fn show(&mut self, notice: impl Display) {
        self.0.push(notice.to_string());
    }

    /// Shows a warning, unless the same one has been shown before.
    pub fn show_once(&mut self, notice: String) {
        if !self.contains(&notice) {
            self.show(notice);
        }
    }
}

/// Good news, which is shown like a notice but is no warning.
#[derive(Message, Clone)]
pub struct InfoNotice(pub String);

/// Shows a notice for the saves that have failed. Each cause is told once, however many saves it
/// spoils.
pub fn report_failed_saves(world: &mut World) {
    for failure in world.resource::<Store>().take_failures() {
        world.resource_mut::<Notices>().show_once(failure);
    }
}

/// Runs before every tick, so that the warnings of a run do not depend on its frame rate.
fn watch_flight_warning(
    time: Res<Time>,
    flight_warning: Single<&FlightWarning, With<PrimaryPlayer>>,
    mut last_seen: Local<HashMap<FlightWarning, Duration>>,
    mut notices: ResMut<Notices>,
) {
    let warning = match **flight_warning {
        FlightWarning::None => return,
        FlightWarning::Overheating => "The hull is overheating.",
        FlightWarning::AsteroidAhead => "Asteroid ahead.",
        FlightWarning::Stranded => "Stranded: the tank is empty.",
        FlightWarning::Grounded => "Stranded: the engine cannot lift the ship from here.",
        FlightWarning::Leaving => "You are leaving the system.",
    };
    let before = last_seen.insert(**flight_warning, time.elapsed());
    if before.is_none_or(|before| time.elapsed() - before > REPEAT_WARNING_AFTER) {
        notices.show(warning);
    }
}
