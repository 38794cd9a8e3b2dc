//! The rows of a player's panel that show their escort by species, with each one's trait.

use bevy::prelude::*;
use tidewell_content::{Catalog, SpeciesId, TraitDef};
use tidewell_sim::ocean::{Band, Escort};
use tidewell_sim::{Modifiers, Session, SimEvent, SimEventKind};
use tidewell_view::{AMBER, Art, DrawSystems, EMBER, IVORY, Primary, ShoalMark, icon};

use super::seat::{Seat, SeatQuery};
use super::theme::{MIST, NIGHT, Theme, column, icon, row, set_text, show};

/// The most species that have a row. The fewest fish are left out.
const MOST_ROWS: usize = 5;
/// A species with fewer heads than this has no row.
const LEAST_HEADS: u32 = 15;
/// The length of a row's bar, in UI pixels. It is full when the trait is strong.
const BAR_LENGTH: f32 = 64.0;

/// How strongly a row lights up when its trait acts.
const FLASH_OPACITY: f32 = 0.16;
/// Seconds in which that light fades.
const FLASH_SECONDS: f32 = 0.9;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (fill_rows, flash_rows, name_pairs).chain().in_set(DrawSystems::Finish),
    );
}

/// A part of the row at one place in a player's list of species.
#[derive(Component, Clone, Copy)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
struct RowPart {
    place: usize,
    kind: RowPartKind,
}

#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
enum RowPartKind {
    Row,
    Icon,
    Name,
    Trough,
    Fill,
    /// The notch at which the trait wakes.
    Notch,
    Heads,
    /// The mark on the species that the next ping would replace.
    Leaving,
}

/// The line that names a player's awake pairs.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
struct PairsLine;

/// The list of species, for the panel of `seat`.
pub(super) fn rows(theme: &Theme, art: &Art, seat: Seat) -> impl Bundle + use<> {
    let species_row = |place| {
        let part = |kind| (seat, RowPart { place, kind });
        let strip =
            |width| Node { width, height: px(7), border_radius: BorderRadius::MAX, ..default() };
        let notch = Node {
            position_type: PositionType::Absolute,
            width: px(2),
            height: px(7),
            ..default()
        };
        (
            part(RowPartKind::Row),
            Node { display: Display::None, ..row(7.0) },
            children![
                (part(RowPartKind::Icon), icon(art, icon!("fish"), 16.0, IVORY)),
                (
                    part(RowPartKind::Name),
                    theme.body("", 12.5, IVORY),
                    TextLayout::no_wrap(),
                    Node { flex_grow: 1.0, ..default() }
                ),
                (part(RowPartKind::Leaving), icon(art, icon!("leaving"), 14.0, EMBER)),
                (
                    part(RowPartKind::Trough),
                    strip(px(BAR_LENGTH)),
                    BackgroundColor(Color::WHITE.with_alpha(0.06)),
                    children![
                        (part(RowPartKind::Fill), strip(percent(0)), BackgroundColor(IVORY)),
                        (part(RowPartKind::Notch), notch, BackgroundColor(NIGHT)),
                    ],
                ),
                (part(RowPartKind::Heads), theme.figure("", 13.0, IVORY)),
            ],
        )
    };
    let rows: Vec<_> = (0..MOST_ROWS).map(species_row).collect();
    let pairs =
        (seat, PairsLine, theme.body("", 12.5, AMBER), Node { max_width: px(230), ..default() });
    (seat, SchoolList, column(2.0), Children::spawn((SpawnIter(rows.into_iter()), Spawn(pairs))))
}

/// The node that holds all of a player's rows.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(Name::new("School list"))]
struct SchoolList;

/// The bands that have a row, with the one that was called longest ago at the top.
fn listed(escort: &Escort) -> Vec<Band> {
    let mut bands: Vec<_> =
        escort.bands().iter().filter(|it| it.heads >= LEAST_HEADS).copied().collect();
    let mut sizes: Vec<_> = bands.iter().map(|band| band.heads).collect();
    sizes.sort_unstable();
    let least = sizes.iter().rev().nth(MOST_ROWS - 1).copied().unwrap_or(0);
    bands.retain(|band| band.heads >= least);
    bands
}

fn trait_of(species: SpeciesId, catalog: &Catalog) -> Option<&TraitDef> {
    catalog.trait_of(species).map(|id| &catalog[id])
}

