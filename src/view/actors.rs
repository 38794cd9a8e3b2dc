//! Enemies and shots, which look the same in both views.

use bevy::prelude::*;

use super::paint::{Canvas, Shape};
use super::stage::{Scenery, depth};
use super::*;
use crate::sim::combat::{Armour, Enemy, Gun, Shot, Wrecked};
use crate::sim::ocean::Intake;
use crate::sim::{Heading, Place, Previous, Session};

/// An enemy is enlarged to this many pixels at 1080p, but by no more than `MOST_ENLARGED` times, or
/// from across the system it would hide its planet.
const SMALLEST: f32 = 48.0;
const MOST_ENLARGED: f32 = 4.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (cast_enemies, follow, dress_enemies, paint_shots).chain().in_set(Draw::Scene),
    );
}

/// A sprite that stands in for something in the simulation, between its ticks.
#[derive(Component)]
#[require(Scenery)]
pub struct StandIn(pub Entity);

#[derive(Component)]
enum Part {
    Rotor,
    Barrel,
}

/// A sprite `size` across, centred on its entity.
pub fn sprite(art: &Art, name: &str, size: Vec2, depth: f32) -> impl Bundle + use<> {
    (
        Sprite { image: art.get(name), custom_size: Some(size), ..default() },
        Transform::from_xyz(0.0, 0.0, depth),
    )
}

pub fn facing(direction: Vec2) -> Quat {
    Quat::from_rotation_z(direction.to_angle())
}

fn cast_enemies(
    mut commands: Commands,
    session: Res<Session>,
    art: Res<Art>,
    new: Query<(Entity, &Enemy, Has<Intake>), Added<Enemy>>,
) {
    for (entity, enemy, inhales) in &new {
        let kind = &session.catalog[enemy.kind];
        let mut actor = commands.spawn((
            StandIn(entity),
            sprite(&art, &kind.art, Vec2::splat(kind.width), depth::ACTORS),
        ));
        if inhales {
            actor.with_child((
                Part::Rotor,
                sprite(&art, "craft/harvester-rotor", Vec2::splat(kind.width * 0.28), 0.1),
            ));
            actor.with_child((
                Part::Barrel,
                sprite(&art, "craft/harvester-gun", Vec2::new(0.72, 0.36) * kind.width, 0.2),
            ));
        }
    }
}

fn follow(
    mut commands: Commands,
    moment: Res<Moment>,
    originals: Query<(&Transform, &Heading, &Previous), (Without<StandIn>, Without<Wrecked>)>,
    mut stand_ins: Query<(Entity, &StandIn, &mut Transform)>,
) {
    for (entity, stand_in, mut transform) in &mut stand_ins {
        match originals.get(stand_in.0) {
            Ok((original, heading, previous)) => {
                transform.translation =
                    moment.pose(original, heading, previous).0.extend(transform.translation.z);
            }
            Err(_) => commands.entity(entity).despawn(),
        }
    }
}

fn dress_enemies(
    session: Res<Session>,
    moment: Res<Moment>,
    lens: Res<Lens>,
    enemies: Query<(&Enemy, &Armour, &Heading, Option<&Gun>)>,
    mut actors: Query<(&StandIn, &mut Transform, &mut Sprite, Option<&Children>)>,
    mut parts: Query<(&Part, &mut Transform), Without<StandIn>>,
    mut canvas: ResMut<Canvas>,
) {
    for (stand_in, mut transform, mut sprite, children) in &mut actors {
        let Ok((enemy, armour, heading, gun)) = enemies.get(stand_in.0) else { continue };
        let (kind, at) = (&session.catalog[enemy.kind], transform.translation.xy());
        let (aim, awake) = (gun.map_or(**heading, |gun| gun.aim), enemy.stunned <= 0.0);
        let scale = (SMALLEST * lens.pixel() / kind.width).clamp(1.0, MOST_ENLARGED);
        let width = kind.width * scale;
        transform.scale = Vec2::splat(scale).extend(1.0);
        sprite.color = LinearRgba::gray(
            if awake { 1.15 } else { 0.6 } + 2.5 * (1.0 - armour.since_hit * 9.0).max(0.0),
        )
        .into();
        match children {
            None => transform.rotation = facing(aim),
            Some(children) => {
                let mut parts = parts.iter_many_mut(children);
                while let Some((part, mut transform)) = parts.fetch_next() {
                    match part {
                        Part::Rotor if awake => transform.rotate_z(7.0 * moment.step),
                        Part::Rotor => {}
                        Part::Barrel => transform.rotation = facing(aim),
                    }
                }
            }
        }
        if awake {
            canvas.back.spot(Shape::Glow, at, width * 0.95, light(HOSTILE, 0.3));
        }
        if let Some((gun, warning)) = gun.and_then(|gun| Some((gun, gun.warning()?))) {
            let muzzle = at + aim * width * 0.35;
            canvas.front.spot(
                Shape::Glow,
                muzzle,
                width * (0.08 + 0.16 * warning),
                light(HOSTILE, 4.0),
            );
            for direction in gun.spec.volley.directions(aim) {
                let line =
                    (0..=16).map(|step| muzzle + direction * gun.spec.range * step as f32 / 16.0);
                let fading =
                    |piece| ink(HOSTILE, (0.25 + 0.6 * warning) * (1.0 - piece as f32 / 16.0));
                canvas.back.curve(line, lens.pixel() * 2.2, fading);
            }
        }
        if armour.share() < 1.0 {
            let (left, length) = (at + Vec2::new(-0.25, 0.56) * width, Vec2::X * width * 0.5);
            canvas.front.stroke(
                Shape::Drop,
                left,
                left + length,
                lens.pixel() * 6.0,
                ink(Color::BLACK, 0.6),
            );
            canvas.front.stroke(
                Shape::Drop,
                left,
                left + length * armour.share(),
                lens.pixel() * 4.0,
                ink(HOSTILE, 1.0),
            );
        }
    }
}

fn paint_shots(
    moment: Res<Moment>,
    lens: Res<Lens>,
    place: Res<Place>,
    shots: Query<(&Shot, &Transform, &Heading, &Previous)>,
    mut canvas: ResMut<Canvas>,
) {
    let size = lens.pixel() * if *place == Place::Space { 0.65 } else { 1.0 };
    for (shot, transform, heading, previous) in &shots {
        let (at, direction) = moment.pose(transform, heading, previous);
        let fade = (shot.life * 8.0).min(1.0);
        if shot.hostile {
            canvas.front.spot(Shape::Glow, at, 46.0 * size, light(HOSTILE, 0.7 * fade));
            let colour = light(HOSTILE, 1.8).with_w(fade);
            canvas.front.stroke(Shape::Dart, at - direction * 22.0 * size, at, 15.0 * size, colour);
        } else {
            let tail = at - direction * 60.0 * size;
            canvas.front.stroke(Shape::Flame, at, tail, 8.0 * size, light(AMBER, 2.6 * fade));
            canvas.front.spot(Shape::Glow, at, 22.0 * size, light(AMBER, 1.2 * fade));
        }
    }
}
