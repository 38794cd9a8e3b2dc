//! Tests on pixels. They need a Vulkan driver, so plain `cargo test` lists them as ignored and
//! `scripts/test` runs them. Each effect is tested alone in a bare app.

mod displacement;
mod hud;
mod water;
mod water_parameters;
mod whole_game;
mod wobble;

use std::sync::mpsc;
use std::time::Duration;

use bevy::camera::{ImageRenderTarget, RenderTarget};
use bevy::gilrs::GilrsPlugin;
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_resource::{CachedPipelineState, PipelineCache, PollType, TextureFormat};
use bevy::render::renderer::RenderDevice;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::render::{RenderApp, RenderPlugin};
use bevy::time::TimeUpdateStrategy;
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;

/// A Bevy app with one effect, a stopped clock, and a texture for a window.
struct Studio {
    app: App,
    target: RenderTarget,
    /// Sees the world, one unit to a pixel.
    scene: Entity,
}

impl Studio {
    fn new(effect: impl Plugin) -> Self {
        let mut app = App::new();
        let engine = DefaultPlugins
            .set(WindowPlugin {
                primary_window: None,
                exit_condition: ExitCondition::DontExit,
                ..default()
            })
            .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
            .disable::<WinitPlugin>()
            .disable::<GilrsPlugin>()
            .disable::<LogPlugin>()
            .disable::<PipelinedRenderingPlugin>();
        app.add_plugins((engine, effect))
            .insert_resource(ClearColor(Color::BLACK))
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
        app.finish();
        app.cleanup();
        let image = Image::new_target_texture(320, 240, TextureFormat::Rgba8UnormSrgb, None);
        let target = RenderTarget::from(app.world_mut().add_asset(image));
        let scene = app.world_mut().spawn((Camera2d, Msaa::Off, target.clone())).id();
        Self { app, target, scene }
    }

    /// Puts a pass between the scene and the target.
    fn pass(&mut self, effect: impl Bundle) -> Entity {
        let pass = tidewell::effects::ScreenPass { source: self.scene };
        self.app.world_mut().spawn((pass, effect, self.target.clone())).id()
    }

    /// Gives `pass` a target of this many pixels, as a window of another shape or scale would.
    fn retarget(&mut self, pass: Entity, size: UVec2, scale_factor: f32) {
        let image = Image::new_target_texture(size.x, size.y, TextureFormat::Rgba8UnormSrgb, None);
        let handle = self.app.world_mut().add_asset(image);
        self.target = RenderTarget::Image(ImageRenderTarget { handle, scale_factor });
        self.app.world_mut().entity_mut(pass).insert(self.target.clone());
    }

    fn block(&mut self, colour: Color, centre: Vec2, size: Vec2) -> Entity {
        self.app
            .world_mut()
            .spawn((
                Sprite::from_color(colour, size),
                Transform::from_translation(centre.extend(0.0)),
            ))
            .id()
    }

    fn edit<T: Component<Mutability = bevy::ecs::component::Mutable>>(
        &mut self,
        entity: Entity,
    ) -> Mut<'_, T> {
        self.app.world_mut().get_mut(entity).unwrap()
    }

    fn update(&mut self) {
        self.app.update();
        self.app.world().resource::<RenderDevice>().poll(PollType::wait_indefinitely()).unwrap();
        assert_eq!(self.app.should_exit(), None, "the renderer reported an error");
    }

    /// Runs the clock for one frame, and stops it again.
    fn advance(&mut self, seconds: f32) {
        self.app
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f32(seconds)));
        self.update();
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
    }

    fn pipelines(&self) -> &PipelineCache {
        self.app.sub_app(RenderApp).world().resource()
    }

    /// Fails if any pipeline has.
    fn photograph(&mut self) -> Picture {
        let mut quiet_frames = 0;
        for _ in 0..2000 {
            self.update();
            quiet_frames = if self.pipelines().waiting_pipelines().count() == 0 {
                quiet_frames + 1
            } else {
                0
            };
            if quiet_frames > 5 {
                break;
            }
        }
        for pipeline in self.pipelines().pipelines() {
            assert!(matches!(pipeline.state, CachedPipelineState::Ok(_)), "{:?}", pipeline.state);
        }
        let (sender, receiver) = mpsc::channel();
        let deliver =
            move |captured: On<ScreenshotCaptured>| sender.send(captured.image.clone()).unwrap();
        self.app.world_mut().spawn(Screenshot(self.target.clone())).observe(deliver);
        let delivered = (0..2000).find_map(|_| {
            self.update();
            receiver.try_recv().ok()
        });
        Picture(delivered.expect("the renderer gives a picture"))
    }
}

struct Picture(Image);

impl Picture {
    /// Each pixel's middle, from the picture's middle with y up, and its colour.
    fn pixels(&self) -> impl Iterator<Item = (Vec2, Srgba)> {
        let size = self.0.size();
        (0..size.element_product()).map(move |index| {
            let (x, y) = (index % size.x, index / size.x);
            let place =
                (UVec2::new(x, y).as_vec2() + 0.5 - size.as_vec2() / 2.0) * Vec2::new(1.0, -1.0);
            (place, self.0.get_color_at(x, y).unwrap().to_srgba())
        })
    }

    /// The middle of the pixels that `wanted` accepts.
    fn centre_of(&self, wanted: impl Fn(Vec2, Srgba) -> bool) -> Option<Vec2> {
        let found: Vec<Vec2> = self
            .pixels()
            .filter(|(place, colour)| wanted(*place, *colour))
            .map(|(place, _)| place)
            .collect();
        (!found.is_empty()).then(|| found.iter().sum::<Vec2>() / found.len() as f32)
    }

    fn mean_colour(&self, area: Rect) -> Vec3 {
        let found: Vec<Vec3> = self
            .pixels()
            .filter(|(place, _)| area.contains(*place))
            .map(|(_, colour)| colour.to_vec3())
            .collect();
        found.iter().sum::<Vec3>() / found.len() as f32
    }

    /// The greatest difference in any channel of any pixel, in 255ths.
    fn difference(&self, other: &Self) -> f32 {
        let gaps = self
            .pixels()
            .zip(other.pixels())
            .map(|(a, b)| (a.1.to_vec3() - b.1.to_vec3()).abs().max_element());
        (gaps.fold(0.0, f32::max) * 255.0).round()
    }
}

fn is_red(colour: Srgba) -> bool {
    colour.red > 0.5 && colour.red > 2.0 * colour.green.max(colour.blue)
}

const RED: Color = Color::srgb(1.0, 0.0, 0.0);

/// 16:9 and 21:9, at scale factors 1 and 2.
const SCREENS: [(UVec2, f32); 4] = [
    (UVec2::new(384, 216), 1.0),
    (UVec2::new(768, 432), 2.0),
    (UVec2::new(504, 216), 1.0),
    (UVec2::new(1008, 432), 2.0),
];
