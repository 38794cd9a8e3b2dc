//! Trying the mission, and what a try leaves behind: its trail, and after a win the pars.

use bevy::prelude::*;
use tidewell_content::{AuthorRun, Mission, MissionDef, MissionRevision, Par};
use tidewell_game::flow::replay::Recorder;
use tidewell_game::flow::workshop::{PartWay, TryDraft};
use tidewell_game::flow::{InfoNotice, Notices, Playing, Screen};
use tidewell_game::storage::replay::{Ending, Track};
use tidewell_math::clock::TICKS_PER_SECOND;
use tidewell_math::kepler::Motion;
use tidewell_math::rails::BodyId;
use tidewell_sim::Session;
use tidewell_sim::{BodyPositions, CheckpointKind, Clock, Controller, Progress};

use super::saving::SaveNow;
use super::{
    Document, EditingSystems, Findings, MapCamera, MapPointer, Popup, ShownMission, ViewState,
    WorkshopCommand,
};
use crate::model::{OrbitEditor, ValuePath};

/// The pars for time and fuel are this many times what the author took.
const PAR_SLACK: f32 = 1.25;
/// A ship that is put in a sea needs this many sea units of room.
const SHIP_ROOM: f32 = 50.0;
/// Open water is looked for above the pointer in steps of this many sea units.
const SEARCH_STEP: f32 = 30.0;
/// A ship that is put in space is at least this many radii of its body's air from the centre.
const LEAST_ORBIT_RADII: f32 = 1.3;

pub(super) fn plugin(app: &mut App) {
    let after_try = || keep_trail_and_win.run_if(|playing: Res<Playing>| playing.is_draft());
    app.init_resource::<TryTrail>()
        .add_systems(
            RunFixedMainLoop,
            begin_try.in_set(EditingSystems::Save).before(super::saving::SaveSystems),
        )
        .add_systems(OnEnter(Screen::Debrief), after_try())
        .add_systems(OnEnter(Screen::Workshop), after_try());
}

/// Where the ship went in the latest try.
#[derive(Resource, Clone, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource, opaque))]
pub struct TryTrail(pub Track);

/// The nearest water at or above `point` that has room for a ship.
fn in_sea(mission: &Mission, planet: BodyId, point: Vec2) -> CheckpointKind {
    let sea = mission.sea(planet);
    let (rock, water) = (
        sea.with((0..sea.slabs.len()).collect()).terrain().field(),
        sea.area().inflate(-SHIP_ROOM),
    );
    let from = rock.push_clear(point.clamp(water.min, water.max), SHIP_ROOM);
    let mut above = (0..(-from.y / SEARCH_STEP) as u32 + 1)
        .map(|step| from + Vec2::Y * SEARCH_STEP * step as f32);
    let open = above.find(|it| water.contains(*it) && rock.distance(*it) > SHIP_ROOM * 0.8);
    CheckpointKind::InSea(planet, open.unwrap_or(Vec2::new(sea.entry, -sea.tide - SHIP_ROOM)))
}

/// A circular orbit through `point`, round whatever holds that.
fn in_space(mission: &Mission, seconds: f64, point: Vec2) -> CheckpointKind {
    let system = &mission.system;
    let parent = OrbitEditor::new(system, seconds).parent_at(point);
    let centre = BodyPositions::at(system, seconds)[parent];
    let up = (point - centre.position).normalize_or(Vec2::X);
    let radius =
        point.distance(centre.position).max(system[parent].air_radius() * LEAST_ORBIT_RADII);
    let velocity = up.perp() * (system.mu(parent) / radius).sqrt();
    CheckpointKind::InOrbit(centre + Motion { position: up * radius, velocity })
}

fn begin_try(
    mut commands: Commands,
    (document, shown, findings): (Res<Document>, Res<ShownMission>, Res<Findings>),
    (camera, pointer, clock): (Res<MapCamera>, Res<MapPointer>, Res<Clock>),
    mut requests: MessageReader<WorkshopCommand>,
    (mut view, mut warnings): (ResMut<ViewState>, ResMut<Notices>),
) {
    use WorkshopCommand::{AskPilot, PlayFromPointer, PlayFromStart};
    let asked =
        requests.read().filter(|it| matches!(it, PlayFromPointer | PlayFromStart | AskPilot));
    let Some(request) = asked.last() else { return };
    if !findings.mistakes.is_empty() {
        view.popup = Some(Popup::Findings);
        return warnings.show("It cannot be played until its mistakes are mended.");
    }
    let part_way = (*request == PlayFromPointer && !pointer.is_over_panel).then(|| {
        let point = camera.to_map(pointer.pixel);
        let arrival = match shown.planet(view.site, document.tree()) {
            Some(planet) => in_sea(&shown.mission, planet, point),
            None => in_space(&shown.mission, clock.now.seconds(), point),
        };
        PartWay { arrival, tick: clock.now }
    });
    let text = MissionDef { author_run: None, ..(**document.mission()).clone() }.to_string();
    let controller = if *request == AskPilot { Controller::Pilot } else { Controller::Human };
    commands.queue(TryDraft { text, controller, part_way });
}

fn keep_trail_and_win(
    mut commands: Commands,
    (recorder, progress, session): (Res<Recorder>, Res<Progress>, Res<Session>),
    (mut document, mut trail): (If<ResMut<Document>>, ResMut<TryTrail>),
    mut notices: MessageWriter<InfoNotice>,
) {
    let Some(replay) = recorder.replay() else { return };
    let course = MissionRevision::of(document.mission());
    // A try that ended before its first step has no replay, so this may be of something else.
    let Some(run) = replay.run.as_ref().filter(|_| replay.course.as_ref() == Some(&course)) else {
        return;
    };
    trail.0.clone_from(&replay.track);

    let result = &run.result;
    let seconds = result.steps / TICKS_PER_SECOND;
    let is_own_win = result.ending == Ending::Won && result.is_whole && !result.class.is_assisted;
    if is_own_win
        && document.mission().current_author_run().is_none_or(|best| seconds < best.seconds)
    {
        let mut par = Par {
            fuel: ((progress.fuel_burned * PAR_SLACK * 100.0).ceil() / 100.0).max(0.01),
            seconds: ((seconds + 1) as f32 * PAR_SLACK / 5.0).ceil() as u32 * 5,
            points: None,
        };
        // The same run would now be paid for its time by the new par.
        let (earlier_par, values) = (session.mission.par, &session.catalog.points);
        let points = result.points.saturating_sub(values.for_time(earlier_par, seconds))
            + values.for_time(Some(par), seconds);
        par.points = Some((points / 100 * 100).max(100));
        let run = AuthorRun { seconds, earlier_par, course, replay: replay.pack_for_its_mission() };
        document.edit(|tree| {
            tree.set(&ValuePath::of("par"), par);
            tree.set(&ValuePath::of("author_run"), run);
        });
        commands.trigger(SaveNow);
        notices.write(InfoNotice(
            "Your win now travels with the mission, and sets the pars for later runs.".to_owned(),
        ));
    }
}
