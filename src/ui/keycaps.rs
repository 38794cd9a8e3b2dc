//! Bindings, drawn as the keys and buttons that they are.

use bevy::ecs::relationship::RelatedSpawnerCommands;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use tidewell_game::input::{Action, ActiveDevice, Binding, Bindings, Device, TouchButtons};
use tidewell_game::storage::Settings;
use tidewell_view::{AMBER, Art, IVORY};

use super::seat::{Seat, SeatQuery};
use super::theme::{NIGHT, Theme, icon};
use super::touch;

/// Spawns the children of a UI node.
pub type Spawner<'w> = RelatedSpawnerCommands<'w, ChildOf>;

/// Draws bindings as keys and buttons. It also carries the theme, the art and the settings, which
/// is all that a menu needs to draw itself.
#[derive(SystemParam)]
pub struct Keycaps<'w, 's> {
    /// The fonts, and the size of the picture.
    pub theme: Res<'w, Theme>,
    /// The pictures.
    pub art: Res<'w, Art>,
    pub(crate) settings: Res<'w, Settings>,
    touch_buttons: Res<'w, TouchButtons>,
    devices: SeatQuery<'w, 's, (Ref<'static, ActiveDevice>, Ref<'static, Bindings>)>,
}

impl Keycaps<'_, '_> {
    /// Whether keycaps that were drawn earlier may now be out of date.
    pub fn is_changed(&self) -> bool {
        let is_rebound =
            self.devices.iter().any(|(_, (device, own))| device.is_changed() || own.is_changed());
        self.settings.is_changed()
            || is_rebound
            || self.devices.players.is_changed()
            || self.theme.is_changed()
            || self.touch_buttons.is_changed()
    }

    /// Spawns the first player's keycaps for `actions`, each `height` UI pixels high.
    pub fn for_actions(&self, parent: &mut Spawner, actions: &[Action], height: f32) {
        self.for_seat(parent, Seat::FIRST, actions, height);
    }

    /// Spawns a keycap for the first binding of each action, on the device that this player used
    /// last.
    pub(crate) fn for_seat(
        &self,
        parent: &mut Spawner,
        seat: Seat,
        actions: &[Action],
        height: f32,
    ) {
        let Some((device, own)) = self.devices.get(seat) else { return };
        if device.uses_touch {
            return self.for_touch(parent, actions, height);
        }
        let first = |action: &Action| own.of(*action, device.kind).first();
        let mut bindings: Vec<Binding> = actions.iter().filter_map(first).copied().collect();
        // Four ways of one stick are that stick.
        if let [Binding::Tilt(stick, _), _, _, _] = bindings[..]
            && bindings.iter().all(|it| matches!(it, Binding::Tilt(other, _) if *other == stick))
        {
            bindings = vec![Binding::Stick(stick)];
        }
        if bindings.is_empty() && !actions.is_empty() {
            parent.spawn(self.theme.label("unbound", tidewell_view::EMBER));
        }
        bindings.into_iter().for_each(|binding| self.for_binding(parent, seat, binding, height));
    }

    /// Spawns the picture of the button or the gesture that does `actions` on a touch screen.
    fn for_touch(&self, parent: &mut Spawner, actions: &[Action], height: f32) {
        let mut pictures: Vec<_> =
            actions.iter().filter_map(|it| touch::icon_for(*it, &self.touch_buttons)).collect();
        pictures.dedup();
        for picture in pictures {
            parent.spawn(icon(&self.art, picture, height, AMBER));
        }
    }

    /// Spawns the keycap of one binding, `height` UI pixels high.
    pub(crate) fn for_binding(
        &self,
        parent: &mut Spawner,
        seat: Seat,
        binding: Binding,
        height: f32,
    ) {
        let make = self.devices.get(seat).map_or(default(), |(device, _)| device.make);
        let cap = self.settings.key_labels.cap(binding, make);
        let roundness = if binding.device() == Device::Gamepad { 0.5 } else { 0.22 };
        let shape = Node {
            min_width: px(height),
            height: px(height),
            flex_shrink: 0.0,
            border_radius: BorderRadius::all(px(height * roundness)),
            align_items: AlignItems::Center,
            justify_content: JustifyContent::Center,
            ..default()
        };
        if let Some(picture) = cap.icon {
            parent.spawn((
                shape,
                BackgroundColor(NIGHT),
                children![icon(&self.art, picture, height, IVORY)],
            ));
            return;
        }
        let key = Node { padding: px(height * 0.27).horizontal(), border: px(2).bottom(), ..shape };
        let edge = BorderColor::all(Color::srgb(0.6, 0.64, 0.66));
        parent.spawn((key, BackgroundColor(IVORY), edge)).with_children(|key| {
            // At the size of a letter, a stop or a comma is a speck at the foot of the key.
            let (size, lift) = match cap.text.as_str() {
                "." | "," => (1.3, 0.38),
                ";" | ":" => (0.8, 0.1),
                "'" | "`" | "´" => (1.1, -0.2),
                _ => (0.54, 0.0),
            };
            let lifted = UiTransform::from_translation(Val2::px(0.0, -lift * height));
            key.spawn(self.theme.heading(&cap.text, height * size)).insert((
                TextColor(NIGHT),
                TextLayout::no_wrap(),
                lifted,
            ));
        });
    }
}
