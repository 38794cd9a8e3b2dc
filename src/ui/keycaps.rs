//! Bindings, drawn as the keys and buttons that they are.

use bevy::ecs::relationship::RelatedSpawnerCommands;
use bevy::prelude::*;

use super::theme::{NIGHT, Theme};
use crate::input::{Binding, Device};
use crate::view::IVORY;

/// What is printed on it.
pub fn legend(binding: Binding) -> String {
    let name = binding.to_string();
    let printed = match name.as_str() {
        "ArrowUp" => "↑",
        "ArrowDown" => "↓",
        "ArrowLeft" => "←",
        "ArrowRight" => "→",
        "Comma" => ",",
        "Period" => ".",
        "Minus" => "−",
        "Equal" => "=",
        "Escape" => "Esc",
        "ShiftLeft" => "Shift",
        "MouseLeft" => "Click",
        "MouseRight" => "Right click",
        "WheelUp" | "WheelDown" => "Wheel",
        "South" => "A",
        "East" => "B",
        "West" => "X",
        "North" => "Y",
        "LeftTrigger" => "LB",
        "RightTrigger" => "RB",
        "LeftTrigger2" => "LT",
        "RightTrigger2" => "RT",
        "DPadUp" => "D-pad ↑",
        "DPadDown" => "D-pad ↓",
        "DPadLeft" => "D-pad ←",
        "DPadRight" => "D-pad →",
        stick if stick.starts_with("LeftStick") => "Left stick",
        stick if stick.starts_with("RightStick") => "Right stick",
        other => other.trim_start_matches("Key").trim_start_matches("Digit"),
    };
    printed.to_owned()
}

/// One cap for each different legend.
pub fn spawn(
    parent: &mut RelatedSpawnerCommands<ChildOf>,
    theme: &Theme,
    bindings: impl Iterator<Item = Binding>,
    height: f32,
) {
    let mut caps: Vec<_> = bindings.map(|binding| (legend(binding), binding.device())).collect();
    caps.dedup();
    for (legend, device) in caps {
        let cap = Node {
            min_width: px(height),
            height: px(height),
            padding: UiRect::horizontal(px(height * 0.27)),
            border: UiRect::bottom(px(2)),
            border_radius: BorderRadius::all(px(
                height * if device == Device::Gamepad { 0.5 } else { 0.22 }
            )),
            align_items: AlignItems::Center,
            justify_content: JustifyContent::Center,
            ..default()
        };
        let mut cap = parent.spawn((
            cap,
            BackgroundColor(IVORY),
            BorderColor::all(Color::srgb(0.6, 0.64, 0.66)),
        ));
        cap.with_children(|cap| {
            cap.spawn(theme.heading(&legend, height * 0.54))
                .insert((TextColor(NIGHT), TextLayout::no_wrap()));
        });
    }
}
