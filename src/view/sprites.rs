//! Sprites that show things of the simulation between its ticks. They are entities apart, because
//! Rapier would take a moved `Transform` for a jump.

use bevy::ecs::query::{IterQueryData, ReadOnlyQueryData};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use tidewell_sim::combat::{Health, Wrecked};
use tidewell_sim::{Heading, PreviousPose, Vitals};

use super::shape_batch::{Shape, ShapeBatch};
use super::{Art, AssetName, CameraView, DrawSystems, Interpolation, ink};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (place_sprites.in_set(DrawSystems::Place), show_scars.in_set(DrawSystems::Actors)),
    );
}

/// Links a sprite to the entity of the simulation that it shows. The sprite is despawned with that
/// entity.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[relationship(relationship_target = DrawnBy)]
pub struct DrawnFor(pub Entity);

/// The one component that the picture adds to the simulation's entities. In a sparse set it moves
/// none of them to another table, and so cannot change the order in which a tick visits them.
#[derive(Component, Deref)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[component(storage = "SparseSet")]
#[relationship_target(relationship = DrawnFor, linked_spawn)]
pub struct DrawnBy(Entity);

/// A query over entities of the simulation, which also gives each one's sprite's `Transform` in
/// this frame.
#[derive(SystemParam)]
pub(super) struct DrawnWith<'w, 's, D: ReadOnlyQueryData + IterQueryData + 'static> {
    things: Query<'w, 's, (D, &'static DrawnBy)>,
    sprites: Query<'w, 's, &'static Transform, With<DrawnFor>>,
}

impl<'s, D: ReadOnlyQueryData + IterQueryData + 'static> DrawnWith<'_, 's, D> {
    /// Iterates over each thing with its sprite's transform, skipping those whose sprite is
    /// missing.
    pub fn iter(&self) -> impl Iterator<Item = (D::Item<'_, 's>, &Transform)> {
        self.things
            .iter()
            .filter_map(|(thing, sprite)| Some((thing, self.sprites.get(**sprite).ok()?)))
    }

    /// Returns `entity`'s data with its sprite's transform, or `None` if either is missing.
    pub fn get(&self, entity: Entity) -> Option<(D::Item<'_, 's>, &Transform)> {
        let (thing, sprite) = self.things.get(entity).ok()?;
        Some((thing, self.sprites.get(**sprite).ok()?))
    }
}

/// An overlay that shows more strongly as the hull of the given player or pod is lost.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(Name::new("Damage overlay"))]
pub(super) struct DamageOverlay(pub Entity);

/// Marks a sprite that is placed by a system of its own, and not by `place_sprites`.
#[derive(Component, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub(super) struct CustomPlacement;

fn place_sprites(
    interpolation: Res<Interpolation>,
    originals: Query<(&Transform, &Heading, &PreviousPose, Has<Wrecked>), Without<DrawnFor>>,
    mut sprites: Query<(&DrawnFor, &mut Transform, &mut Visibility), Without<CustomPlacement>>,
) {
    for (drawn_for, mut transform, mut visibility) in &mut sprites {
        if let Ok((original, heading, previous, wrecked)) = originals.get(drawn_for.0) {
            transform.translation =
                interpolation.pose(original, heading, previous).0.extend(transform.translation.z);
            visibility.set_if_neq(if wrecked { Visibility::Hidden } else { Visibility::Inherited });
        }
    }
}

fn show_scars(
    hulls: Query<AnyOf<(&Vitals, &Health)>>,
    mut overlays: Query<(&DamageOverlay, &mut Sprite)>,
) {
    for (DamageOverlay(owner), mut sprite) in &mut overlays {
        let (vitals, health) = hulls.get(*owner).unwrap_or_default();
        let hull = vitals.map(|it| it.hull).or(health.map(Health::share)).unwrap_or(1.0);
        sprite.color = Color::WHITE.with_alpha(((1.0 - hull) * 1.8).min(1.0));
    }
}

/// A sprite `size` across, centred on its entity.
pub fn sprite(art: &Art, name: &AssetName, size: Vec2, depth: f32) -> impl Bundle + use<> {
    (
        Sprite { image: art.get(name), custom_size: Some(size), ..default() },
        Transform::from_xyz(0.0, 0.0, depth),
    )
}

/// The rotation that turns the x axis to point along `direction`.
pub fn facing(direction: Vec2) -> Quat {
    Quat::from_rotation_z(direction.to_angle())
}

/// Paints a health bar that is centred on `at`, `length` world units long and `share` full.
pub(super) fn paint_bar(
    shapes: &mut ShapeBatch,
    view: &CameraView,
    at: Vec2,
    length: f32,
    share: f32,
    colour: Color,
) {
    let (left, along) = (at - Vec2::X * length / 2.0, Vec2::X * length);
    shapes.front.stroke(
        Shape::Drop,
        left,
        left + along,
        view.pixel() * 6.0,
        ink(Color::BLACK, 0.6),
    );
    shapes.front.stroke(
        Shape::Drop,
        left,
        left + along * share,
        view.pixel() * 4.0,
        ink(colour, 1.0),
    );
}
