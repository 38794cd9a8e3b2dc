//! The icons of the ship's fittings. Each swells as its fitting acts, and is dim while the trait
//! that it needs is asleep.

use bevy::prelude::*;
use tidewell_content::FittingId;
use tidewell_sim::{Modifiers, Place, Progress, Session, SimEvent, SimEventKind};
use tidewell_view::{Art, DrawSystems, Primary};

use crate::theme::{Theme, icon, show};

/// An icon's size, in UI pixels.
const ICON_SIZE: f32 = 24.0;
/// An icon swells to this many times its size.
const SWELL: f32 = 1.6;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (fill_strip, animate_icons).chain().in_set(DrawSystems::Finish));
}

/// The rows that hold the icons.
#[derive(Component, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(Name::new("Fitting strip"), Node = Node { flex_wrap: FlexWrap::Wrap, max_width: px(ICON_SIZE * 7.0), ..default() })]
pub(crate) struct FittingStrip {
    shown: Vec<FittingId>,
}

/// The icon of this fitting.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
struct FittingIcon(FittingId);

fn fill_strip(
    mut commands: Commands,
    (session, progress): (Res<Session>, Res<Progress>),
    (art, theme): (Res<Art>, Res<Theme>),
    strip: Single<(Entity, &mut FittingStrip, &mut Node)>,
) {
    let (entity, mut strip, mut node) = strip.into_inner();
    show(&mut node, !progress.fittings.is_empty() && !theme.is_cramped());
    if strip.shown != progress.fittings || session.is_changed() {
        strip.shown.clone_from(&progress.fittings);
        commands.entity(entity).despawn_children().with_children(|strip| {
            for id in &progress.fittings {
                strip.spawn((
                    FittingIcon(*id),
                    icon(&art, &session.catalog[*id].icon(), ICON_SIZE, Color::WHITE),
                ));
            }
        });
    }
}

fn animate_icons(
    (session, time, place): (Res<Session>, Res<Time>, Res<Place>),
    modifiers: Primary<&Modifiers>,
    mut events: MessageReader<SimEvent>,
    mut icons: Query<(&FittingIcon, &mut UiTransform, &mut ImageNode)>,
) {
    let events: Vec<_> = events.read().collect();
    for (FittingIcon(own), mut transform, mut image) in &mut icons {
        let has_acted = events
            .iter()
            .any(|it| matches!(it.kind, SimEventKind::FittingActed { id, .. } if id == *own));
        let size =
            if has_acted { SWELL } else { (transform.scale.x - time.delta_secs() * 2.0).max(1.0) };
        transform.set_if_neq(UiTransform::from_scale(Vec2::splat(size)));
        let is_idle =
            *place != Place::Space && modifiers.fitting_strength(&session.catalog[*own]) == 0.0;
        image
            .reborrow()
            .map_unchanged(|it| &mut it.color)
            .set_if_neq(Color::WHITE.with_alpha(if is_idle { 0.15 } else { 1.0 }));
    }
}
