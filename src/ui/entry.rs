//! The inset at the path's end: the sea's cross-section, its tide, and where and how the ship will
//! hit.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use tidewell_content::{Sea, SeaIndex};
use tidewell_game::flow::Screen;
use tidewell_math::rails::BodyId;
use tidewell_sim::space::{Forecast, PathEnd, Planner};
use tidewell_sim::{
    BodyPositions, Clock, Entry, EntryKind, Place, PrimaryPlayer, Progress, Session, sea_level,
};
use tidewell_view::{
    AMBER, AQUA, Art, CameraView, DrawSystems, EMBER, HOSTILE, IVORY, Interpolation, PathChart,
    icon,
};

use super::Hud;
use super::give_way::NeverSlides;
use super::inset_place::{Surroundings, place_inset};
use super::map::rock_picture;
use super::theme::{MIST, NIGHT, Theme, column, panel, set_text, show};

/// The size of the cross-section, in UI pixels.
const SIZE: Vec2 = Vec2::new(236.0, 92.0);
/// The share of that size which a cramped picture has room for.
const CRAMPED_SHARE: f32 = 0.65;
/// What the inset's edges and words add to its size, in UI pixels.
const FRAME: Vec2 = Vec2::new(28.0, 64.0);
/// The inset shows this many sea units past each end of the landing ground.
const MARGIN: f32 = 600.0;
/// The share of the cross-section's height that is sky.
const SKY_SHARE: f32 = 0.27;
/// The inset closes this many seconds before the plunge, so as not to cover it.
const CLOSE_BEFORE_PLUNGE: f64 = 1.3;

/// In a voyage the chart leaves no room beside the planet, so the inset stands under the plan's panel.
/// This is its distance from the right edge, and below the middle, in UI pixels.
const VOYAGE_MARGIN: Vec2 = Vec2::new(20.0, 40.0);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (spawn_or_hide_inset, update_inset)
            .chain()
            .in_set(DrawSystems::Finish)
            .run_if(in_state(Screen::Playing)),
    );
}

/// The panel that shows where the ship will enter a planet's sea.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(Name::new("Entry inset"))]
struct EntryInset {
    planet: BodyId,
    /// The part of the sea that is shown, in sea units.
    area: Rect,
    /// The size of the cross-section, in UI pixels.
    size: Vec2,
    /// The panel's middle, in UI pixels from the picture's middle, once it has been placed.
    at: Option<Vec2>,
}

/// A thing that is drawn in the cross-section.
#[derive(Component, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
enum InsetPart {
    Water,
    Shockwave,
    Ship,
    /// An enemy, by its index in the sea's list.
    Machine(usize),
}

/// A line of text in the inset.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
enum InsetText {
    /// The heading, which says what kind of entry it will be.
    Kind,
    /// The planet's name, its tide, and how many machines will be hit.
    Tide,
}

/// Finds where the first player's predicted path enters a sea.
#[derive(SystemParam)]
struct PredictedEntry<'w, 's> {
    place: Res<'w, Place>,
    clock: Res<'w, Clock>,
    player: Query<'w, 's, (&'static Forecast, &'static Planner), With<PrimaryPlayer>>,
}

impl PredictedEntry<'_, '_> {
    /// The planet, the entry, and its time in seconds on the mission's clock, if the inset should
    /// show one.
    fn entry(&self) -> Option<(BodyId, Entry, f64)> {
        let (coasting, planner) =
            self.player.single().ok().filter(|_| *self.place == Place::Space)?;
        let path = &planner.outlook(coasting).path;
        let PathEnd::Entry(planet, entry) = path.end()? else { return None };
        let seconds = path.last().tick.seconds();
        (planner.draft().is_some() || seconds > self.clock.now.seconds() + CLOSE_BEFORE_PLUNGE)
            .then_some((planet, entry, seconds))
    }
}

fn shown_area(sea: &Sea) -> Rect {
    let ground = sea.landing_ground();
    let (west, east) =
        (ground.start().min(sea.entry) - MARGIN, ground.end().max(sea.entry) + MARGIN);
    let height = (east - west) * SIZE.y / SIZE.x;
    Rect::new(west, height * (SKY_SHARE - 1.0), east, height * SKY_SHARE)
}

