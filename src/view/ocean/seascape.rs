//! The backdrop of a dive. The star and moons in its sky are the ones just flown past.

use std::f32::consts::PI;

use bevy::math::ops;
use bevy::prelude::*;
use bevy::render::render_resource::{AsBindGroup, RenderPipelineDescriptor, ShaderType};
use bevy::sprite_render::Material2d;
use tidewell_content::{BodyKind, Climate, Ocean};
use tidewell_effects::shaders::looping_seconds;
use tidewell_effects::textures::Textures;
use tidewell_game::storage::{Quality, Settings};
use tidewell_math::rails::BodyId;
use tidewell_sim::ocean::Dive;
use tidewell_sim::{BodyPositions, Session};

use crate::material::{define, quads};
use crate::scene::{BuildScene, LegScoped, depth};
use crate::transition::ViewTransition;
use crate::warm_up::{self, MeshKind};
use crate::{CameraView, DrawSystems, Interpolation, in_sea, in_space, linear, material};

/// The whole circle round the planet is folded into an arch this wide and high, in sea units, so
/// that a moon is overhead at one high tide and on the horizon at the other.
const SKY_ARCH: Vec2 = Vec2::new(720.0, 270.0);
/// Sea units of drawn radius for each radian of true radius.
const MAGNIFICATION: f32 = 800.0;
/// The middle of the picture as a fall begins, in sea units.
const FALL_START_CENTRE: Vec2 = Vec2::new(0.0, 1350.0);

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(warm_up::material::<SkyMaterial>(MeshKind::Strips))
        .add_plugins(warm_up::material::<DeepsMaterial>(MeshKind::Strips))
        .add_plugins(warm_up::material::<DawnMaterial>(MeshKind::Strips))
        .add_systems(
            BuildScene,
            (
                (spawn::<true, false>, spawn::<false, false>).run_if(in_sea),
                spawn::<true, true>.run_if(in_space),
            ),
        )
        .add_systems(
            Update,
            (
                warm_up_pipelines::<true, false>,
                warm_up_pipelines::<false, false>,
                warm_up_pipelines::<true, true>,
            )
                .in_set(DrawSystems::Scenery)
                .run_if(condition_changed_to(true, is_low_quality)),
        )
        .add_systems(
            Update,
            (
                update_backdrop::<true, false>,
                update_backdrop::<false, false>,
                update_backdrop::<true, true>,
            )
                .in_set(DrawSystems::Scenery),
        );
}

/// A star, planet or moon in the sky, as the shader takes it.
#[derive(Clone, Copy, Default, ShaderType)]
struct Orb {
    colour: Vec4,
    /// Its offset from the middle of the horizon (xy) and its radius (z) in sea units. The w is 1
    /// for a star and 0 otherwise.
    place: Vec4,
}

/// The uniform that `sky.wgsl` and `deeps.wgsl` share.
#[derive(Clone, Copy, Default, ShaderType)]
struct Seascape {
    zenith: Vec4,
    horizon: Vec4,
    shallows: Vec4,
    depths: Vec4,
    rock: Vec4,
    glow: Vec4,
    orbs: [Orb; 4],
    centre: Vec2,
    height: f32,
    level: f32,
    depth: f32,
    seconds: f32,
    night: f32,
    clouds: f32,
    aurora: f32,
    frost: f32,
    lightning: f32,
    trough: f32,
    horizon_top: Vec2,
    horizon_up: Vec2,
    curvature: f32,
    thinness: f32,
    opacity: f32,
    padding: f32,
}

/// A part of the shaders that Low quality can do without.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum OptionalFeature {
    Detail,
    Stars,
    Aurora,
    Lava,
    Storm,
}

/// The parts that are compiled out of the shaders on Low: fine detail, and whatever this ocean
/// hardly shows. A software driver would otherwise compute them all, unseen.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct OmittedFeatures([Option<OptionalFeature>; 5]);

