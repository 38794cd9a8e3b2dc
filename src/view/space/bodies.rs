//! Planets, moons, stars and the carrier.

use crate::HOSTILE;
use std::f64::consts::TAU;
use tidewell_sim::voyage::WorldState;

use bevy::prelude::*;
use bevy::render::render_resource::{AsBindGroup, ShaderType};
use tidewell_content::{Body, BodyKind, Catalog, Ocean};
use tidewell_math::rails::BodyId;
use tidewell_sim::goals::DockingState;
use tidewell_sim::{Progress, Session};

use crate::material::define;
use crate::scene::{BuildScene, LegScoped, depth};
use crate::shape_batch::{Shape, ShapeBatch};
use crate::sprites::{facing, sprite};
use crate::warm_up::{self, MeshKind};
use crate::{
    AMBER, Art, CameraView, DrawSystems, EMBER, Interpolation, MINT, art, in_space, light, linear,
    material,
};

/// No body is drawn with a smaller radius, in pixels at 1080p.
const MIN_RADIUS_PIXELS: f32 = 7.0;
/// Seconds in which ground and clouds both come round a whole number of times.
const SPIN_PERIOD_SECONDS: f64 = 420.0;
/// The most bodies that eclipse one at once.
const MAX_SHADOWS: usize = 2;

/// The carrier's length, in space units.
const CARRIER_LENGTH: f32 = 66.0;
/// The carrier is never drawn shorter than this, in pixels at 1080p.
const CARRIER_MIN_PIXELS: f32 = 128.0;

pub(super) fn plugin(app: &mut App) {
    let styles = || {
        [BodyStyle::Ocean, BodyStyle::Rock, BodyStyle::Star, BodyStyle::Giant]
            .map(|style| BodyMaterial { style, globe: default() })
    };
    app.add_plugins(warm_up::variants(MeshKind::Rectangle, styles))
        .add_systems(BuildScene, spawn.run_if(in_space))
        .add_systems(
            Update,
            (update_globes, show_carrier).chain().in_set(DrawSystems::Scenery).run_if(in_space),
        );
}

/// The uniform of `body.wgsl`, whose own struct explains the fields.
#[derive(Clone, Copy, Default, ShaderType)]
struct Globe {
    deep: Vec4,
    shallow: Vec4,
    land: Vec4,
    air: Vec4,
    sunset: Vec4,
    glow: Vec4,
    shadows: [Vec4; MAX_SHADOWS],
    light: Vec2,
    extent: f32,
    air_top: f32,
    spin: f32,
    seed: f32,
    clouds: f32,
    frost: f32,
    dust_ring: f32,
    padding: f32,
    more_padding: Vec2,
}

impl Globe {
    /// Gives it the colours of a world that the fleet has stripped.
    fn drain(&mut self) {
        self.deep = linear(Color::srgb(0.13, 0.1, 0.1));
        self.shallow = linear(Color::srgb(0.3, 0.24, 0.2));
        self.land = linear(Color::srgb(0.36, 0.3, 0.27));
        self.air = linear(HOSTILE) * 0.2;
        self.glow = Vec4::ZERO;
        self.clouds = 0.0;
    }
}

/// The kind of surface that a body is drawn with. Its name becomes a shader definition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum BodyStyle {
    Ocean,
    Rock,
    Star,
    Giant,
}

/// The material of a planet, a moon or a star.
#[derive(Asset, TypePath, AsBindGroup, Clone)]
#[bind_group_data(BodyStyle)]
pub(super) struct BodyMaterial {
    style: BodyStyle,
    #[uniform(0)]
    globe: Globe,
}

impl From<&BodyMaterial> for BodyStyle {
    fn from(material: &BodyMaterial) -> Self {
        material.style
    }
}

material!(BodyMaterial, "shaders/body.wgsl", Premultiplied; by define);

/// Marks the entity that draws a body of the star system, and says which body.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(LegScoped, Name::new("Drawn body"))]
pub(super) struct DrawnBody(BodyId);

/// The sprite of the carrier's turning dish.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(Name::new("Carrier dish"))]
pub(super) struct CarrierDish;

fn body_material(id: BodyId, body: &Body, catalog: &Catalog) -> BodyMaterial {
    let (colour, air_top) = (linear(body.colour), body.air_radius() / body.radius);
    let plain = Globe {
        land: colour,
        air: colour,
        sunset: colour,
        air_top,
        extent: air_top + 0.06,
        seed: id.0 as f32 * 17.0,
        dust_ring: f32::from(body.dust_ring),
        ..default()
    };
    let (style, globe) = match (body.kind, &body.sea) {
        (BodyKind::Star, _) => (BodyStyle::Star, Globe { extent: 5.0, ..plain }),
        (_, None) if body.atmosphere > 0.0 => (BodyStyle::Giant, plain),
        (_, None) => (BodyStyle::Rock, plain),
        (_, Some(sea)) => {
            let Ocean { palette, climate, .. } = &catalog[sea.ocean.id];
            let globe = Globe {
                deep: linear(palette.depths),
                shallow: linear(palette.shallows),
                land: linear(palette.cover),
                // Even a world of night has a rim.
                air: linear(palette.zenith).lerp(linear(palette.shallows), 0.3) * 1.5
                    + linear(palette.horizon) * climate.night.sqrt() * 0.7,
                glow: linear(climate.glow).with_w(climate.veins),
                clouds: climate.clouds,
                frost: climate.frost,
                sunset: linear(palette.horizon),
                ..plain
            };
            (BodyStyle::Ocean, globe)
        }
    };
    BodyMaterial { style, globe }
}

