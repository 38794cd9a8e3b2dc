//! What the water carries: pickups, the buoys at the dive site, and the streaks of a current.

use bevy::math::ops;
use bevy::prelude::*;
use tidewell_content::PickupKind;
use tidewell_math::noise::unit;
use tidewell_sim::ocean::{Dive, Pickup};

use crate::scene::{BuildScene, LegScoped, depth};
use crate::shape_batch::{Shape, ShapeBatch};
use crate::sprites::{DrawnFor, facing, sprite};
use crate::{
    AMBER, AQUA, Art, AssetName, CameraView, DrawSystems, Interpolation, MINT, art, in_sea, light,
};

/// How far to the right of the dive's entry each buoy floats, in sea units.
const BUOY_OFFSETS: [f32; 2] = [-420.0, 560.0];
/// Square sea units of current for each streak.
const STREAK_AREA: f32 = 3200.0;
/// A pickup blinks when it has fewer than this many seconds left.
const EXPIRY_BLINK_SECONDS: f32 = 4.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(BuildScene, spawn_buoys.run_if(in_sea)).add_systems(
        Update,
        (float_buoys, show_pickups, paint_currents).in_set(DrawSystems::Actors).run_if(in_sea),
    );
}

/// A buoy that marks the dive site.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(LegScoped, Name::new("Buoy"))]
pub(super) struct Buoy {
    /// Where it floats along the sea, in sea units.
    x: f32,
}

fn spawn_buoys(mut commands: Commands, dive: Res<Dive>, art: Res<Art>) {
    let sea = dive.sea();
    let is_afloat = |x: &f32| {
        sea.terrain().field().is_clear(Vec2::new(*x, -sea.tide - 30.0), Vec2::new(*x, 200.0), 40.0)
    };
    for x in BUOY_OFFSETS.map(|offset| sea.entry + offset).into_iter().filter(is_afloat) {
        commands.spawn((
            Buoy { x },
            sprite(&art, art!("craft/buoy"), Vec2::splat(84.0), depth::ON_ROCK),
        ));
    }
}

fn float_buoys(
    dive: Res<Dive>,
    interpolation: Res<Interpolation>,
    mut buoys: Query<(&Buoy, &mut Transform)>,
    mut shapes: ResMut<ShapeBatch>,
) {
    for (Buoy { x }, mut transform) in &mut buoys {
        let [left, right] = [x - 16.0, x + 16.0].map(|x| Vec2::new(x, dive.waves.height(x)));
        transform.translation = left.midpoint(right).extend(depth::ON_ROCK);
        transform.rotation = facing(right - left);
        let lamp = transform.transform_point(Vec3::Y * 31.0).xy();
        let blink = ops::sin(interpolation.seconds as f32 * 2.0 + x).max(0.0).powi(4);
        shapes.back.spot(Shape::Glow, lamp, 26.0, light(AMBER, 0.5 + 3.0 * blink));
    }
}

/// How a kind of pickup is drawn.
pub(crate) struct PickupLook {
    pub art: &'static AssetName,
    pub colour: Color,
}

/// The picture and the colour of a kind of pickup.
pub(crate) fn pickup_look(kind: PickupKind) -> PickupLook {
    let (art, colour) = match kind {
        PickupKind::Repair => (art!("craft/pickup-repair"), MINT),
        PickupKind::Overdrive => (art!("craft/pickup-overdrive"), AMBER),
        PickupKind::Aegis => (art!("craft/pickup-aegis"), AQUA),
    };
    PickupLook { art, colour }
}

fn show_pickups(
    mut commands: Commands,
    art: Res<Art>,
    interpolation: Res<Interpolation>,
    new: Query<(Entity, &Pickup, &Transform), (Added<Pickup>, Without<DrawnFor>)>,
    pickups: Query<&Pickup>,
    mut actors: Query<(&DrawnFor, &mut Transform, &mut Sprite)>,
    mut shapes: ResMut<ShapeBatch>,
) {
    for (entity, pickup, at) in &new {
        let picture = sprite(&art, pickup_look(pickup.kind).art, Vec2::splat(58.0), 0.0);
        let placed = Transform::from_translation(at.translation.with_z(depth::ACTORS + 1.0));
        commands.spawn((DrawnFor(entity), picture)).insert(placed);
    }
    let seconds = interpolation.seconds as f32;
    for (drawn_for, mut transform, mut sprite) in &mut actors {
        let Ok(pickup) = pickups.get(drawn_for.0) else { continue };
        let expiring = pickup.left.is_some_and(|left| left < EXPIRY_BLINK_SECONDS);
        let shown = if expiring { 0.6 + 0.4 * ops::sin(seconds * 12.0) } else { 1.0 };
        sprite.color = LinearRgba::new(1.25, 1.25, 1.25, shown).into();
        transform.rotation = Quat::from_rotation_z(0.22 * ops::sin(seconds * 2.3));
        let glow =
            light(pickup_look(pickup.kind).colour, shown * (0.75 + 0.25 * ops::sin(seconds * 5.0)));
        shapes.back.spot(Shape::Glow, transform.translation.xy(), 95.0, glow);
    }
}

fn paint_currents(
    dive: Res<Dive>,
    interpolation: Res<Interpolation>,
    view: Res<CameraView>,
    mut shapes: ResMut<ShapeBatch>,
) {
    let seen = Rect::from_center_size(view.centre, view.size()).inflate(150.0);
    for current in dive.sea().currents.iter().filter(|it| !it.bounds().intersect(seen).is_empty()) {
        let (way, length) = (current.to - current.from).normalize_and_length();
        for streak in 0..(length * current.width / STREAK_AREA).min(3000.0) as u32 {
            let across = unit(streak, 1) - 0.5;
            let speed = current.speed * (1.35 - 4.0 * across.powi(2));
            let along = (unit(streak, 2) + interpolation.seconds as f32 * speed / length).fract();
            let weave = ops::sin(along * length / 130.0 + across * 5.0) * 12.0;
            let at =
                current.from + way * along * length + way.perp() * (across * current.width + weave);
            if seen.contains(at)
                && dive.depth(at) > 20.0
                && dive.sea().terrain().field().distance(at - way * speed * 0.15)
                    > 10.0 + speed * 0.15
            {
                let strength =
                    (along.min(1.0 - along) * length / 200.0).min(1.0) * (0.5 - across.abs());
                let colour = light(dive.ocean().water.light, strength * 0.9 * unit(streak, 3));
                let heading =
                    way + way.perp() * ops::cos(along * length / 130.0 + across * 5.0) * 0.14;
                shapes.back.stroke(Shape::Beam, at, at - heading * speed * 0.45, 7.0, colour * 0.8);
            }
        }
    }
}
