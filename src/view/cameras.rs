//! The chain of cameras (scene, water, displacement with its glow, and the HUD), and where it
//! looks.

use bevy::camera::{Hdr, ScalingMode};
use bevy::math::ops;
use bevy::prelude::*;
use bevy::window::WindowEvent;
use tidewell_effects::textures::Textures;
use tidewell_effects::{Direct, Displacement, Glow, RenderScale, ScreenPass, Water};
use tidewell_game::input::{Action, Controls, Fingers, Keys, MouseAim};
use tidewell_game::storage::{Quality, Settings};
use tidewell_math::ease::catch_up;
use tidewell_sim::{Place, Player, Session};

use super::distortions::DisplacementOptions;
use super::{DrawSystems, Interpolation, WarmingUp};

/// The widest shake, in picture heights.
const MAX_SHAKE: f32 = 0.022;
/// The share of full shake that fades each second.
const SHAKE_DECAY: f32 = 1.7;
/// How far one press zooms, as a power of e.
const ZOOM_STEP: f32 = 0.14;
/// How far each second of holding zooms, as a power of e.
const ZOOM_RATE: f32 = 1.5;
/// Seconds for which the mouse goes on aiming after it was last moved or pressed.
const MOUSE_AIM_SECONDS: f32 = 2.5;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<CameraView>()
        .insert_resource(IsDrawing(true))
        .insert_resource(PixelShare(1.0))
        .add_systems(Startup, spawn_cameras)
        .add_systems(
            Update,
            (
                (
                    update_zoom_and_aspect,
                    set_render_scale,
                    apply_quality.run_if(resource_changed::<Settings>),
                )
                    .in_set(DrawSystems::Prepare),
                (apply_view_to_cameras, aim_by_mouse).in_set(DrawSystems::Finish),
            ),
        );
}

/// Whether the cameras are active. While it is false nothing is drawn, but all else goes on.
#[derive(Resource)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub struct IsDrawing(pub bool);

/// The share, from 0 to 1, of the allowed resolution that this machine can keep up with. It scales
/// both the width and the height.
#[derive(Resource)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub struct PixelShare(pub f32);

/// The camera that draws to the window, with the HUD.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct FinalCamera;

/// The first camera of the chain, which draws the world.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
struct SceneCamera;

/// The part of the world in the picture.
#[derive(Resource)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub struct CameraView {
    /// The point in the middle of the picture, in world units (sea units or space units).
    pub centre: Vec2,
    /// The height of the picture, in world units.
    pub height: f32,
    /// The picture's width divided by its height.
    pub aspect: f32,
    /// The player's own zoom, as a power of e. Positive is farther out.
    pub(super) zoom: f32,
    /// How far the camera is rolled, in radians anticlockwise. It is 0 except near a plunge or a
    /// breach.
    pub(super) roll: f32,
    /// How hard the camera is shaking, from 0 to 1. The shake grows with the square of this.
    trauma: f32,
}

impl Default for CameraView {
    fn default() -> Self {
        Self {
            centre: Vec2::ZERO,
            height: 1000.0,
            aspect: 16.0 / 9.0,
            zoom: 0.0,
            roll: 0.0,
            trauma: 0.0,
        }
    }
}

impl CameraView {
    /// The width and height of the picture, in world units.
    pub fn size(&self) -> Vec2 {
        Vec2::new(self.aspect, 1.0) * self.height
    }

    /// The offset from the picture's middle to a place in the world, in picture heights with y up.
    pub fn in_picture(&self, place: Vec2) -> Vec2 {
        Rot2::radians(-self.roll) * (place - self.centre) / self.height
    }

    /// How a direction in the world looks in the picture.
    pub fn as_seen(&self, direction: Vec2) -> Vec2 {
        Rot2::radians(-self.roll) * direction
    }

    /// World units in one pixel of a picture 1,080 high.
    pub fn pixel(&self) -> f32 {
        self.height / 1080.0
    }

