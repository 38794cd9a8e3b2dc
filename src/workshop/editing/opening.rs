//! Opening a mission in the workshop, and closing it.

use std::sync::Arc;

use bevy::prelude::*;
use tidewell_content::{FileError, FileErrors, Library, MissionSource};
use tidewell_game::flow::workshop::{BLANK_MISSION, OpenInWorkshop};
use tidewell_game::flow::{self, MissionList, Notices, Playing, Screen};

use super::saving::SaveNow;
use super::{
    Autosave, Document, EditingSystems, Findings, MapCamera, Selection, ShownMission, Toolbox,
    TryTrail, ViewState, WorkshopCommand,
};
use crate::model::{Samples, inspect};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        RunFixedMainLoop,
        (
            (save_before_opening, open)
                .chain()
                .run_if(on_message::<OpenInWorkshop>)
                .in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop)
                .before(EditingSystems::Input),
            close.in_set(EditingSystems::Save),
        ),
    )
    .add_systems(Last, put_away.run_if(resource_exists::<Document>.and_then(has_left)));
}

fn save_before_opening(mut commands: Commands) {
    commands.trigger(SaveNow);
}

/// The resources that exist only while a mission is open.
fn load(
    request: &OpenInWorkshop,
    library: &Library,
) -> Result<(Document, Samples, ShownMission), FileErrors> {
    let not_finite = FileError::new(
        "The mission",
        "has a number that is not finite, so the workshop cannot open it",
    );
    let document = Document::new(request.mission.clone()).ok_or(not_finite)?;
    let samples = Samples::load(&library.files)?;
    // The blank mission is shown until this one can be.
    let blank = samples.blank.to_mission().and_then(|it| inspect(&it, &library.catalog).preview);
    let mission = Arc::new(blank.ok_or(FileError::new(BLANK_MISSION, "has mistakes"))?);
    Ok((document, samples, ShownMission::new(mission)))
}

fn open(
    mut commands: Commands,
    missions: Res<MissionList>,
    mut requests: MessageReader<OpenInWorkshop>,
    (mut camera, mut notices, mut screen): (
        ResMut<MapCamera>,
        ResMut<Notices>,
        ResMut<NextState<Screen>>,
    ),
) {
    let Some(request) = requests.read().last() else { return };
    let (document, samples, shown) = match load(request, &missions.library) {
        Ok(loaded) => loaded,
        Err(errors) => return notices.show(errors.brief()),
    };
    let (mut view, tree) = (ViewState::default(), document.tree());
    let first_sea = tree.seas().find(|it| *it == tree.start_site()).or(tree.seas().next());
    view.show_site(first_sea.unwrap_or_default());
    camera.framed = None;

    commands.insert_resource(Autosave::new(request.file.clone(), document.mission().clone()));
    commands.insert_resource(document);
    commands.insert_resource(samples);
    commands.insert_resource(shown);
    commands.insert_resource(view);
    commands.insert_resource(Selection::default());
    commands.insert_resource(Toolbox::default());
    commands.insert_resource(Findings::default());
    commands.insert_resource(TryTrail::default());
    screen.set(Screen::Workshop);
}

fn close(mut commands: Commands, mut requests: MessageReader<WorkshopCommand>) {
    if requests.read().any(|it| *it == WorkshopCommand::Close) {
        commands.queue(|world: &mut World| flow::start(world, MissionSource::Backdrop));
        commands.set_state(Screen::WorkshopStart);
    }
}

/// Whether something else is running, as after closing, or after a replay was dropped on the game.
fn has_left(playing: Res<Playing>, next: Res<NextState<Screen>>) -> bool {
    let is_opening = matches!(*next, NextState::Pending(Screen::Workshop));
    !is_opening && !playing.is_draft() && playing.source != MissionSource::Preview
}

fn put_away(mut commands: Commands) {
    commands.trigger(SaveNow);
    commands.remove_resource::<Document>();
    commands.remove_resource::<Autosave>();
    commands.remove_resource::<Samples>();
    commands.remove_resource::<ShownMission>();
}
