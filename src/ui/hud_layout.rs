//! Where each panel of the HUD stands. With keys or a pad they are in the four corners. On a touch
//! screen they are all at the top, since thumbs cover the bottom corners.

use bevy::prelude::*;
use tidewell_game::input::RAIL_PITCH;
use tidewell_sim::Players;
use tidewell_view::DrawSystems;

use super::theme::{Theme, TouchFit};

/// The gap between a panel and the picture's edge, in UI pixels.
const MARGIN: f32 = 20.0;
/// The gap between two panels, and on a touch screen between a panel and the edge, in UI pixels.
const GAP: f32 = 6.0;
/// How far the chart stands below the top of the picture, in UI pixels, to clear the goal and the radio.
const CHART_TOP: f32 = 176.0;
/// The largest share of the picture's width that the goal's panel takes.
const GOAL_SHARE: f32 = 0.54;
/// The goal's panel leaves room for this many buttons along the top of a touch screen.
const RAIL_BUTTONS: f32 = 4.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, place_panels.after(DrawSystems::Finish));
}

/// Says which panel this is. Those that share a corner are stacked outward from it, in this order.
#[derive(Component, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub(super) enum HudSlot {
    Goal,
    FirstVitals,
    SecondVitals,
    Readouts,
    Boss,
    Plan,
    Map,
    Chart,
    Notices,
}

/// A column of panels at one side of the picture.
#[derive(Clone, Copy)]
struct PanelStack {
    is_on_right: bool,
    is_from_bottom: bool,
    /// How far its next panel stands from the side (`x`), and from the top or the bottom (`y`).
    next: Vec2,
}

impl PanelStack {
    /// The area that a panel of this `size` would take next, in a stack that hangs from the top.
    fn next_area(&self, size: Vec2, picture_width: f32) -> Rect {
        let left =
            if self.is_on_right { picture_width - self.next.x - size.x } else { self.next.x };
        Rect::from_corners(self.next.with_x(left), self.next.with_x(left) + size)
    }

    /// Goes on from under `obstacle`, if a next panel of this `width` would run into that.
    fn pass_under(&mut self, obstacle: Rect, width: f32, picture_width: f32) {
        if !self.next_area(Vec2::new(width, 1.0), picture_width).intersect(obstacle).is_empty() {
            self.next.y = obstacle.max.y + GAP;
        }
    }

    fn push(&mut self, node: &mut Node, height: f32) {
        let split = |is_far: bool, length: f32| {
            if is_far { (auto(), px(length)) } else { (px(length), auto()) }
        };
        (node.left, node.right) = split(self.is_on_right, self.next.x);
        (node.top, node.bottom) = split(self.is_from_bottom, self.next.y);
        self.next.y += if height > 0.0 { height + GAP } else { 0.0 };
    }
}

/// The stacks of one layout.
struct HudStacks {
    goal: PanelStack,
    goal_width: f32,
    first_player: PanelStack,
    second_player: PanelStack,
    chart: PanelStack,
    news: PanelStack,
}

impl HudStacks {
    fn in_corners(theme: &Theme, players: &Players) -> Self {
        let stack = |is_on_right, is_from_bottom, y| PanelStack {
            is_on_right,
            is_from_bottom,
            next: Vec2::new(MARGIN, y),
        };
        // A prompt that does not fit between the bottom panels goes under them.
        let bottom = if theme.is_cramped() { 13.0 + 24.0 * players.len() as f32 } else { MARGIN };
        Self {
            goal: stack(false, false, MARGIN),
            goal_width: theme.size.x * GOAL_SHARE,
            first_player: stack(false, true, bottom),
            second_player: stack(true, true, bottom),
            chart: stack(
                false,
                false,
                if theme.is_cramped() { CHART_TOP / 2.0 } else { CHART_TOP },
            ),
            news: stack(true, false, MARGIN),
        }
    }

    /// The first player's panel is above the stick, and the goal is beside that.
    fn along_top(theme: &Theme, touch: TouchFit, vitals_width: f32) -> Self {
        let (area, rail) = (touch.safe_area.inflate(-GAP), RAIL_PITCH * touch.point);
        let stack = |is_on_right, offset: Vec2| {
            let side = if is_on_right { theme.size.x - area.max.x } else { area.min.x };
            PanelStack {
                is_on_right,
                is_from_bottom: false,
                next: Vec2::new(side, area.min.y) + offset,
            }
        };
        let news = stack(!touch.is_mirrored, Vec2::Y * rail);
        let first_player = stack(touch.is_mirrored, Vec2::ZERO);
        Self {
            goal: stack(touch.is_mirrored, Vec2::X * (vitals_width + GAP)),
            goal_width: area.width() - vitals_width - GAP - rail * RAIL_BUTTONS,
            first_player,
            second_player: news,
            chart: news,
            news,
        }
    }
}

fn place_panels(
    (theme, players): (Res<Theme>, Res<Players>),
    mut panels: Query<(&HudSlot, &ComputedNode, &mut Node)>,
) {
    let size = |node: &ComputedNode| (node.size * node.inverse_scale_factor).round();
    let size_of = |wanted| {
        panels.iter().find(|(slot, ..)| **slot == wanted).map_or(Vec2::ZERO, |it| size(it.1))
    };
    let goal = size_of(HudSlot::Goal);
    let (vitals_width, is_planning) =
        (size_of(HudSlot::FirstVitals).x, size_of(HudSlot::Plan).y > 0.0);
    let mut stacks = match theme.touch {
        Some(touch) => HudStacks::along_top(&theme, touch, vitals_width),
        None => HudStacks::in_corners(&theme, &players),
    };
    let goal_area = stacks.goal.next_area(goal, theme.size.x);
    for (slot, computed, mut node) in panels.iter_mut().sort::<&HudSlot>() {
        let stack = match (slot, theme.touch.is_some()) {
            (HudSlot::Goal, _) => &mut stacks.goal,
            (HudSlot::FirstVitals, _) | (HudSlot::Readouts, true) => &mut stacks.first_player,
            // The stick is put away while a burn is planned.
            (HudSlot::Chart, true) if is_planning => &mut stacks.first_player,
            (HudSlot::SecondVitals | HudSlot::Readouts, false) => &mut stacks.second_player,
            (HudSlot::Chart, false) => &mut stacks.chart,
            _ => &mut stacks.news,
        };
        if theme.touch.is_some() && !matches!(slot, HudSlot::Goal | HudSlot::FirstVitals) {
            stack.pass_under(goal_area, size(computed).x, theme.size.x);
        }
        let mut placed = node.clone();
        placed.position_type = PositionType::Absolute;
        stack.push(&mut placed, size(computed).y);
        if *slot == HudSlot::Goal {
            placed.max_width = px(stacks.goal_width);
        }
        node.set_if_neq(placed);
    }
}