fn fill_rows(
    (session, theme, art): (Res<Session>, Res<Theme>, Res<Art>),
    players: SeatQuery<(&Escort, &ShoalMark)>,
    modifiers: Primary<&Modifiers>,
    mut lists: Query<(&Seat, &mut Node), (With<SchoolList>, Without<RowPart>)>,
    mut parts: Query<(
        &Seat,
        &RowPart,
        &mut Node,
        &mut BackgroundColor,
        Option<&mut ImageNode>,
        Option<(&mut Text, &mut TextColor)>,
    )>,
) {
    let (catalog, tuning) = (&*session.catalog, &modifiers.escort.traits);
    let bands =
        Seat::BOTH.map(|seat| players.get(seat).map_or(Vec::new(), |(escort, _)| listed(escort)));
    for (seat, mut node) in &mut lists {
        show(&mut node, !bands[seat.0].is_empty());
        // A cramped picture has room only for each trait's icon, in one line.
        let direction = if theme.is_cramped() { FlexDirection::Row } else { FlexDirection::Column };
        node.map_unchanged(|node| &mut node.flex_direction).set_if_neq(direction);
    }
    for (seat, part, mut node, mut background, image, text) in &mut parts {
        let band = bands[seat.0].get(part.place);
        if part.kind == RowPartKind::Row {
            show(&mut node, band.is_some());
        }
        let Some(&Band { species, heads, .. }) = band else { continue };
        let (gift, strength) = (trait_of(species, catalog), tuning.strength(heads));
        let colour = gift.map_or(IVORY, |it| it.colour.into());
        let colour = if strength > 0.0 { colour } else { MIST.with_alpha(0.35) };
        match (part.kind, image, text) {
            (RowPartKind::Icon, Some(mut image), _) => {
                let picture = art.get(gift.map_or(icon!("fish"), |it| &it.icon));
                if (&image.image, image.color) != (&picture, colour) {
                    *image = ImageNode::new(picture).with_color(colour);
                }
            }
            (RowPartKind::Name, _, Some((mut text, mut ink))) => {
                let name = gift.map_or(&catalog[species].name, |it| &it.name);
                set_text(
                    &mut text,
                    &if strength >= 1.0 { format!("{name} ★") } else { name.clone() },
                );
                ink.set_if_neq(TextColor(colour));
            }
            (RowPartKind::Heads, _, Some((mut text, _))) => {
                set_text(&mut text, &format!("{heads:>4}"))
            }
            (RowPartKind::Fill, ..) => {
                let share = (heads as f32 / tuning.strong_at as f32).min(1.0);
                node.reborrow()
                    .map_unchanged(|it| &mut it.width)
                    .set_if_neq(percent((share * 100.0).round()));
                background.set_if_neq(BackgroundColor(colour));
            }
            (RowPartKind::Notch, ..) => {
                let share = tuning.wakes_at as f32 / tuning.strong_at.max(1) as f32;
                node.reborrow().map_unchanged(|it| &mut it.left).set_if_neq(percent(share * 100.0));
            }
            (RowPartKind::Leaving, ..) => {
                let next = players.get(*seat).and_then(|(_, mark)| mark.0);
                show(&mut node, next.is_some_and(|shoal| shoal.replaces == Some(species)));
            }
            _ => {}
        }
        if matches!(part.kind, RowPartKind::Name | RowPartKind::Trough | RowPartKind::Heads) {
            show(&mut node, !theme.is_cramped());
        }
    }
}

/// A trait's row lights up each time that it acts, so that the player can tell what did the work.
fn flash_rows(
    (session, time): (Res<Session>, Res<Time>),
    mut events: MessageReader<SimEvent>,
    players: SeatQuery<(Entity, &Escort)>,
    mut rows: Query<(&Seat, &RowPart, &mut BackgroundColor)>,
) {
    let (catalog, events) = (&*session.catalog, Vec::from_iter(events.read()));
    for (seat, part, mut background) in &mut rows {
        let Some((player, escort)) = players.get(*seat).filter(|_| part.kind == RowPartKind::Row)
        else {
            continue;
        };
        let own = listed(escort).get(part.place).and_then(|band| catalog.trait_of(band.species));
        let Some(own) = own else { continue };
        let has_acted = events.iter().any(|event| match event.kind {
            SimEventKind::TraitActed { id, .. } if event.player == Some(player) => {
                id == own || catalog[id].pair_of.iter().flatten().any(|half| half.id == own)
            }
            _ => false,
        });
        let faded =
            (background.0.alpha() - FLASH_OPACITY * time.delta_secs() / FLASH_SECONDS).max(0.0);
        let opacity = if has_acted { FLASH_OPACITY } else { faded };
        background
            .set_if_neq(BackgroundColor(Color::from(catalog[own].colour).with_alpha(opacity)));
    }
}

fn name_pairs(
    (session, theme): (Res<Session>, Res<Theme>),
    players: SeatQuery<&Modifiers>,
    mut lines: Query<(&Seat, &mut Text, &mut Node), With<PairsLine>>,
) {
    for (seat, mut text, mut node) in &mut lines {
        let awake = players.get(*seat).into_iter().flat_map(|modifiers| modifiers.traits());
        let pairs = awake.map(|it| &session.catalog[it.id]).filter(|it| it.pair_of.is_some());
        let names: Vec<_> = pairs.map(|pair| pair.name.as_str()).collect();
        show(&mut node, !names.is_empty() && !theme.is_cramped());
        set_text(&mut text, &format!("+ {}", names.join(", ")));
    }
}