fn spawn_or_hide_inset(
    mut commands: Commands,
    (session, progress, theme, art): (Res<Session>, Res<Progress>, Res<Theme>, Res<Art>),
    predicted: PredictedEntry,
    mut shown: Option<Single<(Entity, &EntryInset, &mut Node)>>,
    mut images: ResMut<Assets<Image>>,
) {
    // In a voyage, a phone has no room for it beside the chart.
    let has_room = !(theme.is_phone() && session.mission.is_voyage());
    let wanted = predicted.entry().filter(|_| has_room).map(|(planet, ..)| planet);
    let size = (SIZE * if theme.is_cramped() { CRAMPED_SHARE } else { 1.0 }).round();
    // It is kept while hidden, since the path's end comes and goes as a burn is shaped.
    if let Some((entity, inset, node)) = shown.as_deref_mut() {
        show(node, wanted.is_some());
        if !session.is_changed() && inset.size == size && wanted.is_none_or(|it| it == inset.planet)
        {
            return;
        }
        commands.entity(*entity).despawn();
    }
    let Some(planet) = wanted else { return };
    let (sea, pinned) = (session.mission.sea(planet), || Node {
        position_type: PositionType::Absolute,
        ..default()
    });
    let (area, palette) = (shown_area(sea), &session.catalog[sea.ocean.id].palette);
    let card = panel(Node {
        position_type: PositionType::Absolute,
        width: px(size.x + FRAME.x),
        ..column(4.0)
    });
    let mut inset = commands.spawn((Hud, EntryInset { planet, area, size, at: None }, card));
    // In a voyage it has a panel above it and another below.
    inset.insert_if(NeverSlides, || session.mission.is_voyage()).with_children(|card| {
        card.spawn((InsetText::Kind, theme.heading("", 14.0), TextLayout::no_wrap()));
        let frame =
            Node { width: px(size.x), height: px(size.y), overflow: Overflow::clip(), ..default() };
        card.spawn((frame, BackgroundColor(Color::from(palette.zenith).with_alpha(0.25))))
            .with_children(|frame| {
                let fade = LinearGradient::to_bottom(vec![
                    Color::from(palette.shallows).with_alpha(0.6).into(),
                    Color::from(palette.depths).with_alpha(0.7).into(),
                ]);
                let water =
                    Node { width: percent(100), bottom: px(0), border: px(1.5).top(), ..pinned() };
                frame.spawn((
                    InsetPart::Water,
                    water,
                    BackgroundGradient::from(fade),
                    BorderColor::all(AQUA),
                ));
                let rock = rock_picture(sea, area, size, NIGHT, MIST);
                frame.spawn((
                    ImageNode::new(images.add(rock)),
                    Node { width: px(size.x), height: px(size.y), ..pinned() },
                ));
                let round =
                    Node { border_radius: BorderRadius::MAX, border: px(1).all(), ..pinned() };
                frame.spawn((
                    InsetPart::Shockwave,
                    round,
                    BackgroundColor(AMBER.with_alpha(0.07)),
                    BorderColor::all(AMBER.with_alpha(0.7)),
                ));
                for index in (0..sea.enemies.len()).filter(|index| {
                    !progress.wrecks.destroyed.contains(&SeaIndex { planet, index: *index })
                }) {
                    frame.spawn((
                        InsetPart::Machine(index),
                        ImageNode::new(art.get(icon!("enemy"))),
                        pinned(),
                    ));
                }
                frame.spawn((InsetPart::Ship, ImageNode::new(art.get(icon!("burn"))), pinned()));
            });
        card.spawn((InsetText::Tide, theme.body("", 12.0, MIST)));
    });
}

/// Names the tide. `share` runs from -1 at the lowest tide to 1 at the highest.
fn tide_word(share: f32) -> &'static str {
    match share {
        ..-0.4 => "Low",
        0.4.. => "High",
        _ => "Half",
    }
}

