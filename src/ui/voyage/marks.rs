//! The fleet's mark, and what a world's label says of its fate.

use bevy::prelude::*;
use tidewell_content::Mission;
use tidewell_math::clock::Tick;
use tidewell_math::rails::BodyId;
use tidewell_sim::voyage::{Voyage, WorldState, fleet_motion, in_voyage};
use tidewell_sim::{Progress, Session};
use tidewell_view::{HOSTILE, Interpolation, in_space};

use crate::marks::{GatherMarks, Mark, Marks};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, mark_fleet.in_set(GatherMarks).run_if(in_space).run_if(in_voyage));
}

/// The name of `body`, and in a voyage what has become of it or how long it has left at `now`.
pub(crate) fn world_label(body: BodyId, mission: &Mission, voyage: &Voyage, now: Tick) -> String {
    let name = &mission.system[body].name;
    let Some(stop) = mission.stop_at(body) else { return name.clone() };
    match voyage.state_of(body) {
        WorldState::Open => format!("{name} · {:.0} s", voyage.seconds_left(stop, now).ceil()),
        WorldState::Saved => format!("{name}: saved"),
        WorldState::Stripped if mission.flagship_world() == Some(body) => {
            format!("{name}: flagship")
        }
        WorldState::Stripped => format!("{name}: stripped"),
    }
}

fn mark_fleet(
    (session, progress, interpolation): (Res<Session>, Res<Progress>, Res<Interpolation>),
    mut marks: ResMut<Marks>,
) {
    let fleet =
        fleet_motion(&session.mission, &progress.voyage, &interpolation.sky, interpolation.seconds);
    marks.extend(fleet.map(|(at, _)| Mark {
        is_overhead: true,
        ..Mark::new(at, None, 44.0, HOSTILE).labelled("The fleet")
    }));
}
