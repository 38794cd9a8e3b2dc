//! What grows on the rock, and what drifts above it.

use bevy::math::ops;
use bevy::prelude::*;
use bevy::sprite::Anchor;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use tidewell_effects::{Shoal, Wobbler};
use tidewell_math::kepler::Motion;
use tidewell_math::noise;
use tidewell_sim::Session;
use tidewell_sim::ocean::Dive;

use super::fish::shoal;
use super::lighting::Lighting;
use crate::distortions::Distortions;
use crate::particles::{Burst, ParticleKind, Particles};
use crate::scene::{BuildScene, LegScoped, depth};
use crate::shape_batch::{Shape, ShapeBatch};
use crate::sprites::facing;
use crate::{Art, CameraView, DrawSystems, Interpolation, in_sea, ink, light, linear};

/// Sea units of width for each drifter.
const DRIFTER_SPACING: f32 = 330.0;
/// Half the size of the clearing round a landmark, in sea units.
const CLEARING_HALF_SIZE: Vec2 = Vec2::new(380.0, 420.0);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(BuildScene, (spawn_corals, spawn_plants).run_if(in_sea)).add_systems(
        Update,
        (sway_plants, light_corals).in_set(DrawSystems::Scenery).run_if(in_sea),
    );
}

/// A plant that is rooted in the rock, or a drifter that floats in open water.
#[cfg_attr(feature = "inspect", derive(Reflect))]
struct Plant {
    /// The index of its species in the catalog.
    species: usize,
    /// The point that a drifter bobs round. A rooted plant has none.
    home: Option<Vec2>,
    /// Its brightness in full light.
    shade: f32,
}

/// Marks the shoal that draws plants and drifters, with an entry for each of its bodies.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(LegScoped, Name::new("Reef plants"))]
pub(super) struct ReefPlants(Vec<Plant>);

/// The sprite of a coral.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(LegScoped, Name::new("Coral"))]
pub(super) struct Coral {
    /// Its tint in full light, as linear RGB.
    colour: Vec3,
}

/// A coral that smokes.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub(super) struct Vent {
    /// The height of its mouth above its root, in sea units.
    height: f32,
}

/// A place on rock where something can grow.
pub(super) struct GrowthSite {
    /// The point on the rock's outline, in sea units.
    pub root: Vec2,
    /// The unit vector along which things grow here.
    pub up: Vec2,
    /// The water above it at low tide, in sea units.
    pub headroom: f32,
    /// Whether tall things are kept away from here, because they would hide a landmark.
    pub is_cleared: bool,
}

/// Every place in this sea where something can grow.
pub(super) fn growth_sites(dive: &Dive) -> impl Iterator<Item = GrowthSite> {
    let sea = dive.bedrock();
    sea.terrain().outlines.iter().flatten().filter_map(move |root| {
        let (distance, slope) = dive.sea().terrain().field().sample(*root);
        let headroom = -sea.tide - dive.ocean().swell - 55.0 - root.y;
        (distance > -4.0
            && slope.y > 0.35
            && headroom > 60.0
            && sea.area().inflate(200.0).contains(*root))
        .then(|| GrowthSite {
            root: *root,
            up: (slope.normalize() * 0.55 + Vec2::Y).normalize(),
            headroom,
            is_cleared: sea
                .landmarks
                .iter()
                .any(|it| ((it.at - *root).abs() / it.scale).cmplt(CLEARING_HALF_SIZE).all()),
        })
    })
}

/// A random generator that gives the same numbers on every visit and with every seed.
pub(super) fn rng(dive: &Dive, purpose: u64) -> Pcg32 {
    Pcg32::seed_from_u64(dive.planet.0 as u64 * 2 + purpose)
}

/// A random generator for what grows at `root`. Changing the rock elsewhere does not change it.
fn rng_at(root: Vec2, purpose: u64) -> Pcg32 {
    Pcg32::seed_from_u64(bytemuck::cast::<_, u64>(root.to_array()) ^ purpose)
}

fn spawn_corals(mut commands: Commands, dive: Res<Dive>, art: Res<Art>) {
    let ocean = dive.ocean();
    for GrowthSite { root, up, headroom, is_cleared } in growth_sites(&dive) {
        let mut rng = rng_at(root, 0);
        let sheltering =
            dive.sea().sanctuary.is_some_and(|reef| reef.at.distance(root) < reef.radius * 2.2);
        let lushness = if sheltering { 1.0 } else { 0.5 + noise::smooth(root / 420.0, 64, 5) };
        let Some(coral) =
            ocean.corals.choose(&mut rng).filter(|_| rng.random::<f32>() < lushness * 0.85)
        else {
            continue;
        };
        let smokes = ocean.vents.contains(coral);
        let behind = smokes || rng.random_bool(0.6);
        if behind && is_cleared {
            continue;
        }
        let size = rng.random_range(if behind { 70.0..150.0_f32 } else { 36.0..80.0 });
        let size = (size * if smokes { 1.6 } else { 1.0 }).min(headroom);
        let water = linear(ocean.palette.shallows)
            .lerp(linear(ocean.palette.depths), (-root.y / 900.0).min(1.0));
        let dimness = if behind { rng.random_range(0.1..0.6) } else { 0.05 };
        let (sunk, z) = match behind {
            true => (14.0, depth::BEHIND_ROCK - dimness),
            false => (rng.random_range(12.0..44.0), depth::ON_ROCK),
        };
        let picture = Sprite {
            image: art.get(coral),
            custom_size: Some(Vec2::splat(size)),
            flip_x: rng.random(),
            ..default()
        };
        let place =
            Transform::from_translation((root - up * sunk).extend(z + rng.random::<f32>() * 0.01));
        commands
            .spawn((
                Coral { colour: Vec3::ONE.lerp(water.xyz() * 1.6, dimness) },
                picture,
                Anchor::BOTTOM_CENTER,
            ))
            .insert(place.with_rotation(facing(-up.perp())))
            .insert_if(Vent { height: size * 0.86 }, || smokes);
    }
}