impl OmittedFeatures {
    fn new<const SKY: bool>(climate: &Climate, quality: Quality) -> Self {
        let candidates = [
            (OptionalFeature::Detail, SKY),
            (OptionalFeature::Stars, SKY && climate.night < 0.3),
            (OptionalFeature::Aurora, SKY && climate.aurora == 0.0),
            (OptionalFeature::Lava, SKY && climate.veins < 0.5),
            (OptionalFeature::Storm, !SKY && climate.clouds <= 0.8),
        ];
        Self(
            candidates
                .map(|(feature, applies)| (applies && quality == Quality::Low).then_some(feature)),
        )
    }
}

impl<const SKY: bool, const IN_SPACE: bool> From<&BackdropMaterial<SKY, IN_SPACE>>
    for OmittedFeatures
{
    fn from(material: &BackdropMaterial<SKY, IN_SPACE>) -> Self {
        material.omitted
    }
}

fn define_omissions(descriptor: &mut RenderPipelineDescriptor, omitted: OmittedFeatures) {
    omitted
        .0
        .into_iter()
        .flatten()
        .for_each(|feature| define(descriptor, format_args!("no_{feature:?}")));
}

/// The material of the backdrop above the waterline (`SKY`) or below it. The sky is also drawn
/// `IN_SPACE`, just before a plunge and just after a breach.
#[derive(Asset, TypePath, AsBindGroup, Clone, Default)]
#[bind_group_data(OmittedFeatures)]
pub(super) struct BackdropMaterial<const SKY: bool, const IN_SPACE: bool> {
    omitted: OmittedFeatures,
    #[uniform(0)]
    seascape: Seascape,
    #[texture(1)]
    #[sampler(2)]
    noise: Handle<Image>,
}

/// The backdrop above the waterline.
pub(super) type SkyMaterial = BackdropMaterial<true, false>;
/// The backdrop below the waterline.
pub(super) type DeepsMaterial = BackdropMaterial<false, false>;
/// The sea's sky, as it fades in or out over space.
pub(super) type DawnMaterial = BackdropMaterial<true, true>;

material!(SkyMaterial, "shaders/sky.wgsl", Opaque, own_vertices; by define_omissions);
material!(DawnMaterial, "shaders/sky.wgsl", Alpha, own_vertices; by define_omissions);
material!(DeepsMaterial, "shaders/deeps.wgsl", Opaque, own_vertices; by define_omissions);

/// Marks a quad that covers the picture with a part of the backdrop.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(LegScoped, Name::new("Backdrop"))]
struct Backdrop;

fn spawn<const SKY: bool, const IN_SPACE: bool>(
    mut commands: Commands,
    textures: Res<Textures>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<BackdropMaterial<SKY, IN_SPACE>>>,
) where
    BackdropMaterial<SKY, IN_SPACE>: Material2d,
{
    let material = materials.add(BackdropMaterial { noise: textures.noise.clone(), ..default() });
    commands.spawn((
        Backdrop,
        quads(&mut meshes, 1, if IN_SPACE { depth::TRANSITION } else { depth::BACKDROP }),
        MeshMaterial2d(material),
    ));
}

fn is_low_quality(settings: Res<Settings>) -> bool {
    settings.video.quality == Quality::Low
}

/// Has each ocean's backdrop for Low compiled before it is shown.
fn warm_up_pipelines<const SKY: bool, const IN_SPACE: bool>(
    mut commands: Commands,
    (session, textures): (Res<Session>, Res<Textures>),
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<BackdropMaterial<SKY, IN_SPACE>>>,
) where
    BackdropMaterial<SKY, IN_SPACE>: Material2d,
{
    for ocean in session.catalog.oceans.iter() {
        let omitted = OmittedFeatures::new::<SKY>(&ocean.climate, Quality::Low);
        let material =
            materials.add(BackdropMaterial { omitted, noise: textures.noise.clone(), ..default() });
        commands.spawn((LegScoped, MeshKind::Strips.speck(&mut meshes), MeshMaterial2d(material)));
    }
}

