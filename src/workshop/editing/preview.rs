//! Keeping the game's own picture, and the findings, up to date with the mission.

use std::sync::Arc;

use bevy::prelude::*;
use tidewell_content::{Mission, MissionDef, MissionSource, StableId};
use tidewell_game::flow::workshop::EndRunAndPreview;
use tidewell_game::flow::{MissionList, Playing};
use tidewell_math::clock::{Tick, ticks};
use tidewell_math::rails::BodyId;
use tidewell_sim::{Clock, Place, Session, ShowPreview};

use super::{Document, EditingSystems, MapPointer, ViewState, WorkshopCommand};
use crate::model::{Finding, Inspection, MissionTree, Site, find_warnings, inspect};

/// The seconds of a mission that the timeline covers. A sea's clock then starts again.
pub const TIMELINE_SECONDS: f32 = 240.0;
/// Warnings are looked for once the mission has been left alone for this many seconds.
const WARNING_DELAY_SECONDS: f32 = 0.6;

/// The inspections of this many states are kept. Each holds a few megabytes of rock.
const MOST_KEPT_INSPECTIONS: usize = 8;

/// Builds the preview.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct PreviewSystems;

pub(super) fn plugin(app: &mut App) {
    let systems = (inspect_mission, look_for_warnings, show_preview).chain();
    app.init_resource::<Findings>().init_resource::<WarningCountdown>().add_systems(
        RunFixedMainLoop,
        systems.in_set(PreviewSystems).in_set(EditingSystems::Preview),
    );
}

/// The latest state of the mission that could be drawn.
#[derive(Resource, Clone)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource, opaque))]
pub struct ShownMission {
    pub mission: Arc<Mission>,
    /// The state that was last inspected, which may be later.
    inspected: Option<Arc<MissionDef>>,
    /// The latest states that an undo or a redo could come back to, oldest first.
    kept: Vec<InspectedState>,
}

/// A state of the mission, with all that was worked out from it.
#[derive(Clone)]
struct InspectedState {
    state: Arc<MissionDef>,
    preview: Arc<Mission>,
    mistakes: Vec<Finding>,
}

impl ShownMission {
    /// Shows `mission` until a state has been inspected.
    pub(super) fn new(mission: Arc<Mission>) -> Self {
        Self { mission, inspected: None, kept: Vec::new() }
    }

    /// The planet of `site`, unless that is space or a sea that cannot be drawn yet.
    pub fn planet(&self, site: Site, tree: &MissionTree) -> Option<BodyId> {
        let id = StableId::new(tree.body_reference(&site.path().parent()));
        let mut bodies = self.mission.system.iter().filter(|_| site != Site::Space);
        bodies.find(|(_, body)| body.id() == id && body.sea.is_some()).map(|(planet, _)| planet)
    }
}

/// What the check says of the mission.
#[derive(Resource, Clone, Default, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource, opaque))]
pub struct Findings {
    pub mistakes: Vec<Finding>,
    pub warnings: Vec<Finding>,
}

impl Findings {
    /// The mistakes, and then the warnings.
    pub fn all(&self) -> impl Iterator<Item = &Finding> {
        self.mistakes.iter().chain(&self.warnings)
    }
}

/// The seconds until the warnings are brought up to date, unless they already are.
#[derive(Resource, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub struct WarningCountdown(pub Option<f32>);

fn inspect_mission(
    (document, missions): (Res<Document>, Res<MissionList>),
    mut shown: ResMut<ShownMission>,
    mut findings: ResMut<Findings>,
) {
    let is_inspected =
        shown.inspected.as_ref().is_some_and(|it| Arc::ptr_eq(it, document.mission()));
    if is_inspected && !missions.is_changed() {
        return;
    }
    let state = document.mission();
    shown.inspected = Some(state.clone());
    // The states within a drag are not kept, but for its last.
    shown.kept.retain(|it| !missions.is_changed() && document.has_state(&it.state));
    let kept = shown.kept.iter().position(|it| Arc::ptr_eq(&it.state, state));
    let inspected = match kept {
        Some(place) => shown.kept.remove(place),
        None => {
            let Inspection { mistakes, preview } = inspect(state, &missions.library.catalog);
            let Some(preview) = preview else {
                findings.map_unchanged(|it| &mut it.mistakes).set_if_neq(mistakes);
                return;
            };
            preview.reuse_rock_of(&shown.mission);
            InspectedState { state: state.clone(), preview: Arc::new(preview), mistakes }
        }
    };
    findings.reborrow().map_unchanged(|it| &mut it.mistakes).set_if_neq(inspected.mistakes.clone());
    shown.mission = inspected.preview.clone();
    shown.kept.push(inspected);
    if shown.kept.len() > MOST_KEPT_INSPECTIONS {
        shown.kept.remove(0);
    }
}

fn look_for_warnings(
    (time, missions, pointer): (Res<Time<Real>>, Res<MissionList>, Res<MapPointer>),
    (document, shown): (Res<Document>, Res<ShownMission>),
    findings: ResMut<Findings>,
    mut countdown: ResMut<WarningCountdown>,
) {
    let WarningCountdown(seconds_left) = &mut *countdown;
    if shown.is_changed() || pointer.gesture.is_some() && seconds_left.is_some() {
        *seconds_left = Some(WARNING_DELAY_SECONDS);
    }
    *seconds_left = seconds_left.map(|left| left - time.delta_secs());
    if seconds_left.take_if(|left| *left <= 0.0).is_some() {
        let warnings = find_warnings(document.mission(), &missions.library.catalog);
        findings.map_unchanged(|it| &mut it.warnings).set_if_neq(warnings);
    }
}

fn show_preview(
    mut commands: Commands,
    (document, shown, view, missions): (
        Res<Document>,
        Res<ShownMission>,
        Res<ViewState>,
        Res<MissionList>,
    ),
    (playing, session, place, clock): (Res<Playing>, Res<Session>, Res<Place>, Res<Clock>),
    mut requests: MessageReader<WorkshopCommand>,
) {
    let wanted_place = shown.planet(view.site, document.tree()).map_or(Place::Space, Place::Ocean);
    let scrubbed = requests.read().filter_map(|it| match it {
        WorkshopCommand::Scrub(seconds) => Some(Tick(ticks(*seconds))),
        _ => None,
    });
    let starts_afresh = playing.source != MissionSource::Preview
        || (*place == Place::Space) != (wanted_place == Place::Space)
        || clock.now.0 > ticks(TIMELINE_SECONDS);
    let tick = scrubbed.last().or(starts_afresh.then_some(Tick(0)));
    if tick.is_some() || *place != wanted_place || !Arc::ptr_eq(&session.mission, &shown.mission) {
        let session = Session {
            mission: shown.mission.clone(),
            catalog: missions.library.catalog.clone(),
            upgrades: Vec::new(),
            seed: 0,
            spares: None,
        };
        let tick = tick.unwrap_or(clock.now);
        commands.queue(EndRunAndPreview(ShowPreview { session, place: wanted_place, tick }));
    }
}