fn spawn(
    mut commands: Commands,
    session: Res<Session>,
    art: Res<Art>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<BodyMaterial>>,
) {
    let quad = meshes.add(Rectangle::from_length(2.0));
    for (id, body) in session.system().iter() {
        if body.kind == BodyKind::Carrier {
            commands
                .spawn((
                    DrawnBody(id),
                    sprite(&art, art!("craft/carrier"), Vec2::new(1.0, 0.5), depth::ACTORS),
                ))
                .with_child((
                    CarrierDish,
                    sprite(&art, art!("craft/carrier-dish"), Vec2::splat(0.125), 0.0),
                ));
        } else {
            let material = materials.add(body_material(id, body, &session.catalog));
            let depth = if body.kind == BodyKind::Star { depth::BEHIND_ROCK } else { depth::ROCK };
            commands.spawn((
                DrawnBody(id),
                Mesh2d(quad.clone()),
                MeshMaterial2d(material),
                Transform::from_xyz(0.0, 0.0, depth),
            ));
        }
    }
}

/// The unit vector from a body toward the star.
pub(super) fn sunward(session: &Session, interpolation: &Interpolation, body: BodyId) -> Vec2 {
    let star = session.system().iter().find(|(_, it)| it.kind == BodyKind::Star);
    let toward = star.map(|(id, _)| (interpolation.sky[id] - interpolation.sky[body]).position);
    toward.and_then(Vec2::try_normalize).unwrap_or(Vec2::new(-0.8, 0.6))
}

fn update_globes(
    (session, progress): (Res<Session>, Res<Progress>),
    interpolation: Res<Interpolation>,
    view: Res<CameraView>,
    mut globes: Query<(&DrawnBody, &mut Transform, &MeshMaterial2d<BodyMaterial>)>,
    mut materials: ResMut<Assets<BodyMaterial>>,
) {
    let system = session.system();
    for (DrawnBody(id), mut transform, material) in &mut globes {
        let Some(mut material) = materials.get_mut(material) else { continue };
        let at = interpolation.sky[*id].position;
        let light = sunward(&session, &interpolation, *id);
        material.globe.light = light;
        if progress.voyage.state_of(*id) == WorldState::Stripped {
            material.globe.drain();
        }
        // Each that lies toward the star: how far to one side, and how wide, in this one's radii.
        let mut shadows = system.iter().filter(|(_, it)| it.kind == BodyKind::Planet).filter_map(
            |(other, body)| {
                let offset = (interpolation.sky[other].position - at) / system[*id].radius;
                let shadow =
                    Vec4::new(light.perp_dot(offset), body.radius / system[*id].radius, 0.0, 0.0);
                (offset.dot(light) > 0.0 && shadow.x.abs() < 1.0 + shadow.y).then_some(shadow)
            },
        );
        material.globe.shadows = std::array::from_fn(|_| shadows.next().unwrap_or_default());
        material.globe.spin =
            ((interpolation.seconds / SPIN_PERIOD_SECONDS).fract() * 2.0 * TAU) as f32;
        let radius = system[*id].radius.max(MIN_RADIUS_PIXELS * view.pixel());
        transform.translation = at.extend(transform.translation.z);
        transform.scale = Vec2::splat(radius * material.globe.extent).extend(1.0);
    }
}

fn show_carrier(
    session: Res<Session>,
    interpolation: Res<Interpolation>,
    view: Res<CameraView>,
    progress: Res<Progress>,
    ships: Query<&DockingState>,
    mut carriers: Query<(&DrawnBody, &mut Transform, &mut Visibility), With<Sprite>>,
    mut dishes: Query<&mut Transform, (With<CarrierDish>, Without<DrawnBody>)>,
    mut shapes: ResMut<ShapeBatch>,
) {
    let sweep = (interpolation.seconds * 1.4 % TAU) as f32;
    for mut dish in &mut dishes {
        *dish = Transform::from_xyz(0.184, 0.0, 0.1).with_rotation(Quat::from_rotation_z(sweep));
    }
    for (DrawnBody(id), mut transform, mut visibility) in &mut carriers {
        let parent = session.system().rails.parent(*id).unwrap_or(*id);
        let (at, relative) =
            (interpolation.sky[*id].position, interpolation.sky[*id] - interpolation.sky[parent]);
        let length = CARRIER_LENGTH.max(CARRIER_MIN_PIXELS * view.pixel());
        transform.translation = at.extend(transform.translation.z);
        transform.rotation = facing(relative.velocity);
        transform.scale = Vec2::splat(length).extend(1.0);
        // From far off it would only hide its planet.
        *visibility = if length < relative.position.length() * 1.5 {
            Visibility::Inherited
        } else {
            Visibility::Hidden
        };
        for (side, colour) in
            [(1.0, EMBER), (-1.0, MINT)].into_iter().filter(|_| *visibility != Visibility::Hidden)
        {
            let lamp = transform.transform_point(Vec3::new(0.242, 0.111 * side, 0.0)).xy();
            shapes.front.spot(
                Shape::Glow,
                lamp,
                length * 0.07,
                light(colour, 4.0 * (sweep * side).sin().max(0.1)),
            );
        }
        if progress.destination(&session.mission) == session.system().carrier() {
            let colour = if ships
                .iter()
                .any(|it| matches!(it, DockingState::Ready | DockingState::Docked))
            {
                light(AMBER, 0.9)
            } else {
                light(AMBER, 0.25)
            };
            shapes.back.spot(Shape::Ring(0.2), at, session.tuning().flight.dock_range, colour);
        }
    }
}