    /// Adds to the camera's shake, of which 1 is the most.
    pub(super) fn shake(&mut self, amount: f32) {
        self.trauma = (self.trauma + amount).min(1.0);
    }

    /// Eases the height toward `wanted`, evenly at every scale.
    pub(super) fn ease_height(&mut self, wanted: f32, rate: f32, seconds: f32) {
        self.height *= ops::powf(wanted / self.height, catch_up(rate, seconds));
    }
}

fn spawn_cameras(mut commands: Commands) {
    let unit_high = OrthographicProjection {
        scaling_mode: ScalingMode::FixedVertical { viewport_height: 1.0 },
        ..OrthographicProjection::default_2d()
    };
    let scene = commands
        .spawn((
            SceneCamera,
            Name::new("Scene camera"),
            (Camera2d, Direct::camera()),
            Projection::Orthographic(unit_high),
        ))
        .id();
    commands.spawn((
        ScreenPass { source: scene },
        (Water::default(), Direct::camera()),
        Name::new("Water camera"),
        Camera { is_active: false, ..default() },
    ));
    commands
        .spawn((
            FinalCamera,
            ScreenPass { source: scene },
            (Displacement::default(), RenderScale(1.0)),
            (IsDefaultUiCamera, UiPickingCamera, Name::new("Final camera")),
            (Direct::camera(), Camera { clear_color: ClearColorConfig::None, ..default() }),
        ))
        // Nothing after the displacement needs more than the screen can show.
        .remove::<Hdr>();
}

fn apply_quality(
    mut commands: Commands,
    settings: Res<Settings>,
    last: Single<Entity, With<FinalCamera>>,
    (textures, mut images): (Res<Textures>, ResMut<Assets<Image>>),
) {
    textures.coarsen_noise(settings.video.quality == Quality::Low, &mut images);
    let mut last = commands.entity(*last);
    match settings.video.quality {
        Quality::Low => last.remove::<Glow>(),
        Quality::Medium | Quality::High => last.insert_if_new(Glow::default()),
    };
}

fn set_render_scale(
    (settings, share): (Res<Settings>, Res<PixelShare>),
    camera: Single<(&Camera, &mut RenderScale), With<FinalCamera>>,
) {
    let (camera, mut scale) = camera.into_inner();
    let most = settings.video.quality.resolution(camera.physical_target_size().unwrap_or_default());
    scale.0 = settings.video.render_scale.min(most) * share.0;
}

fn update_zoom_and_aspect(
    time: Res<Time>,
    (controls, fingers): (Controls, Res<Fingers>),
    camera: Single<&Camera, With<FinalCamera>>,
    mut view: ResMut<CameraView>,
) {
    let push = |action| {
        f32::from(controls.just_pressed(action)) * ZOOM_STEP
            + controls.value(action) * ZOOM_RATE * time.delta_secs()
    };
    if !controls.in_menu() {
        view.zoom += push(Action::ZoomOut) - push(Action::ZoomIn) + fingers.zoom;
    }
    if let Some(size) = camera.physical_target_size().filter(|size| size.min_element() > 0) {
        view.aspect = size.x as f32 / size.y as f32;
    }
}