fn update_backdrop<const SKY: bool, const IN_SPACE: bool>(
    (time, session, settings): (Res<Time>, Res<Session>, Res<Settings>),
    (interpolation, view, transition): (Res<Interpolation>, Res<CameraView>, Res<ViewTransition>),
    dive: Option<Res<Dive>>,
    quad: Single<
        (&MeshMaterial2d<BackdropMaterial<SKY, IN_SPACE>>, &mut Visibility),
        With<Backdrop>,
    >,
    mut materials: ResMut<Assets<BackdropMaterial<SKY, IN_SPACE>>>,
) where
    BackdropMaterial<SKY, IN_SPACE>: Material2d,
{
    let (material, mut visibility) = quad.into_inner();
    let shown = dive.as_ref().map(|dive| (dive.planet, 1.0)).or(transition.sky);
    visibility.set_if_neq(shown.map_or(Visibility::Hidden, |_| Visibility::Inherited));
    let (Some((planet, opacity)), Some(mut material)) = (shown, materials.get_mut(material)) else {
        return;
    };
    let (sea, horizon) = (session.mission.sea(planet), transition.horizon);
    let Ocean { palette, climate, swell, .. } = &session.catalog[sea.ocean.id];
    let (centre, height) =
        if IN_SPACE { (FALL_START_CENTRE, horizon.scale) } else { (view.centre, view.height) };
    let lift = (-horizon.top.y * height).max(0.0) * 0.62;
    material.omitted = OmittedFeatures::new::<SKY>(climate, settings.video.quality);
    material.seascape = Seascape {
        zenith: linear(palette.zenith),
        horizon: linear(palette.horizon),
        shallows: linear(palette.shallows),
        depths: linear(palette.depths),
        rock: linear(palette.rock),
        orbs: orbs(&session, &interpolation.sky, planet, lift),
        centre,
        height,
        level: dive.as_ref().map_or(0.0, |dive| dive.level),
        depth: sea.depth,
        seconds: looping_seconds(&time),
        glow: linear(climate.glow).with_w(climate.veins),
        night: climate.night,
        clouds: climate.clouds,
        aurora: climate.aurora,
        frost: climate.frost,
        lightning: dive
            .map_or(0.0, |dive| super::weather::lightning(&dive, &interpolation, &settings)),
        trough: swell + 7.0,
        horizon_top: horizon.top,
        horizon_up: horizon.up,
        curvature: horizon.curvature,
        thinness: horizon.thinness,
        opacity,
        padding: 0.0,
    };
}

/// The star and the three other bodies that look largest. They are placed from the middle of the
/// horizon, and raised by `lift` sea units.
fn orbs(session: &Session, sky: &BodyPositions, planet: BodyId, lift: f32) -> [Orb; 4] {
    let sea = session.mission.sea(planet);
    let (zenith, night) =
        (Vec2::from_angle(sea.bearing.to_radians()), session.catalog[sea.ocean.id].climate.night);
    let others = session
        .system()
        .iter()
        .filter(|(id, body)| *id != planet && body.kind != BodyKind::Carrier);
    let mut seen: Vec<Orb> = others
        .map(|(id, body)| {
            let toward = (sky[id] - sky[planet]).position;
            let angle = zenith.angle_to(toward);
            let is_star = body.kind == BodyKind::Star;
            // On a world of dusk or night the star keeps low.
            let rise = if is_star { (1.0 - 2.6 * night).max(0.16) } else { 1.0 };
            let height = (ops::cos(angle / 2.0) * 1.15 - 0.15) * rise;
            let place = Vec2::Y * lift + Vec2::new(-angle / PI, height) * SKY_ARCH;
            let radius = (body.radius / toward.length() * MAGNIFICATION).clamp(3.0, 110.0);
            Orb {
                colour: linear(body.colour),
                place: place.extend(radius).extend(f32::from(is_star)),
            }
        })
        .collect();
    seen.sort_by(|a, b| b.place.w.total_cmp(&a.place.w).then(b.place.z.total_cmp(&a.place.z)));
    std::array::from_fn(|index| seen.get(index).copied().unwrap_or_default())
}
