//! The pilot's own table of the planets. The navigator's work in a tick depends on how far the
//! simulation's table has grown, so a pilot that added to that one would change the run by more than
//! its commands.

use bevy::prelude::*;
use tidewell_sim::space::Ephemeris;
use tidewell_sim::{Controller, LegBegan, OrderedQuery, WriteCommands, in_space};

use super::PilotSystems;

pub(super) fn plugin(app: &mut App) {
    let is_flying =
        |players: OrderedQuery<&Controller>| players.iter().any(|it| *it == Controller::Pilot);
    let copy_ephemeris = copy_ephemeris.run_if(in_space).run_if(is_flying);
    app.add_systems(WriteCommands, copy_ephemeris.in_set(PilotSystems::Prepare));
}

/// A copy of the simulation's [`Ephemeris`], for the pilot's searches to grow.
#[derive(Resource, Deref, DerefMut)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub(super) struct PilotEphemeris(Ephemeris);

fn copy_ephemeris(
    mut commands: Commands,
    (original, leg): (Res<Ephemeris>, Res<LegBegan>),
    copy: Option<ResMut<PilotEphemeris>>,
) {
    match copy.filter(|_| !leg.is_changed()) {
        Some(mut copy) => copy.keep_up_with(&original),
        None => commands.insert_resource(PilotEphemeris(original.clone())),
    }
}
