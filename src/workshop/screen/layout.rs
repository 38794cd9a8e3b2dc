//! Where the panels stand, and how they share the picture and the mouse with the map.

use bevy::picking::PickingSystems;
use bevy::picking::hover::HoverMap;
use bevy::prelude::*;
use tidewell_content::MissionSource;
use tidewell_game::flow::{Playing, Screen};
use tidewell_game::input::Action;
use tidewell_ui::theme::{MIST, NIGHT, Theme, column, panel, row};
use tidewell_ui::{Keycaps, NoticeBoard};
use tidewell_view::{CameraView, DrawSystems, FinalCamera};

use super::widgets::scroll_area;
use super::{inspector, palette, timeline, top_bar};
use crate::editing::{MapCamera, MapPointer, is_editing};

/// The height of the bar along the top, in UI pixels.
const TOP_BAR_HEIGHT: f32 = 44.0;
/// The width of the inspector, in UI pixels.
const INSPECTOR_WIDTH: f32 = 284.0;
/// The inspector never takes more than this share of the picture's width, in per cent.
const INSPECTOR_SHARE: f32 = 38.0;
/// The colour of the lines between panels.
pub const RULE: Color = Color::srgb(0.1, 0.19, 0.3);

pub(super) fn plugin(app: &mut App) {
    let aim_camera = aim_game_camera.after(DrawSystems::Direct).before(DrawSystems::Scenery);
    app.add_systems(OnEnter(Screen::Workshop), spawn_panels)
        .add_systems(OnExit(Screen::Workshop), put_notices_back)
        .add_systems(
            OnEnter(Screen::Playing),
            spawn_way_back.run_if(|it: Res<Playing>| it.is_draft()),
        )
        .add_systems(
            PreUpdate,
            note_pointer_and_size.after(PickingSystems::Hover).run_if(is_editing),
        )
        .add_systems(Update, aim_camera.run_if(is_editing));
}

/// The root of something that the workshop shows.
#[derive(Component, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(DespawnOnExit::<Screen>(Screen::Workshop), Name::new("Workshop"))]
pub struct WorkshopRoot;

/// A node that covers the whole picture.
pub fn whole_picture() -> Node {
    Node {
        position_type: PositionType::Absolute,
        width: percent(100),
        height: percent(100),
        ..default()
    }
}

/// An opaque panel, which keeps the mouse from the map.
fn plate(node: Node) -> impl Bundle {
    (node, BackgroundColor(NIGHT), BorderColor::all(RULE), Pickable::default())
}

fn spawn_panels(
    mut commands: Commands,
    theme: Res<Theme>,
    mut notices: Single<&mut Node, With<NoticeBoard>>,
) {
    notices.margin =
        UiRect { top: px(TOP_BAR_HEIGHT - 12.0), right: px(INSPECTOR_WIDTH - 12.0), ..default() };
    let fill = Node {
        flex_grow: 1.0,
        flex_basis: px(0),
        min_width: px(0),
        min_height: px(0),
        ..default()
    };
    let fixed = |node: Node| Node { flex_shrink: 0.0, ..node };
    let top = Node {
        height: px(TOP_BAR_HEIGHT),
        padding: px(8).horizontal(),
        border: px(1).bottom(),
        ..row(4.0)
    };
    let bottom = Node { padding: UiRect::axes(px(12), px(6)), border: px(1).top(), ..column(4.0) };
    let left = Node { border: px(1).right(), ..default() };
    let right = Node {
        width: px(INSPECTOR_WIDTH),
        max_width: percent(INSPECTOR_SHARE),
        border: px(1).left(),
        ..default()
    };

    let root = Node { flex_direction: FlexDirection::Column, ..whole_picture() };
    commands.spawn((WorkshopRoot, root, GlobalZIndex(3))).with_children(|root| {
        root.spawn((top_bar::TopBar, plate(fixed(top))));
        root.spawn(fill.clone()).with_children(|middle| {
            middle
                .spawn(plate(fixed(left.clone())))
                .with_children(|it| scroll_area(it, palette::ToolList));
            middle
                .spawn(Node { flex_direction: FlexDirection::Column, ..fill.clone() })
                .with_children(|centre| {
                    centre
                        .spawn(Node { align_items: AlignItems::Start, ..fill.clone() })
                        .with_children(|map| {
                            let options = Node {
                                max_height: percent(100),
                                border: UiRect { bottom: px(1), ..left.border },
                                ..left
                            };
                            map.spawn((palette::OptionsPanel, plate(options)))
                                .with_children(|it| scroll_area(it, palette::ToolOptions));
                        });
                    centre
                        .spawn(plate(fixed(bottom)))
                        .with_children(|it| timeline::spawn(it, &theme));
                });
            middle
                .spawn(plate(fixed(right)))
                .with_children(|it| scroll_area(it, inspector::Inspector));
        });
    });
}

fn put_notices_back(mut notices: Single<&mut Node, With<NoticeBoard>>) {
    notices.margin = default();
}

/// During a try, says which key leads back.
fn spawn_way_back(mut commands: Commands, kit: Keycaps) {
    let strip = Node {
        top: px(20),
        justify_content: JustifyContent::Center,
        align_items: AlignItems::Start,
        ..whole_picture()
    };
    commands.spawn((Name::new("Way back"), DespawnOnExit(Screen::Playing), strip)).with_children(
        |strip| {
            strip.spawn(panel(row(7.0))).with_children(|line| {
                kit.for_actions(line, &[Action::Pause], 20.0);
                line.spawn(kit.theme.body("Back to the workshop", 13.0, MIST));
            });
        },
    );
}

fn note_pointer_and_size(
    hovered: Res<HoverMap>,
    (nodes, picture): (Query<(), With<Node>>, Single<&Camera, With<FinalCamera>>),
    (mut pointer, camera): (ResMut<MapPointer>, ResMut<MapCamera>),
) {
    pointer.is_over_panel =
        hovered.values().flat_map(|hits| hits.keys()).any(|it| nodes.contains(*it));
    if let Some(size) = picture.logical_target_size().filter(|it| it.min_element() > 0.0) {
        camera.map_unchanged(|it| &mut it.pixels).set_if_neq(size);
    }
}

fn aim_game_camera(
    (camera, playing): (Res<MapCamera>, Res<Playing>),
    mut view: ResMut<CameraView>,
) {
    // In the workshop's last frame, the scene that follows has already set the camera up.
    if playing.source == MissionSource::Preview {
        view.centre = camera.centre;
        view.height = camera.height;
    }
}
