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
use crate::transition::Passage;
use crate::warm_up::{self, Surface};
use crate::{CameraView, DrawSystems, Interpolation, in_sea, in_space, linear, material};

/// The whole circle round the planet is folded into an arch this wide and high, in sea units, so
/// that a moon is overhead at one high tide and on the horizon at the other.
const ARCH: Vec2 = Vec2::new(720.0, 270.0);
/// Sea units of drawn radius for each radian of true radius.
const MAGNIFICATION: f32 = 800.0;
/// The middle of the picture as a fall begins, in sea units.
const ALOFT: Vec2 = Vec2::new(0.0, 1350.0);

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(warm_up::material::<SkyMaterial>(Surface::Strips))
        .add_plugins(warm_up::material::<DeepsMaterial>(Surface::Strips))
        .add_plugins(warm_up::material::<DawnMaterial>(Surface::Strips))
        .add_systems(
            BuildScene,
            (
                (spawn::<true, false>, spawn::<false, false>).run_if(in_sea),
                spawn::<true, true>.run_if(in_space),
            ),
        )
        .add_systems(
            Update,
            (rehearse::<true, false>, rehearse::<false, false>, rehearse::<true, true>)
                .in_set(DrawSystems::Scenery)
                .run_if(condition_changed_to(true, is_low)),
        )
        .add_systems(
            Update,
            (update::<true, false>, update::<false, false>, update::<true, true>)
                .in_set(DrawSystems::Scenery),
        );
}

#[derive(Clone, Copy, Default, ShaderType)]
struct Orb {
    colour: Vec4,
    place: Vec4,
}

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
enum Cut {
    Detail,
    Stars,
    Aurora,
    Lava,
    Storm,
}

/// On Low, fine detail and whatever this ocean hardly shows. A software driver would work it all out unseen.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Cuts([Option<Cut>; 5]);

impl Cuts {
    fn new<const SKY: bool>(climate: &Climate, quality: Quality) -> Self {
        let cuts = [
            (Cut::Detail, SKY),
            (Cut::Stars, SKY && climate.night < 0.3),
            (Cut::Aurora, SKY && climate.aurora == 0.0),
            (Cut::Lava, SKY && climate.veins < 0.5),
            (Cut::Storm, !SKY && climate.clouds <= 0.8),
        ];
        Self(cuts.map(|(cut, applies)| (applies && quality == Quality::Low).then_some(cut)))
    }
}

impl<const SKY: bool, const IN_SPACE: bool> From<&Half<SKY, IN_SPACE>> for Cuts {
    fn from(half: &Half<SKY, IN_SPACE>) -> Self {
        half.cuts
    }
}

fn cut(descriptor: &mut RenderPipelineDescriptor, cuts: Cuts) {
    cuts.0.into_iter().flatten().for_each(|cut| define(descriptor, format_args!("no_{cut:?}")));
}

/// The part above the waterline, or the part below it. The sky also shows over the edge of space.
#[derive(Asset, TypePath, AsBindGroup, Clone, Default)]
#[bind_group_data(Cuts)]
pub(super) struct Half<const SKY: bool, const IN_SPACE: bool> {
    cuts: Cuts,
    #[uniform(0)]
    seascape: Seascape,
    #[texture(1)]
    #[sampler(2)]
    noise: Handle<Image>,
}

pub(super) type SkyMaterial = Half<true, false>;
pub(super) type DeepsMaterial = Half<false, false>;
pub(super) type DawnMaterial = Half<true, true>;

material!(SkyMaterial, "shaders/sky.wgsl", Opaque, own_vertices; by cut);
material!(DawnMaterial, "shaders/sky.wgsl", Alpha, own_vertices; by cut);
material!(DeepsMaterial, "shaders/deeps.wgsl", Opaque, own_vertices; by cut);

#[derive(Component)]
#[require(LegScoped)]
struct Backdrop;

fn spawn<const SKY: bool, const IN_SPACE: bool>(
    mut commands: Commands,
    textures: Res<Textures>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<Half<SKY, IN_SPACE>>>,
) where
    Half<SKY, IN_SPACE>: Material2d,
{
    let material = materials.add(Half { noise: textures.noise.clone(), ..default() });
    commands.spawn((
        Backdrop,
        quads(&mut meshes, 1, if IN_SPACE { depth::TRANSITION } else { depth::BACKDROP }),
        MeshMaterial2d(material),
    ));
}

fn is_low(settings: Res<Settings>) -> bool {
    settings.video.quality == Quality::Low
}

/// So that each ocean's backdrop on Low is compiled before it is shown.
fn rehearse<const SKY: bool, const IN_SPACE: bool>(
    mut commands: Commands,
    (session, textures): (Res<Session>, Res<Textures>),
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<Half<SKY, IN_SPACE>>>,
) where
    Half<SKY, IN_SPACE>: Material2d,
{
    for ocean in session.catalog.oceans.iter() {
        let cuts = Cuts::new::<SKY>(&ocean.climate, Quality::Low);
        let material = materials.add(Half { cuts, noise: textures.noise.clone(), ..default() });
        commands.spawn((LegScoped, Surface::Strips.speck(&mut meshes), MeshMaterial2d(material)));
    }
}

fn update<const SKY: bool, const IN_SPACE: bool>(
    (time, session, settings): (Res<Time>, Res<Session>, Res<Settings>),
    (interpolation, view, passage): (Res<Interpolation>, Res<CameraView>, Res<Passage>),
    dive: Option<Res<Dive>>,
    quad: Single<(&MeshMaterial2d<Half<SKY, IN_SPACE>>, &mut Visibility), With<Backdrop>>,
    mut materials: ResMut<Assets<Half<SKY, IN_SPACE>>>,
) where
    Half<SKY, IN_SPACE>: Material2d,
{
    let (material, mut visibility) = quad.into_inner();
    let shown = dive.as_ref().map(|dive| (dive.planet, 1.0)).or(passage.sky);
    visibility.set_if_neq(shown.map_or(Visibility::Hidden, |_| Visibility::Inherited));
    let (Some((planet, opacity)), Some(mut material)) = (shown, materials.get_mut(material)) else {
        return;
    };
    let (sea, horizon) = (session.mission.sea(planet), passage.horizon);
    let Ocean { palette, climate, swell, .. } = &session.catalog[sea.ocean.id];
    let (centre, height) =
        if IN_SPACE { (ALOFT, horizon.scale) } else { (view.centre, view.height) };
    let lift = (-horizon.top.y * height).max(0.0) * 0.62;
    material.cuts = Cuts::new::<SKY>(climate, settings.video.quality);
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

/// The star and the largest others, placed from the middle of the horizon and raised by `lift`.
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
            let place = Vec2::Y * lift + Vec2::new(-angle / PI, height) * ARCH;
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
