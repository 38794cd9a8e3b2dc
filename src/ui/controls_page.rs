//! The table of every control, as it is bound now.

use bevy::ecs::relationship::RelatedSpawnerCommands;
use bevy::prelude::*;

use super::keycaps;
use super::theme::*;
use crate::input::Action::{self, *};
use crate::input::{Bindings, Device};
use crate::view::{AMBER, IVORY};

type Group = (&'static str, &'static [(&'static str, &'static [Action])]);

const GROUPS: [Group; 3] = [
    (
        "In flight",
        &[
            ("Turn", &[TurnLeft, TurnRight, Point]),
            ("Thrust", &[Thrust]),
            ("Fine thrust", &[FineThrust]),
            ("Hold heading", &[HoldHeading]),
            ("Match speed", &[MatchVelocity]),
            ("Fire", &[Fire]),
            ("Next target", &[NextTarget]),
        ],
    ),
    (
        "In the water",
        &[
            ("Swim", &[SwimUp, SwimLeft, SwimDown, SwimRight]),
            ("Aim", &[AimUp, AimLeft, AimDown, AimRight]),
            ("Fire", &[SwimFire]),
            ("Boost", &[Boost]),
            ("Sonar", &[Sonar]),
            ("Map", &[Map]),
        ],
    ),
    (
        "Anywhere",
        &[
            ("Tow, dock", &[Grab]),
            ("Next weapon", &[NextWeapon]),
            ("Time warp", &[WarpDown, WarpUp]),
            ("Zoom", &[ZoomOut, ZoomIn]),
            ("Retry (hold)", &[Retry]),
            ("Pause", &[Pause]),
        ],
    ),
];

pub fn spawn(page: &mut RelatedSpawnerCommands<ChildOf>, theme: &Theme, bindings: &Bindings) {
    page.spawn(theme.heading("Controls", 40.0));
    page.spawn(theme.body("Change them in settings.toml, in the game's data folder.", 15.0, MIST));
    page.spawn(Node { margin: UiRect::top(px(16)), align_items: AlignItems::Start, ..row(44.0) })
        .with_children(|table| {
            for (title, lines) in GROUPS {
                table.spawn(column(11.0)).with_children(|group| {
                    group.spawn(theme.label(title, AMBER));
                    for (name, actions) in lines {
                        group.spawn(row(4.0)).with_children(|line| {
                            line.spawn((
                                theme.body(name, 15.0, IVORY),
                                TextLayout::no_wrap(),
                                Node { width: px(108), ..default() },
                            ));
                            for device in [Device::Keyboard, Device::Gamepad] {
                                let first = actions.iter().filter_map(|action| {
                                    bindings.of(*action, device).first().copied()
                                });
                                keycaps::spawn(line, theme, first, 22.0);
                                line.spawn(Node { width: px(6), ..default() });
                            }
                        });
                    }
                });
            }
        });
}
