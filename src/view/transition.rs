//! The cloud that hides the change of view, so that a plunge or a breach reads as one move.

use bevy::prelude::*;
use bevy::render::render_resource::{AsBindGroup, ShaderType};

use super::material::{material, quads};
use super::scene::depth;
use super::shape_batch::{Shape, ShapeBatch};
use super::warm_up::{self, Surface};
use super::{DrawSystems, Interpolation, ink, light, linear};
use crate::content::Ocean;
use crate::effects::textures::Textures;
use crate::math::ease::smoothstep;
use crate::sim::ocean::{Dive, SwimState, Swimmer};
use crate::sim::space::{Forecast, PathEnd};
use crate::sim::{Arrival, Clock, Place, Session, SimEvent, SimEventKind};
use crate::sim::{Primary, PrimaryShip};

/// Seconds that it takes to close before the change, and to clear after.
const CLOSING: f32 = 0.45;
const CLEARING: f32 = 0.65;

/// Seconds before a plunge at which the air begins to burn.
const KINDLING: f32 = 1.1;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(warm_up::material::<TransitionMaterial>(Surface::Strips))
        .add_systems(Startup, spawn)
        .add_systems(Update, draw.in_set(DrawSystems::Actors));
}

#[derive(Clone, Copy, Default, ShaderType)]
struct Transition {
    colour: Vec4,
    direction: Vec2,
    travelled: f32,
}

#[derive(Asset, TypePath, AsBindGroup, Clone, Default)]
struct TransitionMaterial {
    #[uniform(0)]
    transition: Transition,
    #[texture(1)]
    #[sampler(2)]
    noise: Handle<Image>,
}

material!(TransitionMaterial, "shaders/veil.wgsl", alpha, own_vertices);

#[derive(Component)]
struct Cloud;

fn spawn(
    mut commands: Commands,
    textures: Res<Textures>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<TransitionMaterial>>,
) {
    let material =
        materials.add(TransitionMaterial { transition: default(), noise: textures.noise.clone() });
    commands.spawn((Cloud, quads(&mut meshes, 1, depth::TRANSITION), MeshMaterial2d(material)));
}

fn draw(
    session: Res<Session>,
    dive: Option<Res<Dive>>,
    interpolation: Res<Interpolation>,
    clock: Res<Clock>,
    place: Res<Place>,
    forecast: Option<Primary<&Forecast>>,
    swimmer: Option<Single<&Swimmer, With<PrimaryShip>>>,
    mut events: MessageReader<SimEvent>,
    quad: Single<(&MeshMaterial2d<TransitionMaterial>, &mut Visibility), With<Cloud>>,
    mut materials: ResMut<Assets<TransitionMaterial>>,
    mut shapes: ResMut<ShapeBatch>,
) {
    let (material, mut visibility) = quad.into_inner();
    let Some(mut material) = materials.get_mut(material) else { return };
    let (mut until, mut velocity) = (f32::MAX, interpolation.ship.velocity);
    let mut ocean = dive.as_ref().map(|dive| dive.ocean());
    if let Some(forecast) = forecast.filter(|_| *place == Place::Space) {
        velocity -= interpolation.sky[forecast.frame].velocity;
        if let Some(PathEnd::Entry(planet, ..)) = forecast.path.end() {
            until = forecast.path.last().tick.seconds_since(clock.now);
            ocean = Some(&session.catalog[session.mission.sea(planet).ocean.id]);
            let (length, heat) = (session.tuning().flight.length, smoothstep(KINDLING, 0.0, until));
            paint_entry_fire(&mut shapes, interpolation.ship.position, velocity, length, heat);
        }
    } else if let Some(SwimState::Climbing(left)) = swimmer.map(|swimmer| swimmer.state) {
        until = left;
    }
    let changed = events.read().filter(
        |event| matches!(event.kind, SimEventKind::Arrived(arrival) if matches!(arrival, Arrival::Plunge(..) | Arrival::Breach(_))),
    );
    let lingering = if changed.count() > 0 {
        1.0
    } else {
        material.transition.colour.w - interpolation.step / CLEARING
    };
    let cover = smoothstep(CLOSING, 0.0, until).max(lingering);

    let sky = |it: &Ocean| linear(it.palette.zenith) * 0.8 + linear(it.palette.horizon) * 0.04;
    material.transition = Transition {
        colour: ocean.map_or(material.transition.colour, sky).with_w(cover),
        direction: material
            .transition
            .direction
            .lerp(velocity.normalize_or_zero(), 0.25)
            .normalize_or(Vec2::Y),
        travelled: (material.transition.travelled + interpolation.step * 5.0) % 10.0,
    };
    visibility.set_if_neq(if cover > 0.0 { Visibility::Inherited } else { Visibility::Hidden });
}

/// The same sheath of fire burns on both sides of the cut.
pub(super) fn paint_entry_fire(
    shapes: &mut ShapeBatch,
    at: Vec2,
    velocity: Vec2,
    length: f32,
    heat: f32,
) {
    let (ahead, fire) = (velocity.normalize_or_zero(), Color::srgb(1.0, 0.55, 0.2));
    let bow = at + ahead * length * 0.6;
    for side in [-1.0, 1.0].into_iter().filter(|_| heat > 0.0) {
        let back = (ahead.perp() * side * 0.26 - ahead) * length * 2.7 * heat.min(1.0);
        let from = bow + ahead.perp() * side * length * 0.05;
        shapes.front.stroke(
            Shape::Flame,
            from,
            from + back,
            length * 0.13,
            ink(fire, heat.min(1.0)) + light(fire, heat * 0.6),
        );
    }
    shapes.front.spot(Shape::Glow, bow, length * 0.6, ink(fire, heat.min(1.0)) + light(fire, heat));
}
