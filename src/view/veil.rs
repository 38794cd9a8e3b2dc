//! The cloud that hides the change of view, so that a plunge or a breach reads as one move.

use bevy::prelude::*;
use bevy::render::render_resource::{AsBindGroup, ShaderType};

use super::material::{material, quads};
use super::paint::{Canvas, Shape};
use super::stage::depth;
use super::warm_up::{self, Surface};
use super::{Draw, Moment, ink, light, linear};
use crate::content::Ocean;
use crate::effects::textures::Textures;
use crate::math::ease::smoothstep;
use crate::sim::ocean::{Dive, Stroke, Swimmer};
use crate::sim::space::{Forecast, PathEnd};
use crate::sim::{Arrival, Clock, Cue, Happening, Place, Session};

/// Seconds that it takes to close before the change, and to clear after.
const CLOSING: f32 = 0.45;
const CLEARING: f32 = 0.65;

/// Seconds before a plunge at which the air begins to burn.
const KINDLING: f32 = 1.1;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(warm_up::material::<VeilMaterial>(Surface::Strips))
        .add_systems(Startup, spawn)
        .add_systems(Update, draw.in_set(Draw::Scene));
}

#[derive(Clone, Copy, Default, ShaderType)]
struct Veil {
    colour: Vec4,
    direction: Vec2,
    travelled: f32,
}

#[derive(Asset, TypePath, AsBindGroup, Clone, Default)]
struct VeilMaterial {
    #[uniform(0)]
    veil: Veil,
    #[texture(1)]
    #[sampler(2)]
    noise: Handle<Image>,
}

material!(VeilMaterial, "shaders/veil.wgsl", alpha, own_vertices);

#[derive(Component)]
struct Cloud;

fn spawn(
    mut commands: Commands,
    textures: Res<Textures>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<VeilMaterial>>,
) {
    let material = materials.add(VeilMaterial { veil: default(), noise: textures.noise.clone() });
    commands.spawn((Cloud, quads(&mut meshes, 1, depth::VEIL), MeshMaterial2d(material)));
}

fn draw(
    session: Res<Session>,
    dive: Option<Res<Dive>>,
    moment: Res<Moment>,
    clock: Res<Clock>,
    place: Res<Place>,
    forecast: Option<Res<Forecast>>,
    swimmer: Option<Single<&Swimmer>>,
    mut cues: MessageReader<Cue>,
    quad: Single<(&MeshMaterial2d<VeilMaterial>, &mut Visibility), With<Cloud>>,
    mut materials: ResMut<Assets<VeilMaterial>>,
    mut canvas: ResMut<Canvas>,
) {
    let (material, mut visibility) = quad.into_inner();
    let Some(mut material) = materials.get_mut(material) else { return };
    let (mut until, mut velocity) = (f32::MAX, moment.ship.velocity);
    let mut ocean = dive.as_ref().map(|dive| dive.ocean());
    if let Some(forecast) = forecast.filter(|_| *place == Place::Space) {
        velocity -= moment.sky[forecast.frame].velocity;
        if let Some(PathEnd::Entry(planet, ..)) = forecast.path.end() {
            until = forecast.path.last().tick.seconds_since(clock.now);
            ocean = Some(&session.catalog[session.mission.sea(planet).ocean.id]);
            let (length, heat) = (session.tuning().flight.length, smoothstep(KINDLING, 0.0, until));
            paint_entry_fire(&mut canvas, moment.ship.position, velocity, length, heat);
        }
    } else if let Some(Stroke::Climbing(left)) = swimmer.map(|swimmer| swimmer.stroke) {
        until = left;
    }
    let changed = cues
        .read()
        .filter(|cue| matches!(cue.what, Happening::Arrived(arrival) if arrival != Arrival::Start));
    let lingering =
        if changed.count() > 0 { 1.0 } else { material.veil.colour.w - moment.step / CLEARING };
    let cover = smoothstep(CLOSING, 0.0, until).max(lingering);

    let sky = |it: &Ocean| linear(it.palette.zenith) * 0.8 + linear(it.palette.horizon) * 0.04;
    material.veil = Veil {
        colour: ocean.map_or(material.veil.colour, sky).with_w(cover),
        direction: material
            .veil
            .direction
            .lerp(velocity.normalize_or_zero(), 0.25)
            .normalize_or(Vec2::Y),
        travelled: (material.veil.travelled + moment.step * 5.0) % 10.0,
    };
    visibility.set_if_neq(if cover > 0.0 { Visibility::Inherited } else { Visibility::Hidden });
}

/// The same sheath of fire burns on both sides of the cut.
pub(super) fn paint_entry_fire(
    canvas: &mut Canvas,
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
        canvas.front.stroke(
            Shape::Flame,
            from,
            from + back,
            length * 0.13,
            ink(fire, heat.min(1.0)) + light(fire, heat * 0.6),
        );
    }
    canvas.front.spot(Shape::Glow, bow, length * 0.6, ink(fire, heat.min(1.0)) + light(fire, heat));
}
