//! Floating text: points where they were earned, fish lost in shielding the ship, and speed gained
//! or lost in a flyby.

use bevy::prelude::*;
use tidewell_content::{TraitDef, TraitId};
use tidewell_game::flow::Screen;
use tidewell_math::ease::smoothstep;
use tidewell_sim::points::Award;
use tidewell_sim::{Modifiers, Place, Session, SimEvent, SimEventKind, SurgeOutcome};
use tidewell_view::{AMBER, AQUA, CameraView, DrawSystems, EMBER, Interpolation};

use super::Hud;
use super::give_way::{ShipClearZones, clearance};
use super::theme::{NIGHT, PANEL_OPACITY, Theme, format_thousands, set_text};

/// How long a popup lasts, in seconds.
const LIFETIME: f32 = 1.5;
/// An award merges into a popup of its kind only if that is younger than this many seconds.
const MERGE_SECONDS: f32 = 0.5;
/// An award merges into a popup only if that is nearer than this many UI pixels.
const MERGE_DISTANCE: f32 = 130.0;
/// How far a popup floats, in UI pixels.
const RISE: f32 = 34.0;
/// The room that one popup needs, in UI pixels.
const POPUP_SIZE: Vec2 = Vec2::new(120.0, 26.0);

/// On a phone, popups stay this many UI pixels below the top, clear of the panels there.
const PHONE_HUD_HEIGHT: f32 = 135.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (spawn_popups, animate_popups)
            .chain()
            .in_set(DrawSystems::Finish)
            .run_if(in_state(Screen::Playing)),
    );
}

/// What a popup reports.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
enum PopupKind {
    /// Points that were earned.
    Points(Award),
    /// Fish that were lost in shielding the ship.
    Shielded,
    /// Speed that was gained in a flyby.
    SpeedGained,
    /// Speed that was lost in a flyby.
    SpeedLost,
    /// A surge was a counter.
    Countered,
    /// A surge met a brace.
    Braced,
    /// A trait has woken. The panel alone shows it grow strong or sleep, to keep a fight clear.
    Trait(TraitId),
}

/// A short text that floats away from where something happened, and fades.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(Name::new("Popup"))]
struct Popup {
    news: PopupKind,
    /// The number that is shown: points, fish or speed.
    amount: u32,
    /// Its place in the world. In space, where everything is moving, this is measured from the
    /// ship.
    at: Vec2,
    /// UI pixels by which it is raised, to clear the ship and others.
    lift: f32,
    /// 1 if it floats up and -1 if down, once it has been shown.
    way: Option<f32>,
    /// Seconds since it appeared. It starts again when another award merges into it.
    age: f32,
}

/// What the player sees an award called.
pub(super) fn award_name(award: Award) -> &'static str {
    match award {
        Award::Rescue => "Rescue",
        Award::Throw => "Throw",
        Award::Fish => "Fish",
        Award::Wreck => "Wreck",
        Award::Chain => "Chain",
        Award::Counter => "Counter",
        Award::Secret => "Secret",
        Award::Slam => "Slam",
        Award::Flyby => "Flyby",
        Award::Salvage => "Salvage",
        Award::Skim => "Water",
        Award::Sling => "Sling",
        Award::Trick => "Trick shot",
        Award::Errand => "Rope work",
        Award::World => "World cleared",
        Award::Fuel => "Fuel left",
        Award::Time => "Under par",
    }
}

fn spawn_popups(
    mut commands: Commands,
    (theme, view, place): (Res<Theme>, Res<CameraView>, Res<Place>),
    players: Query<&Modifiers>,
    mut events: MessageReader<SimEvent>,
    mut shown: Query<&mut Popup>,
) {
    let (pixels, mut new) = (theme.size.y / view.height, Vec::<Popup>::new());
    for event in events.read() {
        let (news, amount) = match event.kind {
            SimEventKind::Scored { award: Award::Counter, points } => {
                (PopupKind::Countered, points)
            }
            SimEventKind::Scored { award, points } => (PopupKind::Points(award), points),
            SimEventKind::Turned { damage } => {
                let Some(own) = event.player.and_then(|it| players.get(it).ok()) else { continue };
                (PopupKind::Shielded, own.escort.shield.cost(damage, own.tuning.ship.frailty))
            }
            SimEventKind::SurgeLanded { outcome: SurgeOutcome::Countered, .. } => {
                (PopupKind::Countered, 0)
            }
            SimEventKind::SurgeLanded { outcome: SurgeOutcome::Braced, .. } => {
                (PopupKind::Braced, 0)
            }
            SimEventKind::TraitRose { id, is_strong: false } => (PopupKind::Trait(id), 0),
            SimEventKind::FlewBy { gain } if gain.abs() >= 1.0 => (
                if gain > 0.0 { PopupKind::SpeedGained } else { PopupKind::SpeedLost },
                gain.abs().round() as u32,
            ),
            _ => continue,
        };
        let at = if *place == Place::Space { Vec2::ZERO } else { event.at.position };
        let mut all: Vec<&mut Popup> =
            shown.iter_mut().map(Mut::into_inner).chain(&mut new).collect();
        let is_twin = |it: &Popup| {
            it.news == news
                && it.age < MERGE_SECONDS
                && it.at.distance(at) * pixels < MERGE_DISTANCE
        };
        if let Some(twin) = all.iter_mut().find(|it| is_twin(it)) {
            twin.amount = twin.amount.saturating_add(amount);
            twin.age = twin.age.min(0.05);
            continue;
        }
        // In space it also clears the ring of marks round the ship.
        let lowest = if *place == Place::Space { 5 } else { 2 };
        let is_free = |lift: &f32| {
            all.iter().all(|it| {
                ((it.at - at) * pixels
                    + Vec2::Y * (it.lift + RISE * (it.age / LIFETIME).sqrt() - lift))
                    .abs()
                    .cmpge(POPUP_SIZE)
                    .any()
            })
        };
        let lift = (lowest..lowest + 6)
            .map(|line| line as f32 * POPUP_SIZE.y)
            .find(is_free)
            .unwrap_or(POPUP_SIZE.y);
        new.push(Popup { news, amount, at, lift, way: None, age: 0.0 });
    }
    for popup in new {
        let size = match popup.news {
            PopupKind::Countered => 25.0,
            PopupKind::Points(Award::Chain) | PopupKind::Shielded | PopupKind::Trait(..) => 15.0,
            _ => 20.0,
        };
        let pill = Node {
            position_type: PositionType::Absolute,
            padding: UiRect::axes(px(8), px(1)),
            border_radius: BorderRadius::MAX,
            ..default()
        };
        commands.spawn((
            Hud,
            popup,
            pill,
            GlobalZIndex(-1),
            children![(theme.heading("", size), TextLayout::no_wrap())],
        ));
    }
}

