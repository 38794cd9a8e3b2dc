//! The panel on the left: the tools and their options, or the goals and the scenes.

use bevy::prelude::*;
use tidewell_game::flow::MissionList;
use tidewell_ui::Spawner;
use tidewell_ui::theme::{MIST, NIGHT, column, show};

use super::ScreenSystems;
use super::form::Form;
use super::looks::{ToolLook, description_of, picture_of};
use super::widgets::{ButtonStyle, PanelKit, button, line};
use crate::editing::{Document, Findings, Selection, Tool, Toolbox, ViewState, WorkshopCommand};
use crate::model::{GOALS, SCENES, Samples, ValuePath};

/// The size of a tool's tile, in UI pixels.
const TOOL_TILE: Vec2 = Vec2::new(58.0, 52.0);
/// The size of a kind's tile, in UI pixels.
const KIND_TILE: Vec2 = Vec2::new(78.0, 62.0);
/// The width of the lists of the story, in UI pixels.
const STORY_WIDTH: f32 = 250.0;
/// The sizes of brush that are offered, each with its radius in sea units.
const BRUSHES: [(&str, f32); 4] =
    [("Small", 70.0), ("Medium", 130.0), ("Large", 230.0), ("Huge", 400.0)];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (fill_tool_list, fill_options, load_kind_pictures).in_set(ScreenSystems),
    );
}

/// The column that holds the tools, or the story.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct ToolList;

/// The panel beside the tools, which shows only if the tool in hand has options.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(KindPictures)]
pub struct OptionsPanel;

/// The column in that panel.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct ToolOptions;

/// The pictures of all that the tools can place. They last as long as the panel that has them.
#[derive(Component, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct KindPictures {
    /// The names of the lists whose pictures are held.
    lists: Vec<String>,
    pictures: Vec<Handle<Image>>,
}

/// Drawing a tool's pictures takes up to a second, which would slow its first stroke if they waited for
/// it to be picked.
fn load_kind_pictures(
    (toolbox, view): (Res<Toolbox>, Res<ViewState>),
    (samples, missions): (Res<Samples>, Res<MissionList>),
    kit: PanelKit,
    mut held: Single<&mut KindPictures>,
) {
    let catalog = &missions.library.catalog;
    for &tool in &toolbox.tools {
        if let Tool::Place(list) = tool
            && !held.lists.iter().any(|it| it == list)
        {
            held.lists.push(list.to_owned());
            let kinds = samples.kinds(&view.site.path().field(list), catalog);
            held.pictures.extend(
                kinds.iter().filter_map(|it| picture_of(it, catalog)).map(|it| kit.load(&it)),
            );
        }
    }
}

fn fill_tool_list(
    mut commands: Commands,
    (document, samples, findings): (Res<Document>, Res<Samples>, Res<Findings>),
    (toolbox, view, selection): (Res<Toolbox>, Res<ViewState>, Res<Selection>),
    kit: PanelKit,
    list: Single<(Entity, Ref<ToolList>)>,
) {
    let is_story_outdated =
        document.is_changed() || findings.is_changed() || selection.is_changed();
    if !(list.1.is_added()
        || toolbox.is_changed()
        || view.is_changed()
        || view.shows_story && is_story_outdated)
    {
        return;
    }
    commands.entity(list.0).despawn_children().with_children(|panel| {
        if !view.shows_story {
            return tools(panel, &kit, &toolbox);
        }
        let form = Form {
            kit: &kit,
            tree: document.tree(),
            samples: &samples,
            findings: &findings,
            selection: &selection,
        };
        panel
            .spawn(Node { width: px(STORY_WIDTH), flex_shrink: 0.0, ..column(4.0) })
            .with_children(|story| {
                kit.heading(story, "Goals, in order");
                form.members(story, &ValuePath::of(GOALS));
                kit.heading(story, "Scenes");
                kit.sentence(
                    story,
                    "A scene speaks on the radio or changes the sea, at its cue.",
                    MIST,
                );
                form.members(story, &ValuePath::of(SCENES));
            });
    });
}

fn tools(panel: &mut Spawner, kit: &PanelKit, toolbox: &Toolbox) {
    let numbered: Vec<_> = (1..).zip(&toolbox.tools).collect();
    for pair in numbered.chunks(2) {
        panel.spawn(line()).with_children(|row| {
            for (number, tool) in pair {
                let (look, is_in_hand) = (ToolLook::of_tool(**tool), **tool == toolbox.tool);
                let tile = button(WorkshopCommand::PickTool(**tool))
                    .icon(look.icon)
                    .words(look.name)
                    .hint(look.help);
                let mut tile = tile
                    .tile(TOOL_TILE)
                    .style(ButtonStyle::lit_if(is_in_hand, ButtonStyle::Raised))
                    .spawn(row, kit);
                if *number <= 10 {
                    let corner = Node {
                        position_type: PositionType::Absolute,
                        left: px(5),
                        top: px(2),
                        ..default()
                    };
                    tile.with_child((
                        kit.theme.figure(
                            &(number % 10).to_string(),
                            9.5,
                            if is_in_hand { NIGHT } else { MIST },
                        ),
                        corner,
                    ));
                }
            }
        });
    }
}

fn fill_options(
    mut commands: Commands,
    (toolbox, missions): (Res<Toolbox>, Res<MissionList>),
    kit: PanelKit,
    mut options: Single<(Entity, Ref<ToolOptions>, &mut ScrollPosition)>,
    mut last_tool: Local<Tool>,
    panel: Single<&mut Node, With<OptionsPanel>>,
) {
    if !options.1.is_added() && !toolbox.is_changed() {
        return;
    }
    if std::mem::replace(&mut *last_tool, toolbox.tool) != toolbox.tool {
        options.2.y = 0.0;
    }
    let is_brush = toolbox.tool.is_brush();
    show(&mut panel.into_inner(), is_brush || toolbox.kinds.len() > 1);
    commands.entity(options.0).despawn_children().with_children(|panel| {
        for (name, radius) in BRUSHES.into_iter().filter(|_| is_brush) {
            let style = ButtonStyle::lit_if(radius == toolbox.brush_radius, ButtonStyle::Raised);
            button(WorkshopCommand::SetBrush(radius))
                .words(name)
                .style(style)
                .hint("S and W also change the brush's size.")
                .spawn(panel, &kit);
        }
        for (index, kind) in toolbox.kinds.iter().enumerate() {
            let style = ButtonStyle::lit_if(index == toolbox.kind, ButtonStyle::Raised);
            let tile = button(WorkshopCommand::PickKind(index))
                .words(&kind.title)
                .tile(KIND_TILE)
                .style(style);
            let catalog = &missions.library.catalog;
            let tile = tile.hint(description_of(&kind.value, catalog));
            match picture_of(kind, catalog) {
                Some(picture) => tile.icon(&picture).spawn(panel, &kit),
                None => tile.spawn(panel, &kit),
            };
        }
    });
}
