//! Each player's panel: fuel, hull and escort, under their weapons.

use bevy::prelude::*;
use tidewell_game::flow::Screen;
use tidewell_sim::ocean::{Dive, Escort};
use tidewell_sim::{Players, Session, Vitals};
use tidewell_view::{AQUA, Art, DrawSystems, EMBER, IVORY, icon};

use super::give_way::StaysAbovePrompt;
use super::seat::{Seat, Seated};
use super::theme::{MIST, Theme, bar, column, icon, panel, row, set_text, show};
use super::{Hud, armoury};

/// A gauge turns to the colour of harm below this.
const LOW: f32 = 0.25;
/// A gauge's length in UI pixels: as a rule, in a cramped picture, and when two panels share one.
const LENGTH: f32 = 130.0;
const CRAMPED_LENGTH: f32 = 70.0;
const TIGHT_LENGTH: f32 = 50.0;
/// The top of a cramped panel, with the hull and the fuel, in UI pixels.
const VITAL_ROWS: f32 = 56.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Playing), spawn)
        .add_systems(Update, (arrange, fill_gauges).in_set(DrawSystems::Finish));
}

#[derive(Component, Clone, Copy, PartialEq)]
enum Gauge {
    Fish,
    Fuel,
    Hull,
}

/// What is shown or sized by who is playing, and where.
#[derive(Component, Clone, Copy, PartialEq)]
enum Part {
    Panel,
    Badge,
    Weapons,
    Escort,
    Ship,
    Name,
    Trough,
}

/// How far the corner panels stand above the foot. A prompt that does not fit between them goes under.
pub(super) fn footing(theme: &Theme, players: &Players) -> f32 {
    if theme.is_cramped() { 13.0 + 24.0 * players.len() as f32 } else { 20.0 }
}

/// Whether two panels share a cramped picture, and so show only what matters most.
pub(super) fn is_tight(theme: &Theme, players: &Players) -> bool {
    theme.is_cramped() && players.is_pair()
}

fn spawn(mut commands: Commands, theme: Res<Theme>, art: Res<Art>) {
    for (seat, left, right) in [(Seat::FIRST, px(20), auto()), (Seat::SECOND, auto(), px(20))] {
        let gauge = |gauge: Gauge, name: &str, picture, colour| {
            (
                (seat, if gauge == Gauge::Fish { Part::Escort } else { Part::Ship }),
                row(8.0),
                children![
                    icon(&art, picture, 15.0, colour),
                    (
                        seat,
                        Part::Name,
                        theme.label(name, MIST),
                        Node { width: px(36), ..default() }
                    ),
                    (seat, Part::Trough, bar((seat, gauge), colour)),
                    (seat, gauge, theme.figure("", 13.0, IVORY)),
                ],
            )
        };
        let display = if seat == Seat::FIRST { Display::Flex } else { Display::None };
        commands.spawn((
            (Hud, seat, Part::Panel, StaysAbovePrompt { height: VITAL_ROWS }),
            panel(Node {
                position_type: PositionType::Absolute,
                left,
                right,
                display,
                ..column(7.0)
            }),
            children![
                armoury::states(&theme, &art, seat),
                (
                    row(8.0),
                    children![
                        (seat, Part::Badge, icon(&art, seat.badge(), 22.0, seat.colour())),
                        (seat, Part::Weapons, armoury::WeaponRack, row(3.0)),
                    ]
                ),
                gauge(Gauge::Fish, "fish", icon!("fish"), seat.colour()),
                gauge(Gauge::Fuel, "fuel", icon!("fuel"), AQUA),
                gauge(Gauge::Hull, "hull", icon!("hull"), IVORY)
            ],
        ));
    }
}

/// In space the first player has the ship, and a second has its weapons.
fn arrange(
    (session, theme, players): (Res<Session>, Res<Theme>, Res<Players>),
    dive: Option<Res<Dive>>,
    mut parts: Query<(&Seat, &Part, &mut Node)>,
) {
    let is_tight = is_tight(&theme, &players);
    for (seat, part, mut node) in &mut parts {
        let shown = match part {
            Part::Panel => {
                node.reborrow()
                    .map_unchanged(|it| &mut it.bottom)
                    .set_if_neq(px(footing(&theme, &players)));
                let gap = px(if is_tight { 1 } else { 7 });
                node.reborrow().map_unchanged(|it| &mut it.row_gap).set_if_neq(gap);
                // A panel that gives way to the ship slides under the prompt, so the hull goes on top.
                let order = match theme.is_cramped() {
                    true => FlexDirection::ColumnReverse,
                    false => FlexDirection::Column,
                };
                node.reborrow().map_unchanged(|it| &mut it.flex_direction).set_if_neq(order);
                seat.0 < players.len()
            }
            Part::Name => !is_tight,
            Part::Badge => players.is_pair(),
            Part::Weapons => dive.is_some() || seat.0 + 1 == players.len(),
            Part::Escort => dive.as_ref().is_some_and(|it| it.escort().most > 0),
            // Where nothing harms the ship and it cannot leave, fuel and hull mean nothing.
            Part::Ship => !session.mission.peaceful && (dive.is_some() || *seat == Seat::FIRST),
            Part::Trough => {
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
    (players, dive): (Seated<(&Vitals, &Escort)>, Option<Res<Dive>>),
    mut parts: Query<(&Seat, &Gauge, &mut Node, &mut BackgroundColor, Option<&mut Text>)>,
) {
    let most = dive.map_or(0, |it| it.escort().most).max(1);
    for (seat, gauge, node, mut background, text) in &mut parts {
        let Some((vitals, escort)) = players.get(*seat) else { continue };
        let warned = |level, colour| (level, if level < LOW { EMBER } else { colour });
        let (level, colour) = match gauge {
            // The ship is bare while they are away.
            Gauge::Fish => (
                escort.count() as f32 / most as f32,
                seat.colour().with_alpha(if escort.is_surging() { 0.2 } else { 1.0 }),
            ),
            Gauge::Fuel => warned(vitals.fuel, AQUA),
            Gauge::Hull => warned(vitals.hull, IVORY),
        };
        let percentage = (level * 100.0).ceil();
        match text {
            Some(mut text) if *gauge == Gauge::Fish => {
                set_text(&mut text, &format!("{:>4}", escort.count()))
            }
            Some(mut text) => set_text(&mut text, &format!("{percentage:>3}%")),
            None => {
                node.map_unchanged(|node| &mut node.width).set_if_neq(percent(percentage));
                background.set_if_neq(BackgroundColor(colour));
            }
        }
    }
}