fn update_inset(
    (session, progress, theme, time): (Res<Session>, Res<Progress>, Res<Theme>, Res<Time>),
    (view, chart, interpolation): (Res<CameraView>, Res<PathChart>, Res<Interpolation>),
    predicted: PredictedEntry,
    card: Single<(&mut EntryInset, &mut Node)>,
    mut parts: Query<
        (&InsetPart, &mut Node, &mut UiTransform, Option<&mut ImageNode>),
        Without<EntryInset>,
    >,
    mut words: Query<(&InsetText, &mut Text, &mut TextColor)>,
) {
    let (mut inset, mut card) = card.into_inner();
    let Some((planet, entry, seconds)) = predicted.entry().filter(|it| it.0 == inset.planet) else {
        return;
    };
    let (mission, sea, kind) =
        (&session.mission, session.mission.sea(planet), entry.kind(&session));
    let level = sea_level(mission, &progress, &BodyPositions::at(&mission.system, seconds), planet);
    let splash = Vec2::new(entry.touchdown(sea, level), level);
    let reach = entry.impact(&session).map_or(0.0, |it| it.reach());
    let is_struck = |index: usize| {
        let machine = &sea.enemies[index];
        let flank = machine.at.move_towards(splash, session.catalog[machine.kind.id].radius);
        flank.distance(splash) < reach
            && !progress.wrecks.destroyed.contains(&SeaIndex { planet, index })
            && sea.terrain().field().is_clear(splash, flank, 0.0)
    };

    let on_screen = |at: Vec2| view.in_picture(at) * theme.size.y;
    let whole = inset.size + FRAME;
    let surroundings = Surroundings {
        picture: theme.size,
        ship: on_screen(interpolation.ship.position),
        path_end: on_screen(chart.points.last().map_or(view.centre, |it| it.position)),
        planet: on_screen(interpolation.sky[planet].position),
        planet_radius: session.system()[planet].air_radius() / view.height * theme.size.y,
    };
    let wanted = match mission.is_voyage() && !theme.is_cramped() {
        true => Vec2::new((theme.size.x - whole.x) / 2.0, 0.0) - VOYAGE_MARGIN,
        false => place_inset(whole, inset.at, &surroundings),
    };
    // It jumps to another side of the planet, since gliding there would take it across.
    let at = inset.at.filter(|at| at.distance(wanted) < whole.y);
    let at = inset.at.insert(at.unwrap_or(wanted));
    at.smooth_nudge(&wanted, 12.0, time.delta_secs());
    card.left = px((theme.size.x - whole.x) / 2.0 + at.x);
    card.top = px((theme.size.y - whole.y) / 2.0 - at.y);

    let scale = inset.size.x / inset.area.width();
    let fall = Vec2::from_angle(-entry.slope(&session).to_radians());
    for (part, mut node, mut transform, image) in &mut parts {
        let (centre, size, colour) = match *part {
            InsetPart::Water => {
                node.height = px((level - inset.area.min.y) * scale);
                continue;
            }
            InsetPart::Shockwave => (splash, reach * scale * 2.0, AMBER),
            InsetPart::Ship => (
                splash - fall * 13.0 / scale,
                28.0,
                if kind == EntryKind::Burn { EMBER } else { IVORY },
            ),
            InsetPart::Machine(index)
                if progress.wrecks.destroyed.contains(&SeaIndex { planet, index }) =>
            {
                (splash, 0.0, HOSTILE)
            }
            InsetPart::Machine(index) => {
                let machine = &sea.enemies[index];
                (
                    machine.at,
                    7.0 + session.catalog[machine.kind.id].radius / 14.0,
                    if is_struck(index) { AMBER } else { HOSTILE },
                )
            }
        };
        let corner = (centre - inset.area.min) * scale - size / 2.0;
        node.left = px(corner.x);
        node.bottom = px(corner.y);
        node.width = px(size);
        node.height = px(size);
        transform.rotation =
            Rot2::radians(if *part == InsetPart::Ship { -fall.to_angle() } else { 0.0 });
        image.into_iter().for_each(|mut image| image.color = colour);
    }

    for (which, mut text, mut colour) in &mut words {
        match which {
            InsetText::Kind => {
                let (name, tint) = match kind {
                    EntryKind::Skip => ("Shallow: skips across".to_owned(), IVORY),
                    EntryKind::Clean => ("Clean dive".to_owned(), IVORY),
                    EntryKind::Deep => ("Steep: stuns machines".to_owned(), AMBER),
                    EntryKind::Burn => (
                        format!("Hot: costs {:.0}% hull", (entry.damage(&session) * 100.0).ceil()),
                        EMBER,
                    ),
                };
                set_text(&mut text, &name);
                colour.set_if_neq(TextColor(tint));
            }
            InsetText::Tide => {
                let tide = (level != 0.0).then(|| format!("{} tide", tide_word(level / sea.tide)));
                let hits = match (0..sea.enemies.len()).filter(|it| is_struck(*it)).count() {
                    0 => None,
                    1 => Some("Hits a machine".to_owned()),
                    many => Some(format!("Hits {many} machines")),
                };
                let name = Some(mission.system[planet].name.clone());
                set_text(
                    &mut text,
                    &[name, tide, hits].into_iter().flatten().collect::<Vec<_>>().join(" · "),
                );
            }
        }
    }
}