/// Moves the scene camera to the `CameraView`, shakes it, and sets up the passes after it.
fn apply_view_to_cameras(
    (time, place, settings): (Res<Time>, Res<Place>, Res<Settings>),
    (session, interpolation): (Res<Session>, Res<Interpolation>),
    options: Res<DisplacementOptions>,
    (drawing, warming_up): (Res<IsDrawing>, Option<Res<WarmingUp>>),
    mut view: ResMut<CameraView>,
    scene: Single<(Entity, &mut Camera, &mut Transform, &mut Projection), With<SceneCamera>>,
    water: Single<(Entity, &mut Camera), (With<Water>, Without<SceneCamera>)>,
    last: Single<
        (&mut Camera, &mut ScreenPass, &mut Displacement),
        (Without<Water>, Without<SceneCamera>),
    >,
) {
    let (scene, mut scene_camera, mut transform, mut projection) = scene.into_inner();
    let (water, mut water_camera) = water.into_inner();
    let (mut last_camera, mut pass, mut displacement) = last.into_inner();

    view.trauma = (view.trauma - SHAKE_DECAY * time.delta_secs()).max(0.0);
    let seconds = time.elapsed_secs_wrapped();
    let tremor = Vec2::new(ops::sin(seconds * 53.0), ops::sin(seconds * 71.0));
    let shake = tremor * view.trauma.powi(2) * MAX_SHAKE * view.height * settings.video.shake;
    transform.translation = (view.centre + shake).extend(0.0);
    transform.rotation = Quat::from_rotation_z(view.roll);
    if let Projection::Orthographic(projection) = &mut *projection {
        projection.scale = view.height;
    }

    let needs_water_pass = *place != Place::Space || warming_up.is_some();
    pass.source = if needs_water_pass { water } else { scene };
    displacement.strength = settings.video.distortion * options.params.strength;
    displacement.show_map = options.show_map;
    let length = if *place == Place::Space {
        session.tuning().flight.length
    } else {
        session.tuning().swim.length
    };
    displacement.calm = interpolation.ship.position.extend(length * 0.42);
    scene_camera.is_active = drawing.0;
    water_camera.is_active = drawing.0 && needs_water_pass;
    last_camera.is_active = drawing.0;
}

/// What `aim_by_mouse` remembers of the mouse, which may be a person's or a script's.
#[derive(Default)]
struct MouseState {
    /// The cursor's place in logical pixels from the top left, unless it has left the window.
    cursor: Option<Vec2>,
    /// Seconds for which the mouse will go on aiming if it is left alone.
    aim_seconds_left: f32,
}

/// Points the `MouseAim` of a player who has the whole keyboard from their ship to the cursor.
fn aim_by_mouse(
    time: Res<Time>,
    view: Res<CameraView>,
    interpolation: Res<Interpolation>,
    buttons: Res<ButtonInput<MouseButton>>,
    camera: Single<&Camera, With<FinalCamera>>,
    mut events: MessageReader<WindowEvent>,
    mut mouse: Local<MouseState>,
    mut players: Query<(&Player, &Keys, &mut MouseAim)>,
) {
    let mut is_in_use = buttons.get_pressed().len() > 0;
    for event in events.read() {
        match event {
            WindowEvent::CursorMoved(moved) => {
                mouse.cursor = Some(moved.position);
                // A window that opens under a still cursor reports a move with no delta.
                is_in_use |= moved.delta.is_some();
            }
            WindowEvent::CursorLeft(_) => mouse.cursor = None,
            _ => {}
        }
    }
    mouse.aim_seconds_left =
        if is_in_use { MOUSE_AIM_SECONDS } else { mouse.aim_seconds_left - time.delta_secs() };
    let size = camera.logical_target_size().unwrap_or_default();
    let is_in_picture = |cursor: &Vec2| cursor.cmpge(Vec2::ZERO).all() && cursor.cmplt(size).all();
    let cursor = mouse.cursor.filter(is_in_picture).filter(|_| mouse.aim_seconds_left > 0.0);
    let pointed = cursor.map(|cursor| {
        let offset = (cursor / size - 0.5) * Vec2::new(1.0, -1.0) * view.size();
        view.centre + Rot2::radians(view.roll) * offset
    });
    for (player, keys, mut aim) in &mut players {
        let ship = interpolation.ships().nth(player.seat).unwrap_or(interpolation.ship.position);
        aim.0 = pointed
            .filter(|_| *keys == Keys::Whole)
            .map_or(Vec2::ZERO, |at| (at - ship).normalize_or_zero());
    }
}
