//! Fingers in menus. A tap chooses, a drag scrolls the list, and a sideways drag moves a slider.
//!
//! Picking would choose a row as soon as a finger landed on it, before that could begin to scroll.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::ui::{CalculatedClip, UiGlobalTransform};
use tidewell_game::flow::{Menu, MenuPointer, OpenMenu};
use tidewell_game::input::{FingerRole, Fingers, Gesture};
use tidewell_view::DrawSystems;

use super::RowList;
use super::pointer::{PointerTarget, slide};

/// A tap that misses everything by less than this many points goes to what is nearest.
const NEAR_MISS: f32 = 12.0;
/// How fast a list that was flung slows down, per second.
const FRICTION: f32 = 3.5;
/// A flung list has stopped below this speed, in UI pixels a second.
const SLOWEST_FLING: f32 = 40.0;
/// How fast the list's speed follows that of the finger, per second.
const SPEED_RESPONSE: f32 = 25.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ListScroll>().add_systems(
        Update,
        (follow_gestures.before(super::lay_out_menu), scroll_list.after(super::lay_out_menu))
            .in_set(DrawSystems::Finish),
    );
}

/// The node that holds every row of a list that a finger scrolls.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub(super) struct ScrolledRows {
    /// The height of one row, in UI pixels.
    pub row_height: f32,
}

/// The bar that shows which part of such a list is in sight.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub(super) struct ScrollThumb;

/// How far the list is scrolled. It outlives the rows, which are drawn afresh at each change.
#[derive(Resource, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
struct ListScroll {
    /// The UI pixels of the list that are above its top edge.
    offset: f32,
    /// How far a finger has dragged it in this frame, in UI pixels.
    dragged: f32,
    /// In UI pixels a second.
    speed: f32,
    /// The height of the room for rows, in UI pixels, once that has been laid out.
    room: Option<f32>,
    /// Whether it has been scrolled to the row that had the focus as the menu opened.
    has_shown_focus: bool,
    /// The slider that is being dragged instead: its row, and its track in points.
    slider: Option<(usize, Rect)>,
}

/// Finds what is under a finger.
#[derive(SystemParam)]
struct MenuHitTest<'w, 's> {
    scale: Res<'w, UiScale>,
    nodes: Query<
        'w,
        's,
        (
            &'static PointerTarget,
            &'static ComputedNode,
            &'static UiGlobalTransform,
            Option<&'static CalculatedClip>,
        ),
    >,
}

impl MenuHitTest<'_, '_> {
    /// The innermost target at `point`, or else one that is near, and its area in points.
    fn at(&self, point: Vec2) -> Option<(PointerTarget, Rect)> {
        let areas = self.nodes.iter().filter_map(|(target, node, place, clip)| {
            let whole =
                Rect::from_center_size(place.translation, (place.matrix2 * node.size).abs());
            let seen = clip.map_or(whole, |it| it.clip.intersect(whole));
            let points = node.inverse_scale_factor * self.scale.0;
            (!seen.is_empty())
                .then(|| (*target, Rect::from_corners(seen.min * points, seen.max * points)))
        });
        let miss = |area: &Rect| point.distance(point.clamp(area.min, area.max));
        areas.filter(|(_, area)| miss(area) < NEAR_MISS).min_by(|(_, a), (_, b)| {
            miss(a)
                .total_cmp(&miss(b))
                .then(a.size().element_product().total_cmp(&b.size().element_product()))
        })
    }
}

fn follow_gestures(
    targets: MenuHitTest,
    mut gestures: MessageReader<Gesture>,
    mut scroll: ResMut<ListScroll>,
    mut out: MessageWriter<MenuPointer>,
) {
    for gesture in gestures.read() {
        match *gesture {
            Gesture::Tap(point) => {
                _ = out.write_batch(targets.at(point).map(|(target, area)| match target {
                    PointerTarget::Cell(cell) => MenuPointer::Tap(cell),
                    PointerTarget::Step(row, step) => MenuPointer::Step(row, step),
                    PointerTarget::Slider(row) => slide((row, area), point),
                }))
            }
            Gesture::DragBegan { from, to } => {
                let way = (to - from).abs();
                scroll.slider = match targets.at(from) {
                    Some((PointerTarget::Slider(row), track)) if way.x > way.y => {
                        Some((row, track))
                    }
                    _ => None,
                };
            }
            Gesture::Dragged { to, by } => match scroll.slider {
                Some(slider) => _ = out.write(slide(slider, to)),
                None => scroll.dragged -= by.y / targets.scale.0,
            },
            _ => {}
        }
    }
}

fn scroll_list(
    (time, fingers, menu): (Res<Time<Real>>, Res<Fingers>, Res<Menu>),
    open: Option<Res<State<OpenMenu>>>,
    list: Option<Single<&ComputedNode, With<RowList>>>,
    rows: Option<Single<(&ScrolledRows, &mut UiTransform)>>,
    thumb: Option<Single<&mut Node, With<ScrollThumb>>>,
    mut scroll: ResMut<ListScroll>,
) {
    if open.is_none_or(|it| it.is_changed()) {
        *scroll = default();
    }
    let dragged = std::mem::take(&mut scroll.dragged);
    let (Some(list), Some(rows), Some(thumb)) = (list, rows, thumb) else { return };
    let (&ScrolledRows { row_height }, mut transform) = rows.into_inner();
    scroll.room =
        Some(list.size.y * list.inverse_scale_factor).filter(|it| *it > 0.0).or(scroll.room);
    let Some(room) = scroll.room else { return };
    if !std::mem::replace(&mut scroll.has_shown_focus, true) {
        scroll.offset = (menu.focus.row as f32 + 1.5) * row_height - room;
    }

    let seconds = time.delta_secs();
    if dragged != 0.0 || fingers.with_role(FingerRole::Drag).is_some() {
        scroll.speed.smooth_nudge(&(dragged / seconds.max(0.001)), SPEED_RESPONSE, seconds);
        scroll.offset += dragged;
    } else if scroll.speed.abs() < SLOWEST_FLING
        || fingers.with_role(FingerRole::Undecided).is_some()
    {
        scroll.speed = 0.0;
    } else {
        scroll.speed.smooth_nudge(&0.0, FRICTION, seconds);
        scroll.offset += scroll.speed * seconds;
    }
    let whole = (menu.page.items.len() as f32 * row_height).max(room);
    scroll.offset = scroll.offset.clamp(0.0, whole - room);
    transform.set_if_neq(UiTransform::from_translation(Val2::px(0.0, -scroll.offset.round())));

    let mut thumb = thumb.into_inner();
    let share = |length: f32| percent(length / whole * 100.0);
    // A list that fits, but for the gap under its last row, needs no bar.
    let height = if whole > room + 4.0 { share(room) } else { px(0) };
    let placed = Node { top: share(scroll.offset), height, ..thumb.clone() };
    thumb.set_if_neq(placed);
}
