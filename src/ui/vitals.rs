//! Each player's panel: fuel, hull and escort, under their weapons.

use bevy::prelude::*;
use tidewell_game::flow::Screen;
use tidewell_sim::ocean::{Dive, Escort};
use tidewell_sim::{Modifiers, Players, Session, Vitals};
use tidewell_view::{AQUA, Art, DrawSystems, EMBER, IVORY, icon};

use super::give_way::StaysAbovePrompt;
use super::hud_layout::HudSlot;
use super::seat::{Seat, SeatQuery};
use super::theme::{MIST, Theme, bar, column, icon, panel, row, set_text, show};
use super::{Hud, armoury, school};

/// A gauge turns to the colour of harm below this level, from 0 to 1.
const LOW_LEVEL: f32 = 0.25;
/// A gauge's usual length, in UI pixels.
const LENGTH: f32 = 130.0;
/// A gauge's length in a cramped picture, in UI pixels.
const CRAMPED_LENGTH: f32 = 70.0;
/// A gauge's length when two panels share a cramped picture, in UI pixels.
const TIGHT_LENGTH: f32 = 50.0;
/// The height of the hull's and the fuel's rows at the top of a cramped panel, in UI pixels.
const VITAL_ROWS: f32 = 56.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Playing), spawn)
        .add_systems(Update, (arrange_panels, fill_gauges).in_set(DrawSystems::Finish));
}

/// Says which level a bar or its number shows.
#[derive(Component, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
enum Gauge {
    Fish,
    Fuel,
    Hull,
}

/// A part of a player's panel that is shown or sized according to who is playing, and where.
#[derive(Component, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
enum PanelPart {
    Panel,
    Badge,
    Weapons,
    /// The row of the fish gauge.
    Escort,
    /// The row of the fuel gauge or of the hull gauge.
    Ship,
    /// A gauge's name.
    Name,
    /// The background of a gauge's bar.
    Trough,
}

/// Whether a cramped picture is shared with a second panel or with thumbs, so that the panels show
/// only what matters most.
pub(super) fn is_tight(theme: &Theme, players: &Players) -> bool {
    theme.is_cramped() && players.is_pair() || theme.is_phone()
}

fn spawn(mut commands: Commands, theme: Res<Theme>, art: Res<Art>) {
    for (seat, slot) in [(Seat::FIRST, HudSlot::FirstVitals), (Seat::SECOND, HudSlot::SecondVitals)]
    {
        let gauge = |gauge: Gauge, name: &str, picture, colour| {
            (
                (seat, if gauge == Gauge::Fish { PanelPart::Escort } else { PanelPart::Ship }),
                row(8.0),
                children![
                    icon(&art, picture, 15.0, colour),
                    (
                        seat,
                        PanelPart::Name,
                        theme.label(name, MIST),
                        Node { width: px(36), ..default() }
                    ),
                    (seat, PanelPart::Trough, bar((seat, gauge), colour)),
                    (seat, gauge, theme.figure("", 13.0, IVORY)),
                ],
            )
        };
        let display = if seat == Seat::FIRST { Display::Flex } else { Display::None };
        commands.spawn((
            (Hud, slot, seat, PanelPart::Panel, StaysAbovePrompt { height: VITAL_ROWS }),
            panel(Node { display, ..column(7.0) }),
            children![
                armoury::status_chips(&theme, &art, seat),
                (
                    row(8.0),
                    children![
                        (seat, PanelPart::Badge, icon(&art, seat.badge(), 22.0, seat.colour())),
                        (seat, PanelPart::Weapons, armoury::WeaponRack, row(3.0)),
                    ]
                ),
                school::rows(&theme, &art, seat),
                gauge(Gauge::Fish, "room", icon!("fish"), seat.colour()),
                gauge(Gauge::Fuel, "fuel", icon!("fuel"), AQUA),
                gauge(Gauge::Hull, "hull", icon!("hull"), IVORY)
            ],
        ));
    }
}

/// In space the first player has the ship, and a second has its weapons.
fn arrange_panels(
    (session, theme, players): (Res<Session>, Res<Theme>, Res<Players>),
    dive: Option<Res<Dive>>,
    mut parts: Query<(&Seat, &PanelPart, &mut Node)>,
) {
    let is_tight = is_tight(&theme, &players);
    for (seat, part, mut node) in &mut parts {
        let shown = match part {
            PanelPart::Panel => {
                let gap = px(if is_tight { 1 } else { 7 });
                node.reborrow().map_unchanged(|it| &mut it.row_gap).set_if_neq(gap);
                // A panel that gives way to the ship slides under the prompt, so the hull goes on
                // top.
                let order = match theme.is_cramped() {
                    true => FlexDirection::ColumnReverse,
                    false => FlexDirection::Column,
                };
                node.reborrow().map_unchanged(|it| &mut it.flex_direction).set_if_neq(order);
                seat.0 < players.len()
            }
            PanelPart::Name => !is_tight,
            PanelPart::Badge => players.is_pair(),
            // A button shows the weapon.
            PanelPart::Weapons if theme.touch.is_some() && *seat == Seat::FIRST => false,
            PanelPart::Weapons => dive.is_some() || seat.0 + 1 == players.len(),
            PanelPart::Escort => dive.is_some(),
            // Where nothing harms the ship and it cannot leave, fuel and hull mean nothing.
            PanelPart::Ship => {
                session.mission.rules.harms_ships && (dive.is_some() || *seat == Seat::FIRST)
            }
            PanelPart::Trough => {
                let length = match (is_tight, theme.is_cramped()) {
                    (true, _) => TIGHT_LENGTH,
                    (false, true) => CRAMPED_LENGTH,
                    (false, false) => LENGTH,
                };
                node.reborrow().map_unchanged(|it| &mut it.width).set_if_neq(px(length));
                true
            }
        };
        show(&mut node, shown);
    }
}

fn fill_gauges(
    players: SeatQuery<(&Vitals, &Escort, &Modifiers)>,
    mut parts: Query<(&Seat, &Gauge, &mut Node, &mut BackgroundColor, Option<&mut Text>)>,
) {
    for (seat, gauge, node, mut background, text) in &mut parts {
        let Some((vitals, escort, modifiers)) = players.get(*seat) else { continue };
        let warned = |level, colour| (level, if level < LOW_LEVEL { EMBER } else { colour });
        let (level, colour) = match gauge {
            // The ship is bare while they are away.
            Gauge::Fish => (
                escort.room() as f32 / modifiers.escort.room.max(1.0),
                seat.colour().with_alpha(if escort.is_surging() { 0.2 } else { 1.0 }),
            ),
            Gauge::Fuel => warned(vitals.fuel, AQUA),
            Gauge::Hull => warned(vitals.hull, IVORY),
        };
        let percentage = (level * 100.0).ceil();
        match text {
            Some(mut text) if *gauge == Gauge::Fish => {
                set_text(&mut text, &format!("{:>4}", escort.room()))
            }
            Some(mut text) => set_text(&mut text, &format!("{percentage:>3}%")),
            None => {
                node.map_unchanged(|node| &mut node.width).set_if_neq(percent(percentage));
                background.set_if_neq(BackgroundColor(colour));
            }
        }
    }
}
