//! A pin on the map for each grip, with a name where that helps.

use bevy::prelude::*;
use tidewell_content::{AssetName, icon};
use tidewell_game::flow::Screen;
use tidewell_ui::theme::{NIGHT, icon, row, set_text, show};
use tidewell_view::{AMBER, AQUA, EMBER, IVORY};

use super::ScreenSystems;
use super::layout::{WorkshopRoot, whole_picture};
use super::looks::ToolLook;
use super::widgets::PanelKit;
use crate::editing::{
    Document, Findings, Grip, Grips, MapCamera, MapPointer, Selection, ShownMission, Toolbox,
    ViewState,
};
use crate::model::{BODIES, MissionTree, START, Site};

/// The width of an item's pin, in UI pixels.
const PIN_SIZE: f32 = 20.0;
/// The width of the pin of a corner, in UI pixels.
const DOT_SIZE: f32 = 10.0;
/// A name that always shows gives way to another within this many UI pixels each way.
const LABEL_ROOM: Vec2 = Vec2::new(64.0, 18.0);
/// The game draws the items of these lists itself, so each gets only a dot, which does not hide it.
const SELF_EVIDENT_LISTS: [&str; 6] = [BODIES, "enemies", "patrols", "pickups", "pods", "strays"];
/// The game draws this many sea units past a sea's ends and under its floor. The rest is covered.
const DRAWN_MARGIN: f32 = 110.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Workshop), spawn_board).add_systems(
        Update,
        ((spawn_pins, place_pins).chain(), place_brush_ring, cover_outside).in_set(ScreenSystems),
    );
}

/// The node that holds the pins.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
struct PinBoard;

/// The pin of the grip that has this index.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
struct Pin(usize);

/// The name beside that pin.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
struct PinLabel(usize);

/// A dark node that covers what is beyond one side of a sea. It holds the way out of the sea.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
struct OutsideCover(Vec2);

/// The outline of the brush. It is a node, because the water's surface would hide a line in the world.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
struct BrushRing;

fn spawn_board(mut commands: Commands) {
    commands.spawn((WorkshopRoot, whole_picture(), GlobalZIndex(2))).with_children(|root| {
        for side in [Vec2::NEG_X, Vec2::X, Vec2::NEG_Y] {
            root.spawn((
                OutsideCover(side),
                whole_picture(),
                BackgroundColor(NIGHT),
                // The sea fades out, and does not end at a hard line.
                BoxShadow::new(NIGHT, px(0), px(0), px(12), px(10)),
            ));
        }
        root.spawn((PinBoard, whole_picture()));
        let ring = Node {
            position_type: PositionType::Absolute,
            border: px(1.5).all(),
            border_radius: BorderRadius::MAX,
            ..default()
        };
        root.spawn((BrushRing, ring, BorderColor::all(IVORY)));
    });
}

/// A grip's icon, if it has one, and its colour.
fn look_of(grip: &Grip) -> (Option<&'static AssetName>, Color) {
    match grip {
        Grip::Item(item) => {
            let look = ToolLook::of_list(item.field_name());
            (
                Some(look.icon).filter(|_| !SELF_EVIDENT_LISTS.contains(&item.field_name())),
                look.colour,
            )
        }
        Grip::Tide => (Some(icon!("tide")), AQUA),
        Grip::Entry => (Some(icon!("entry")), IVORY),
        Grip::Moon(_) => (Some(icon!("moon")), IVORY),
        Grip::Point(_) | Grip::Radius(_) | Grip::FarPoint(_) => (None, AMBER),
    }
}

/// A grip's name, and whether that shows even when the grip is neither selected nor under the pointer.
fn label_of(grip: &Grip, tree: &MissionTree, site: Site) -> (String, bool) {
    match grip {
        Grip::Item(item) => {
            let count = tree
                .read::<u32>(&item.field("count"))
                .map_or(String::new(), |it| format!(" · {it}"));
            (tree.title(item) + &count, [BODIES, START].contains(&item.field_name()))
        }
        Grip::Tide => (
            format!("Tide ±{}", tree.read::<f32>(&site.path().field("tide")).unwrap_or_default()),
            true,
        ),
        Grip::Entry => ("Splashdown".to_owned(), true),
        Grip::Moon(body) => (tree.title(body), true),
        Grip::Point(_) | Grip::Radius(_) | Grip::FarPoint(_) => (String::new(), false),
    }
}

fn spawn_pins(
    mut commands: Commands,
    grips: Res<Grips>,
    kit: PanelKit,
    board: Single<(Entity, Ref<PinBoard>)>,
    mut pinned: Local<Vec<Grip>>,
) {
    if pinned.iter().eq(grips.all.iter().map(|it| &it.grip)) && !board.1.is_added() {
        return;
    }
    *pinned = grips.all.iter().map(|it| it.grip.clone()).collect();
    commands.entity(board.0).despawn_children().with_children(|board| {
        for (index, grip) in pinned.iter().enumerate() {
            let (mark, colour) = look_of(grip);
            let size = if mark.is_some() { PIN_SIZE } else { DOT_SIZE };
            let disc = Node {
                position_type: PositionType::Absolute,
                left: px(-size / 2.0),
                top: px(-size / 2.0),
                width: px(size),
                height: px(size),
                border: px(1.5).all(),
                border_radius: BorderRadius::MAX,
                justify_content: JustifyContent::Center,
                ..row(0.0)
            };
            let tag = Node {
                position_type: PositionType::Absolute,
                left: px(size + 2.0),
                padding: UiRect::axes(px(5), px(1)),
                border_radius: BorderRadius::all(px(5)),
                ..default()
            };
            board.spawn((Pin(index), disc, BackgroundColor(NIGHT.with_alpha(0.85)))).with_children(
                |pin| {
                    mark.into_iter()
                        .for_each(|mark| _ = pin.spawn(icon(&kit.art, mark, 12.0, colour)));
                    let words = (kit.theme.body("", 11.0, IVORY), TextLayout::no_wrap());
                    pin.spawn((
                        PinLabel(index),
                        tag,
                        words,
                        BackgroundColor(NIGHT.with_alpha(0.9)),
                    ));
                },
            );
        }
    });
}

