//! Each award, shown where it was earned, the fish that a turned blow costs, and a flyby's speed.

use bevy::prelude::*;
use tidewell_game::flow::Screen;
use tidewell_math::ease::smoothstep;
use tidewell_sim::points::Award;
use tidewell_sim::{Place, Session, SimEvent, SimEventKind};
use tidewell_view::{AMBER, AQUA, CameraView, DrawSystems, Interpolation};

use super::Hud;
use super::give_way::{ShipRoom, clearance};
use super::theme::{GLASS, NIGHT, Theme, set_text, thousands};

const SECONDS: f32 = 1.5;
/// An award joins one of its kind that is no older than this in seconds, and this near in UI pixels.
const JOINING: (f32, f32) = (0.5, 130.0);
/// In UI pixels: how far one floats up, and the room that it needs.
const RISE: f32 = 34.0;
const ROOM: Vec2 = Vec2::new(120.0, 26.0);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (pop, float).chain().in_set(DrawSystems::Finish).run_if(in_state(Screen::Playing)),
    );
}

#[derive(Clone, Copy, PartialEq)]
enum News {
    Points(Award),
    Shielded,
    /// Speed from a flyby.
    Gained,
    Braked,
}

#[derive(Component)]
struct Popup {
    news: News,
    amount: u32,
    /// In space, where everything is moving, it is from the ship.
    at: Vec2,
    /// UI pixels by which it is raised, to clear the ship and others.
    lift: f32,
    /// 1 if it floats up and -1 if down, once it has been shown.
    way: Option<f32>,
    age: f32,
}

pub(super) fn award_name(award: Award) -> &'static str {
    match award {
        Award::Rescue => "Rescue",
        Award::Throw => "Throw",
        Award::Fish => "Fish",
        Award::Wreck => "Wreck",
        Award::Chain => "Chain",
        Award::Slam => "Slam",
        Award::Flyby => "Flyby",
        Award::Salvage => "Salvage",
        Award::Skim => "Water",
        Award::Sling => "Sling",
        Award::Trick => "Trick shot",
        Award::Errand => "Rope work",
        Award::Fuel => "Fuel left",
        Award::Time => "Under par",
    }
}

fn pop(
    mut commands: Commands,
    (session, theme, view, place): (Res<Session>, Res<Theme>, Res<CameraView>, Res<Place>),
    mut events: MessageReader<SimEvent>,
    mut shown: Query<&mut Popup>,
) {
    let (pixels, mut new) = (theme.size.y / view.height, Vec::<Popup>::new());
    for event in events.read() {
        let (news, amount) = match event.kind {
            SimEventKind::Scored { award, points } => (News::Points(award), points),
            SimEventKind::Turned { damage } => (
                News::Shielded,
                session.catalog.escort.shield.cost(damage, session.tuning().ship.frailty),
            ),
            SimEventKind::FlewBy { gain } if gain.abs() >= 1.0 => {
                (if gain > 0.0 { News::Gained } else { News::Braked }, gain.abs().round() as u32)
            }
            _ => continue,
        };
        let at = if *place == Place::Space { Vec2::ZERO } else { event.at.position };
        let mut all: Vec<&mut Popup> =
            shown.iter_mut().map(Mut::into_inner).chain(&mut new).collect();
        let is_twin = |it: &Popup| {
            it.news == news && it.age < JOINING.0 && it.at.distance(at) * pixels < JOINING.1
        };
        if let Some(twin) = all.iter_mut().find(|it| is_twin(it)) {
            (twin.amount, twin.age) = (twin.amount.saturating_add(amount), twin.age.min(0.05));
            continue;
        }
        // In space it also clears the ring of marks round the ship.
        let lowest = if *place == Place::Space { 5 } else { 2 };
        let is_free = |lift: &f32| {
            all.iter().all(|it| {
                ((it.at - at) * pixels
                    + Vec2::Y * (it.lift + RISE * (it.age / SECONDS).sqrt() - lift))
                    .abs()
                    .cmpge(ROOM)
                    .any()
            })
        };
        let lift =
            (lowest..lowest + 6).map(|line| line as f32 * ROOM.y).find(is_free).unwrap_or(ROOM.y);
        new.push(Popup { news, amount, at, lift, way: None, age: 0.0 });
    }
    for popup in new {
        let size = if matches!(popup.news, News::Points(Award::Chain) | News::Shielded) {
            15.0
        } else {
            20.0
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

fn float(
    mut commands: Commands,
    (theme, view, place, interpolation): (
        Res<Theme>,
        Res<CameraView>,
        Res<Place>,
        Res<Interpolation>,
    ),
    (time, ship): (Res<Time>, ShipRoom),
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
        let (aged, half) = (popup.age / SECONDS, theme.size / 2.0);
        let at = view.in_picture(origin + popup.at) * theme.size.y;
        // From high in the picture it would rise behind the goal's panel.
        let way = *popup.way.get_or_insert(if at.y > half.y * 0.2 { -1.0 } else { 1.0 });
        let at = at + Vec2::Y * way * (popup.lift + RISE * aged.sqrt());
        let mut at = at.clamp(ROOM.min(half) - half, half - ROOM.min(half));
        for room in ship.areas() {
            at.y += clearance(Rect::from_center_size(at, ROOM), room, way > 0.0);
        }
        for _ in 0..taken.len() {
            let is_in_the_way = |other: &&Vec2| (**other - at).abs().cmplt(ROOM - 1.0).all();
            let Some(other) = taken.iter().find(is_in_the_way) else { break };
            at.y = other.y + way * ROOM.y;
        }
        taken.push(at);
        (node.left, node.top) = (px(half.x + at.x), px(half.y - at.y));
        transform.translation = Val2::percent(-50, -50);
        transform.scale = Vec2::splat(1.0 + 0.35 * smoothstep(0.15, 0.0, popup.age));

        let (opacity, (mut text, mut colour)) =
            (smoothstep(1.0, 0.75, aged), texts.get_mut(children[0])?);
        let amount = thousands(popup.amount);
        let (words, ink) = match popup.news {
            News::Points(Award::Wreck) => (format!("+{amount}"), AMBER),
            News::Points(award) => (format!("{} +{amount}", award_name(award)), AMBER),
            News::Gained => (format!("Speed +{amount}"), AQUA),
            News::Braked => (format!("Speed −{amount}"), AQUA),
            News::Shielded => (format!("Shield −{amount} fish"), AQUA),
        };
        set_text(&mut text, &words);
        (colour.0, background.0) = (ink.with_alpha(opacity), NIGHT.with_alpha(GLASS * opacity));
        if aged >= 1.0 {
            commands.entity(entity).despawn();
        }
    }
    Ok(())
}
