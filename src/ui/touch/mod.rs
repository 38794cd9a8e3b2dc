//! What a touch screen shows: its buttons, the stick and the sonar, and a request to be turned.

mod buttons;
mod pads;
mod targets;
mod upright;

use bevy::prelude::*;
use tidewell_game::input::{Action, ButtonSlot, TouchButtons, TouchLayout};
use tidewell_view::{AssetName, icon};

use super::theme::{Theme, TouchFit};

/// The gap between the prompt and the controls beside it, in UI pixels.
const PROMPT_GAP: f32 = 6.0;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((buttons::plugin, pads::plugin, targets::plugin, upright::plugin));
}

/// The picture of the control that does `action`, if one is on the screen.
pub(super) fn icon_for(action: Action, buttons: &TouchButtons) -> Option<&AssetName> {
    match buttons.iter().find(|it| it.action == action) {
        Some(button) => Some(&button.icon),
        None if action == Action::Sonar => Some(icon!("touch-tap")),
        None => is_on_stick(action).then_some(icon!("touch-stick")),
    }
}

fn is_on_stick(action: Action) -> bool {
    use Action::{Boost, Point, SwimDown, SwimLeft, SwimRight, SwimUp, Thrust};
    matches!(action, SwimUp | SwimDown | SwimLeft | SwimRight | Boost | Point | Thrust)
}

/// The margins that keep something at the bottom of the picture between the stick and the buttons.
pub(super) fn between_thumbs(layout: &TouchLayout, theme: &Theme, touch: TouchFit) -> UiRect {
    let stick =
        Rect::from_center_half_size(layout.stick_home(), Vec2::splat(layout.stick_radius()));
    let buttons = layout.button_area(ButtonSlot::Thumb { column: 2, row: 0 });
    let (left, right) = if touch.is_mirrored { (buttons, stick) } else { (stick, buttons) };
    UiRect {
        left: px(left.max.x * touch.point + PROMPT_GAP),
        right: px(theme.size.x - right.min.x * touch.point + PROMPT_GAP),
        top: px(0),
        bottom: theme.safe_margins(PROMPT_GAP).bottom,
    }
}

/// A node that covers `area`, which is in points.
fn over(area: Rect, scale: &UiScale) -> Node {
    super::theme::pinned(Rect::from_corners(area.min / scale.0, area.max / scale.0))
}