fn animate_popups(
    mut commands: Commands,
    (theme, view, place, interpolation): (
        Res<Theme>,
        Res<CameraView>,
        Res<Place>,
        Res<Interpolation>,
    ),
    (session, time, ship): (Res<Session>, Res<Time>, ShipClearZones),
    mut popups: Query<(
        Entity,
        &mut Popup,
        &mut Node,
        &mut UiTransform,
        &mut BackgroundColor,
        &Children,
    )>,
    mut texts: Query<(&mut Text, &mut TextColor)>,
) -> Result {
    let origin = if *place == Place::Space { interpolation.ship.position } else { Vec2::ZERO };
    let mut taken = Vec::new();
    for (entity, mut popup, mut node, mut transform, mut background, children) in &mut popups {
        popup.age += time.delta_secs();
        let (aged, half) = (popup.age / LIFETIME, theme.size / 2.0);
        let at = view.in_picture(origin + popup.at) * theme.size.y;
        // From high in the picture it would rise behind the goal's panel.
        let way = *popup.way.get_or_insert(if at.y > half.y * 0.2 { -1.0 } else { 1.0 });
        let at = at + Vec2::Y * way * (popup.lift + RISE * aged.sqrt());
        let mut at = at.clamp(POPUP_SIZE.min(half) - half, half - POPUP_SIZE.min(half));
        if theme.is_phone() {
            at.y = at.y.min(half.y - PHONE_HUD_HEIGHT);
        }
        for room in ship.areas() {
            at.y += clearance(Rect::from_center_size(at, POPUP_SIZE), room, way > 0.0);
        }
        for _ in 0..taken.len() {
            let is_in_the_way = |other: &&Vec2| (**other - at).abs().cmplt(POPUP_SIZE - 1.0).all();
            let Some(other) = taken.iter().find(is_in_the_way) else { break };
            at.y = other.y + way * POPUP_SIZE.y;
        }
        taken.push(at);
        node.left = px(half.x + at.x);
        node.top = px(half.y - at.y);
        transform.translation = Val2::percent(-50, -50);
        transform.scale = Vec2::splat(1.0 + 0.35 * smoothstep(0.15, 0.0, popup.age));

        let (opacity, (mut text, mut colour)) =
            (smoothstep(1.0, 0.75, aged), texts.get_mut(children[0])?);
        let amount = format_thousands(popup.amount);
        let (words, ink) = match popup.news {
            PopupKind::Points(Award::Wreck) => (format!("+{amount}"), AMBER),
            PopupKind::Points(award) => (format!("{} +{amount}", award_name(award)), AMBER),
            PopupKind::Countered if popup.amount == 0 => ("Counter!".to_owned(), AMBER),
            PopupKind::Countered => (format!("Counter! +{amount}"), AMBER),
            PopupKind::Braced => ("Braced".to_owned(), EMBER),
            PopupKind::Trait(id) => {
                let TraitDef { name, colour, .. } = &session.catalog[id];
                (format!("{name}: awake"), (*colour).into())
            }
            PopupKind::SpeedGained => (format!("Speed +{amount}"), AQUA),
            PopupKind::SpeedLost => (format!("Speed −{amount}"), AQUA),
            PopupKind::Shielded => (format!("Shield −{amount} fish"), AQUA),
        };
        set_text(&mut text, &words);
        colour.0 = ink.with_alpha(opacity);
        background.0 = NIGHT.with_alpha(PANEL_OPACITY * opacity);
        if aged >= 1.0 {
            commands.entity(entity).despawn();
        }
    }
    Ok(())
}