fn spawn_plants(
    mut commands: Commands,
    interpolation: Res<Interpolation>,
    session: Res<Session>,
    dive: Res<Dive>,
    art: Res<Art>,
) {
    let (sea, ocean) = (dive.sea(), dive.ocean());
    let (mut bodies, mut plants) = (Vec::new(), Vec::new());
    for GrowthSite { root, up, headroom, .. } in growth_sites(&dive).filter(|site| !site.is_cleared)
    {
        let mut rng = rng_at(root, 1);
        let thicket = 0.22 + 0.8 * noise::smooth(root / 300.0, 64, 9);
        if let Some(plant) = ocean.plants.choose(&mut rng).filter(|_| rng.random::<f32>() < thicket)
        {
            let length =
                (session.catalog[plant.id].length * rng.random_range(0.6..1.25)).min(headroom);
            let mut body = Wobbler::new(plant.id.0 as u32, length, rng.random());
            body.direction = -(up + Vec2::Y * 2.0).normalize();
            body.position = root - body.direction * (length / 2.0 - 10.0);
            bodies.push(body);
            plants.push(Plant {
                species: plant.id.0,
                home: None,
                shade: rng.random_range(0.45..1.0),
            });
        }
    }
    let highest = -sea.tide - 200.0;
    for number in 0..(sea.width / DRIFTER_SPACING) as u64 {
        let mut rng = rng(&dive, number << 8);
        let home = Vec2::new(
            rng.random_range(-0.5..0.5) * sea.width,
            rng.random_range(-sea.depth..highest),
        );
        let in_the_open = sea.terrain().field().distance(home) > 130.0;
        if let Some(drifter) = ocean.drifters.choose(&mut rng).filter(|_| in_the_open) {
            let length = session.catalog[drifter.id].length * rng.random_range(0.55..1.1);
            bodies.push(Wobbler::new(drifter.id.0 as u32, length, rng.random()));
            plants.push(Plant { species: drifter.id.0, home: Some(home), shade: 1.0 });
        }
    }
    let place = Transform::from_xyz(0.0, 0.0, depth::BEHIND_ROCK - 1.5);
    commands.spawn((
        ReefPlants(plants),
        shoal(&session, &art, bodies, interpolation.seconds),
        place,
    ));
}

fn sway_plants(
    (dive, interpolation): (Res<Dive>, Res<Interpolation>),
    lighting: Res<Lighting>,
    reef: Single<(&ReefPlants, &mut Shoal)>,
) {
    let (ReefPlants(plants), mut shoal) = reef.into_inner();
    let Shoal { bodies, gaits, .. } = &mut *shoal;
    for (body, Plant { species, home, shade }) in bodies.iter_mut().zip(plants) {
        body.beat_for(interpolation.step, &gaits[*species], 1.0);
        body.light = shade * lighting.at(body.position);
        if let Some(home) = home {
            let phase = interpolation.seconds as f32 * 0.11 + home.x;
            let bob = ops::sin(phase * 1.7) * 45.0 + ops::sin(body.beat) * 4.0;
            // It goes down with a sea that drains.
            body.position = *home + Vec2::new(ops::sin(phase) * 70.0, bob);
            body.position.y = body.position.y.min(dive.level - 150.0);
            body.direction = Vec2::new(ops::cos(phase) * 0.35, 1.0).normalize();
        }
    }
}

fn light_corals(
    (dive, view, interpolation, lighting): (
        Res<Dive>,
        Res<CameraView>,
        Res<Interpolation>,
        Res<Lighting>,
    ),
    mut corals: Query<(&Coral, &Transform, &mut Sprite, Option<&Vent>)>,
    mut particles: ResMut<Particles>,
    mut shapes: ResMut<ShapeBatch>,
    mut distortions: Distortions,
) {
    let (seen, climate) =
        (Rect::from_center_size(view.centre, view.size()).inflate(350.0), dive.ocean().climate);
    for (Coral { colour }, place, mut sprite, vent) in &mut corals {
        let at = place.translation.xy();
        if !seen.contains(at) {
            continue;
        }
        // Where the rock glows, so does what grows on it.
        let own = climate.veins.sqrt()
            * (1.5 + 0.6 * ops::sin(interpolation.seconds as f32 * 0.8 + at.x / 170.0));
        sprite.color = LinearRgba::from_vec3(*colour * lighting.at(at).max(own.min(1.0))).into();
        if let Some(Vent { height }) = vent {
            let mouth =
                Motion { position: at + place.up().xy() * *height, velocity: Vec2::Y * 95.0 };
            shapes.back.spot(Shape::Glow, mouth.position, height * 0.45, light(climate.glow, own));
            let plume = |kind, count: f32, size, colour| Burst {
                count: count * interpolation.step,
                speed: 10.0..70.0,
                size,
                ..Burst::one(kind, 0.0, 3.0, colour)
            };
            particles
                .emit(mouth, plume(ParticleKind::Puff, 7.0, 24.0..52.0, ink(Color::BLACK, 0.5)));
            particles
                .emit(mouth, plume(ParticleKind::Ember, 4.0, 2.0..4.5, light(climate.glow, 5.0)));
            distortions.haze(&mut particles, mouth, 90.0, 6.0 * interpolation.step);
        }
    }
}
