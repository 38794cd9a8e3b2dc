//! Everything that a button or a shortcut can ask for.

use bevy::prelude::*;
use serde_json::Value;
use tidewell_game::flow::{InfoNotice, MenuFeedback, MissionList};

use super::{
    Document, EditingSystems, MapCamera, MapPointer, Popup, Selection, Tab, Tool, Toolbox,
    ViewState,
};
use crate::model::{Edit, EditContext, START, Samples, Site, ValuePath};

/// Carries out the commands that change the mission or the view.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct CommandSystems;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<WorkshopCommand>().add_systems(
        RunFixedMainLoop,
        (change_mission, change_view)
            .chain()
            .in_set(CommandSystems)
            .in_set(EditingSystems::Commands),
    );
}

/// A request of the author's. Each module of `editing` carries out those that are its own.
#[derive(Message, Clone, Debug, PartialEq)]
pub enum WorkshopCommand {
    Edit(Edit),
    /// Replaces a value with what has been typed so far. All of that typing is undone at once.
    Type(ValuePath, Value),
    FinishTyping,
    Undo,
    Redo,
    Copy,
    Cut,
    Paste,
    Duplicate,
    DeleteSelection,
    /// Selects a value, or nothing.
    Select(Option<ValuePath>),
    /// Selects a value, and brings it into view.
    Reveal(ValuePath),
    ShowTab(Tab),
    NextTab,
    /// Opens a popup, or closes it if it is open.
    TogglePopup(Popup),
    /// Closes the popup, or else puts the tool down, or else selects nothing.
    Escape,
    PickTool(Tool),
    /// Picks the tool at this place in the toolbox, from 0.
    PickToolNumber(usize),
    /// Picks the kind at this place among those of the tool in hand.
    PickKind(usize),
    /// Sets the brush's radius, in sea units.
    SetBrush(f32),
    /// Multiplies the brush's radius by this.
    ScaleBrush(f32),
    FrameAll,
    /// Zooms out by this many notches of the wheel.
    Zoom(f32),
    /// Sets the preview's clock, in seconds.
    Scrub(f32),
    PlayFromPointer,
    PlayFromStart,
    AskPilot,
    Save,
    /// Copies a link, with the replay of the author's run if this is true.
    CopyLink(bool),
    ExportFile,
    Close,
}

fn change_mission(
    (samples, missions, camera): (Res<Samples>, Res<MissionList>, Res<MapCamera>),
    pointer: Res<MapPointer>,
    mut commands: MessageReader<WorkshopCommand>,
    (mut document, mut selection, mut view): (
        ResMut<Document>,
        ResMut<Selection>,
        ResMut<ViewState>,
    ),
    mut feedback: MessageWriter<MenuFeedback>,
) {
    let context =
        EditContext { samples: &samples, catalog: &missions.library.catalog, near: camera.centre };
    for command in commands.read() {
        match command {
            WorkshopCommand::Edit(edit) => {
                let touched = document.edit(|tree| edit.apply(tree, context));
                if let Edit::Remove(path) = edit {
                    // The paths of the later members of its list no longer hold.
                    let siblings = path.parent();
                    selection.retain(|it| !it.starts_with(&siblings) || it.len() == siblings.len());
                }
                touched.into_iter().for_each(|path| *selection = Selection::of([path]));
                view.popup = None;
                feedback.write(MenuFeedback::Confirmed);
            }
            WorkshopCommand::Type(path, value) => {
                document.revise(|tree| Edit::Set(path.clone(), value.clone()).apply(tree, context));
            }
            // A press on the map ends the typing by itself, and the edit in progress is then its own.
            WorkshopCommand::FinishTyping if pointer.gesture.is_none() => document.finish_edit(),
            WorkshopCommand::Undo => document.undo(),
            WorkshopCommand::Redo => document.redo(),
            _ => {}
        }
    }
}

fn change_view(
    document: Res<Document>,
    mut commands: MessageReader<WorkshopCommand>,
    (mut selection, mut view, mut toolbox): (ResMut<Selection>, ResMut<ViewState>, ResMut<Toolbox>),
    mut notices: MessageWriter<InfoNotice>,
) {
    let mut show_tab = |view: &mut ViewState, tab| {
        let seas: Vec<_> = document.tree().seas().collect();
        // With several seas, the tab of the one that is showing leads on to the next.
        let next = seas.iter().skip_while(|it| **it != view.site).nth(1).copied();
        let sea = if view.tab() == Tab::Sea { next } else { view.last_sea };
        match (tab, sea.or(seas.first().copied())) {
            (Tab::Story, _) => {}
            (Tab::Sea, Some(sea)) => view.show_site(sea),
            (Tab::Sea, None) => {
                notices.write(InfoNotice(
                    "There is no sea yet. Place an ocean world in Space.".to_owned(),
                ));
            }
            (Tab::Space, _) => view.show_site(Site::Space),
        }
        view.shows_story = tab == Tab::Story;
        view.popup = None;
    };
    for command in commands.read() {
        match command {
            WorkshopCommand::Select(path) => {
                *selection = Selection::of(path.clone());
                view.popup = None;
            }
            WorkshopCommand::Reveal(path) => {
                let item = Site::item_holding(path)
                    .or_else(|| Some(Site::of(path).path()).filter(|it| !it.is_empty()));
                let holder = item.clone().unwrap_or_else(|| path[..path.len().min(2)].into());
                view.shows_story = item.is_none();
                view.popup = None;
                if let Some(item) = item {
                    let is_start = item == ValuePath::of(START);
                    view.show_site(if is_start {
                        document.tree().start_site()
                    } else {
                        Site::of(&item)
                    });
                }
                let is_page = document.tree().get(&holder).is_object();
                *selection = Selection::of(is_page.then_some(holder));
            }
            WorkshopCommand::ShowTab(tab) => {
                show_tab(&mut view, *tab);
                selection.clear();
            }
            WorkshopCommand::NextTab => {
                let next = match view.tab() {
                    Tab::Sea => Tab::Space,
                    Tab::Space => Tab::Story,
                    Tab::Story => Tab::Sea,
                };
                show_tab(&mut view, next);
                selection.clear();
            }
            WorkshopCommand::TogglePopup(popup) => {
                view.popup = (view.popup.as_ref() != Some(popup)).then(|| popup.clone());
            }
            WorkshopCommand::Escape if view.popup.is_some() => view.popup = None,
            WorkshopCommand::Escape if toolbox.tool != Tool::Select => toolbox.put_down(),
            WorkshopCommand::Escape => selection.clear(),
            _ => {}
        }
    }
}
