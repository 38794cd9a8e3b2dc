//! The panel on the right. It shows what is selected, or else the sea, the system or the mission.

use bevy::prelude::*;
use bevy_input_focus::InputFocus;
use tidewell_content::icon;
use tidewell_game::flow::MissionList;
use tidewell_ui::Spawner;
use tidewell_ui::theme::MIST;

use super::form::Form;
use super::looks::description_of;
use super::widgets::{ButtonStyle, PanelKit, button, line};
use super::{ScreenSystems, popups};
use crate::editing::{
    Document, Findings, IsTyping, MapCamera, MapPointer, Popup, Selection, Tab, ViewState,
    WorkshopCommand,
};
use crate::model::{Edit, EditContext, GOALS, SCENES, START, Samples, Site, ValuePath};

/// The mission's fields that the workshop sets by itself, or lists elsewhere.
const UNLISTED_FIELDS: [&str; 4] = ["version", "author_run", GOALS, SCENES];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, fill_inspector.in_set(ScreenSystems));
}

/// The column that holds the inspector's rows.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct Inspector;

/// Whether the Space tab shows this field of the mission. The Story tab shows the others.
fn is_of_space(field: &str) -> bool {
    field == START
        || field == "gravity"
        || Site::Space.item_lists().any(|it| it.field_name() == field)
}

fn fill_inspector(
    mut commands: Commands,
    (document, samples, findings, missions): (
        Res<Document>,
        Res<Samples>,
        Res<Findings>,
        Res<MissionList>,
    ),
    (selection, view, camera): (Res<Selection>, Res<ViewState>, Res<MapCamera>),
    (is_typing, focus, pointer): (Res<IsTyping>, Res<InputFocus>, Res<MapPointer>),
    kit: PanelKit,
    inspector: Single<(Entity, Ref<Inspector>, &mut ScrollPosition)>,
    (mut is_outdated, mut last_page): (Local<bool>, Local<(Option<ValuePath>, Option<Popup>)>),
) {
    let (inspector, marker, mut scroll) = inspector.into_inner();
    *is_outdated |= marker.is_added() || document.is_changed() || findings.is_changed();
    *is_outdated |= selection.is_changed() || view.is_changed() || is_typing.is_changed();
    // Building it again would take the field from under the typist, and would slow a drag.
    if !*is_outdated || is_typing.0 || focus.is_changed() || pointer.gesture.is_some() {
        return;
    }
    *is_outdated = false;
    let page = (selection.last().cloned(), view.popup.clone());
    if std::mem::replace(&mut *last_page, page) != *last_page {
        scroll.y = 0.0;
    }

    let form = Form {
        kit: &kit,
        tree: document.tree(),
        samples: &samples,
        findings: &findings,
        selection: &selection,
    };
    let context =
        EditContext { samples: &samples, catalog: &missions.library.catalog, near: camera.centre };
    commands.entity(inspector).despawn_children().with_children(|panel| {
        match (&view.popup, &selection[..]) {
            (Some(popup), _) => popups::spawn(panel, &form, popup, context),
            (None, []) => home_page(panel, &form, &view),
            (None, [selected]) => selected_page(panel, &form, selected, &view, context),
            (None, several) => {
                title(
                    panel,
                    &kit,
                    &format!("{} things", several.len()),
                    Some(WorkshopCommand::Select(None)),
                );
                selection_buttons(panel, &kit);
            }
        }
    });
}

/// Spawns a page's title, with a button that goes `back` if it has one.
pub fn title(panel: &mut Spawner, kit: &PanelKit, words: &str, back: Option<WorkshopCommand>) {
    panel.spawn(Node { min_height: px(30), ..line() }).with_children(|row| {
        if let Some(back) = back {
            button(back).icon(icon!("left")).hint("Goes back.").spawn(row, kit);
        }
        row.spawn((
            kit.theme.heading(words, 17.0),
            Node { margin: px(3).left(), overflow: Overflow::clip_x(), ..default() },
        ));
    });
}

fn home_page(panel: &mut Spawner, form: &Form, view: &ViewState) {
    let (mission, sea) = (ValuePath::default(), view.site.path());
    match view.tab() {
        Tab::Sea => {
            title(panel, form.kit, &format!("The sea of {}", form.tree.title(&sea.parent())), None);
            form.page(panel, &sea, |_| true);
        }
        Tab::Space => {
            title(panel, form.kit, "The system", None);
            form.page(panel, &mission, is_of_space);
        }
        Tab::Story => {
            title(panel, form.kit, "The mission", None);
            form.page(panel, &mission, |field| {
                !is_of_space(field) && !UNLISTED_FIELDS.contains(&field)
            });
        }
    }
}

fn selected_page(
    panel: &mut Spawner,
    form: &Form,
    path: &ValuePath,
    view: &ViewState,
    context: EditContext,
) {
    let is_item = Site::item_holding(path).as_ref() == Some(path);
    let is_listed_beside = view.shows_story && path.len() <= 2;
    let holder = Some(path.parent())
        .filter(|it| !is_item && !is_listed_beside && !it.is_empty() && *it != view.site.path());
    title(panel, form.kit, &form.tree.title(path), Some(WorkshopCommand::Select(holder)));
    form.findings(panel, |it| it == path && path.index().is_some());
    if is_item {
        let description = description_of(form.tree.get(path), context.catalog);
        if !description.is_empty() {
            form.kit.sentence(panel, &description, MIST);
        }
        for goal in form.tree.goals_about(path, context) {
            let words = format!("Add goal: {}", goal["text"].as_str().unwrap_or_default());
            let add = button(WorkshopCommand::Edit(Edit::AddGoalAbout(path.clone(), goal)));
            add.icon(icon!("plus"))
                .style(ButtonStyle::lit_if(
                    form.tree.members(&ValuePath::of(GOALS)).is_empty(),
                    ButtonStyle::Raised,
                ))
                .words(words)
                .hint("Adds this to the goals, which Story lists.")
                .spawn(panel, form.kit);
        }
        let name = form.tree.body_reference(path);
        for (number, goal) in (1..).zip(form.tree.members(&ValuePath::of(GOALS))) {
            if form
                .tree
                .references(&goal.field("task"))
                .iter()
                .any(|it| form.tree.text(it).eq_ignore_ascii_case(name))
            {
                let words = format!("Goal {number}: {}", form.tree.text(&goal.field("text")));
                let open = button(WorkshopCommand::Reveal(goal)).icon(icon!("tick")).words(words);
                open.style(ButtonStyle::Flat).arrow(icon!("right")).spawn(panel, form.kit);
            }
        }
    }
    form.page(panel, path, |_| true);
    if form.tree.is_removable(path) {
        selection_buttons(panel, form.kit);
    } else if is_item {
        form.kit.sentence(panel, "The Start tool puts it on any map.", MIST);
    }
}

fn selection_buttons(panel: &mut Spawner, kit: &PanelKit) {
    panel.spawn(Node { margin: px(8).top(), ..line() }).with_children(|row| {
        button(WorkshopCommand::Duplicate)
            .icon(icon!("plus"))
            .words("Duplicate")
            .hint("Ctrl+D")
            .spawn(row, kit);
        button(WorkshopCommand::DeleteSelection)
            .icon(icon!("close"))
            .words("Delete")
            .hint("Delete")
            .spawn(row, kit);
    });
}