fn place_pins(
    (grips, camera, pointer, scale): (Res<Grips>, Res<MapCamera>, Res<MapPointer>, Res<UiScale>),
    (document, selection, findings): (Res<Document>, Res<Selection>, Res<Findings>),
    view: Res<ViewState>,
    mut pins: Query<(&Pin, &mut UiTransform, &mut BorderColor, &mut ZIndex)>,
    mut labels: Query<(&PinLabel, &mut Text, &mut Node)>,
) {
    let hovered =
        grips.at(camera.to_map(pointer.pixel), &camera).filter(|_| !pointer.is_over_panel);
    let is_selected =
        |grip: &Grip| matches!(grip, Grip::Item(item) if selection.items().any(|it| it == *item));
    let has_mistake = |grip: &Grip| match grip {
        Grip::Item(item) => {
            findings.mistakes.iter().any(|it| Site::item_holding(&it.path).as_ref() == Some(item))
        }
        Grip::Entry => findings.mistakes.iter().any(|it| it.path.field_name() == "entry"),
        _ => false,
    };
    for (Pin(index), mut transform, mut border, mut order) in &mut pins {
        let placed = &grips.all[*index];
        let (at, is_lit) = (
            camera.to_pixel(placed.at) / scale.0,
            is_selected(&placed.grip) || hovered == Some(placed),
        );
        let size = Vec2::splat(if is_lit { 1.25 } else { 1.0 });
        transform.set_if_neq(UiTransform {
            translation: Val2::px(at.x.round(), at.y.round()),
            scale: size,
            ..default()
        });
        let colour = match (has_mistake(&placed.grip), is_lit) {
            (true, _) => EMBER,
            (false, true) => AMBER,
            (false, false) => look_of(&placed.grip).1.with_alpha(0.6),
        };
        border.set_if_neq(BorderColor::all(colour));
        order.set_if_neq(ZIndex(is_lit.into()));
    }
    let mut labelled: Vec<Vec2> = Vec::new();
    for (PinLabel(index), mut text, mut node) in &mut labels {
        let placed = &grips.all[*index];
        let (mut words, is_constant) = label_of(&placed.grip, document.tree(), view.site);
        if has_mistake(&placed.grip) {
            words += " (!)";
        }
        let at = camera.to_pixel(placed.at) / scale.0;
        let has_room = labelled.iter().all(|other| (*other - at).abs().cmpgt(LABEL_ROOM).any());
        labelled.extend((is_constant && has_room).then_some(at));
        let is_wanted = is_constant && has_room
            || is_selected(&placed.grip)
            || hovered == Some(placed)
            || has_mistake(&placed.grip);
        show(&mut node, is_wanted && !words.is_empty());
        set_text(&mut text, &words);
    }
}

fn place_brush_ring(
    (pointer, toolbox, camera, scale): (
        Res<MapPointer>,
        Res<Toolbox>,
        Res<MapCamera>,
        Res<UiScale>,
    ),
    ring: Single<&mut Node, With<BrushRing>>,
) {
    let (mut ring, is_shown) =
        (ring.into_inner(), toolbox.tool.is_brush() && !pointer.is_over_panel);
    show(&mut ring, is_shown);
    if is_shown {
        let radius = toolbox.brush_radius * camera.pixels.y / camera.height / scale.0;
        let corner = pointer.pixel / scale.0 - radius;
        let (left, top, size) = (px(corner.x), px(corner.y), px(radius * 2.0));
        ring.set_if_neq(Node { left, top, width: size, height: size, ..ring.clone() });
    }
}

fn cover_outside(
    (shown, view, document): (Res<ShownMission>, Res<ViewState>, Res<Document>),
    (camera, scale): (Res<MapCamera>, Res<UiScale>),
    mut covers: Query<(&OutsideCover, &mut Node, &mut UiTransform)>,
) {
    let sea = shown
        .planet(view.site, document.tree())
        .map(|it| shown.mission.sea(it).area().inflate(DRAWN_MARGIN));
    for (OutsideCover(side), mut node, mut transform) in &mut covers {
        show(&mut node, sea.is_some());
        let Some(sea) = sea else { continue };
        let [top_left, bottom_right] = [sea.min.with_y(sea.max.y), sea.min.with_x(sea.max.x)]
            .map(|it| camera.to_pixel(it).clamp(Vec2::ZERO, camera.pixels));
        // Each is as large as the picture, and slides in from its side.
        let shift = if side.x < 0.0 {
            (top_left - camera.pixels) * Vec2::X
        } else {
            bottom_right * side.abs()
        } / scale.0;
        transform.set_if_neq(UiTransform::from_translation(Val2::px(shift.x, shift.y)));
    }
}
