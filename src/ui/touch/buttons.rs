//! The buttons of a touch screen. The one that the prompt is about is lit.

use bevy::prelude::*;
use tidewell_game::flow::{CurrentPrompt, Menu};
use tidewell_game::input::{Action, ButtonSlot, Fingers, HoldsFire, TouchButtons, TouchLayout};
use tidewell_view::{AMBER, Art, DrawSystems, IVORY, Primary};

use super::over;
use crate::theme::{NIGHT, Theme, icon};

/// A button's picture takes this share of its side.
const ICON_SHARE: f32 = 0.42;
/// The size of a button's word, in points.
const LABEL_SIZE: f32 = 10.5;
/// The opacity of a button that is neither held nor lit.
const RESTING_OPACITY: f32 = 0.82;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_layer)
        .add_systems(Update, (lay_out_buttons, light_buttons).chain().in_set(DrawSystems::Finish));
}

/// The node that holds the buttons.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(Name::new("Touch buttons"))]
struct ButtonLayer;

/// The button of this action.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
struct TouchButtonNode(Action);

fn spawn_layer(mut commands: Commands) {
    commands.spawn((
        ButtonLayer,
        Node { position_type: PositionType::Absolute, ..default() },
        GlobalZIndex(8),
    ));
}

fn lay_out_buttons(
    mut commands: Commands,
    (theme, art, scale): (Res<Theme>, Res<Art>, Res<UiScale>),
    (buttons, layout, menu): (Res<TouchButtons>, TouchLayout, Res<Menu>),
    layer: Single<Entity, With<ButtonLayer>>,
) {
    if !(buttons.is_changed() || layout.is_changed() || theme.is_changed() || menu.is_changed()) {
        return;
    }
    let shape = |slot| Node {
        flex_direction: FlexDirection::Column,
        align_items: AlignItems::Center,
        justify_content: JustifyContent::Center,
        border: px(2).all(),
        border_radius: BorderRadius::all(percent(28)),
        ..over(layout.button_area(slot), &scale)
    };
    commands.entity(*layer).despawn_children().with_children(|layer| {
        for button in buttons.iter() {
            let side = layout.button_area(button.slot).width() / scale.0;
            layer.spawn((
                TouchButtonNode(button.action),
                shape(button.slot),
                children![
                    icon(&art, &button.icon, side * ICON_SHARE, IVORY),
                    (theme.heading(&button.label, LABEL_SIZE / scale.0), TextLayout::no_wrap()),
                ],
            ));
        }
        if menu.page.shows_touch_controls {
            for (column, row) in [(0, 0), (1, 0), (2, 0), (0, 1), (1, 1), (0, 2)] {
                layer.spawn((
                    shape(ButtonSlot::Thumb { column, row }),
                    BorderColor::all(IVORY.with_alpha(0.15)),
                ));
            }
        }
    });
}

fn light_buttons(
    (fingers, holds_fire): (Res<Fingers>, Res<HoldsFire>),
    prompt: Primary<&CurrentPrompt>,
    mut buttons: Query<(&TouchButtonNode, &mut BackgroundColor, &mut BorderColor)>,
) {
    for (&TouchButtonNode(action), mut fill, mut edge) in &mut buttons {
        let is_prompted = prompt.0.is_some_and(|it| it.actions.contains(&action));
        // Guns that are free need no tap, whatever the prompt says of firing.
        let is_lit = is_prompted && (action != Action::SwimFire || holds_fire.0);
        let colour = if fingers.holds(action) {
            NIGHT.mix(&AMBER, 0.45)
        } else {
            NIGHT.with_alpha(RESTING_OPACITY)
        };
        fill.set_if_neq(BackgroundColor(colour));
        edge.set_if_neq(BorderColor::all(if is_lit { AMBER } else { IVORY.with_alpha(0.07) }));
    }
}
