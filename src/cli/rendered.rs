//! The app that `play`, `capture` and `bench` share: Bevy's renderer, reading the game's assets.

use bevy::app::PluginGroupBuilder;
use bevy::asset::io::AssetSourceId;
use bevy::asset::{AssetMetaCheck, AssetPlugin};
use bevy::camera::RenderTarget;
use bevy::gilrs::GilrsPlugin;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::error_handler::{RenderErrorHandler, RenderErrorPolicy};
use bevy::render::render_resource::TextureFormat;
use bevy::tasks::{IoTaskPool, TaskPoolBuilder, available_parallelism};
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;
use tidewell_content::AssetFiles;
use tidewell_game::flow::Launch;

use super::Failure;
use super::asset_source::asset_source;
use super::single_threaded::SingleThreadedPlugin;
use crate::GamePlugins;

/// The most threads that load assets.
const MOST_LOADERS: usize = 12;

/// Builds the game with Bevy's renderer. `engine` is Bevy's default plugins, with or without a
/// window.
pub fn app(launch: Launch, files: &AssetFiles, engine: PluginGroupBuilder) -> Result<App, Failure> {
    #[cfg(not(target_family = "wasm"))]
    super::desktop::memory::return_large_blocks();
    // Loading is mostly drawing the art, which Bevy would leave to a quarter of the cores.
    let loaders = available_parallelism().min(MOST_LOADERS);
    IoTaskPool::get_or_init(|| {
        TaskPoolBuilder::new().num_threads(loaders).thread_name("assets".into()).build()
    });
    let mut app = App::new();
    let is_overlaid = matches!(files, AssetFiles::Overlay(_));
    let assets = AssetPlugin {
        meta_check: AssetMetaCheck::Never,
        watch_for_changes_override: Some(is_overlaid),
        ..default()
    };
    app.register_asset_source(AssetSourceId::Default, asset_source(files)?);
    #[cfg(target_family = "wasm")]
    {
        use bevy::asset::io::AssetSourceBuilder;
        let site = AssetSourceBuilder::platform_default(&tidewell_platform::page::folder(), None);
        app.register_asset_source("site", site);
    }
    app.insert_resource(launch).add_plugins((
        engine.set(assets).set(LogPlugin { level: Level::WARN, ..default() }),
        GamePlugins,
        panic_on_gpu_errors,
        initialise_schedules_early,
        SingleThreadedPlugin,
        #[cfg(not(target_family = "wasm"))]
        super::desktop::memory::plugin,
    ));
    #[cfg(not(target_family = "wasm"))]
    if is_overlaid {
        super::desktop::hot_reload::watch(&mut app, files);
    }
    Ok(app)
}

/// Initialises every schedule at startup. Sorting a schedule's systems takes longer than a frame,
/// and would otherwise wait for its first run.
fn initialise_schedules_early(app: &mut App) {
    let initialise = |world: &mut World| -> Result {
        let idle: Vec<_> = world.resource::<Schedules>().iter().map(|(_, it)| it.label()).collect();
        for label in idle {
            world.schedule_scope(label, |world, schedule| schedule.initialize(world).map(drop))?;
        }
        Ok(())
    };
    app.add_systems(PostStartup, initialise);
}

/// Turns a GPU's error into a panic, so that it is handled like any other crash. Bevy would only
/// log it and quit.
fn panic_on_gpu_errors(app: &mut App) {
    app.insert_resource(RenderErrorHandler(|error, _, _| -> RenderErrorPolicy {
        panic!("the graphics device failed ({:?}) {}", error.ty, error.description)
    }));
}

/// Bevy's default plugins, with no window and no gamepads.
pub fn windowless() -> PluginGroupBuilder {
    let exit_condition = ExitCondition::DontExit;
    DefaultPlugins
        .set(WindowPlugin { primary_window: None, exit_condition, ..default() })
        .disable::<WinitPlugin>()
        .disable::<GilrsPlugin>()
}

/// Makes the one camera that has a `Marker` draw to a new image of `size` pixels, and returns that
/// image.
pub fn draw_to_image<Marker: Component>(
    world: &mut World,
    size: UVec2,
) -> Result<Handle<Image>, Failure> {
    let image = Image::new_target_texture(size.x, size.y, TextureFormat::Rgba8UnormSrgb, None);
    let image = world.add_asset(image);
    let camera = world.query_filtered::<Entity, With<Marker>>().single(world)?;
    world.entity_mut(camera).insert(RenderTarget::from(image.clone()));
    Ok(image)
}

#[cfg(test)]
mod tests {
    use bevy::text::FontAtlasSet;
    use bevy::ui::UiGlobalTransform;
    use tidewell_content::MissionSource;
    use tidewell_game::headless::SteppedGame;
    use tidewell_game::storage::Settings;
    use tidewell_sim::Controller;
    use tidewell_view::FinalCamera;

    use super::*;

    fn with_picture(launch: Launch) -> SteppedGame {
        let mut app = app(launch, &AssetFiles::BuiltIn, windowless()).unwrap();
        app.add_plugins((tidewell_view::plugin, tidewell_ui::plugin));
        SteppedGame::drive(app, 4)
    }

    fn in_first_dive() -> SteppedGame {
        let source = MissionSource::from("first-splash");
        let mut launch = Launch::new(AssetFiles::BuiltIn, source, Controller::Human, 0).unwrap();
        launch.skip_to_checkpoint(1).unwrap();
        with_picture(launch)
    }

    /// The panel or row that holds the text which starts with `words`, in pixels.
    fn panel_of(game: &mut SteppedGame, words: &str) -> Option<Rect> {
        let world = game.app.world_mut();
        let mut texts = world.query::<(&Text, &ChildOf)>();
        let panel = texts.iter(world).find(|(text, _)| text.starts_with(words))?.1.parent();
        Some(Rect::from_center_size(
            world.get::<UiGlobalTransform>(panel)?.translation,
            world.get::<ComputedNode>(panel)?.size,
        ))
    }

    #[test]
    #[ignore = "needs a Vulkan driver; scripts/test runs it"]
    fn the_title_shows_its_last_row_in_every_small_window() {
        let mut game = with_picture(Launch::default());
        game.feed("0.2 key X down\n0.4 key X up").unwrap();
        game.run_for(2.0);
        for height in [270, 315, 360, 405, 450, 495] {
            let size = UVec2::new(height * 16 / 9, height);
            draw_to_image::<FinalCamera>(game.app.world_mut(), size).unwrap();
            game.run_for(1.5);
            let row = panel_of(&mut game, "Quit");
            assert!(row.is_some_and(|row| row.max.y <= height as f32), "{size}: {row:?}");
        }
    }

    #[test]
    #[ignore = "needs a Vulkan driver; scripts/test runs it"]
    fn with_large_text_the_prompt_never_covers_the_hull() {
        let mut game = in_first_dive();
        draw_to_image::<FinalCamera>(game.app.world_mut(), UVec2::new(480, 270)).unwrap();
        game.app.world_mut().resource_mut::<Settings>().video.text_size = 2.0;
        game.feed("0.1 key A down\n0.1 key S down\n5 key S up").unwrap();
        game.run_for(1.0);
        let mut seen_together = 0;
        for _ in 0..28 {
            game.run_for(0.25);
            let prompt = game.summary().prompt.and_then(|words| panel_of(&mut game, words));
            if let (Some(hull), Some(prompt)) = (panel_of(&mut game, "HULL"), prompt) {
                assert!(hull.intersect(prompt).is_empty(), "{hull:?} {prompt:?}");
                seen_together += 1;
            }
        }
        assert!(seen_together > 10, "{seen_together}");
    }

    #[test]
    #[ignore = "needs a Vulkan driver; scripts/test runs it"]
    fn the_letters_of_earlier_sizes_are_not_kept() {
        let mut game = in_first_dive();
        let atlases: Vec<_> = (0..8)
            .map(|step| {
                draw_to_image::<FinalCamera>(
                    game.app.world_mut(),
                    UVec2::new(320, 180) + step * 12,
                )
                .unwrap();
                game.run_for(0.5);
                game.app.world().resource::<FontAtlasSet>().len()
            })
            .collect();
        assert!(atlases[0] > 0 && atlases[7] < atlases[0] * 2, "{atlases:?}");
    }

    #[test]
    #[ignore = "needs a Vulkan driver; scripts/test runs it"]
    fn a_prompt_covers_no_label_wherever_the_goal_lies() {
        let mut game = in_first_dive();
        draw_to_image::<FinalCamera>(game.app.world_mut(), UVec2::new(480, 270)).unwrap();
        game.feed("2.5 key D down").unwrap();
        let mut seen_together = 0;
        for _ in 0..44 {
            game.run_for(0.25);
            let label = panel_of(&mut game, "Harvester  ");
            let prompt = game.summary().prompt.and_then(|words| panel_of(&mut game, words));
            if let (Some(label), Some(prompt)) = (label, prompt) {
                assert!(label.intersect(prompt).is_empty(), "{label:?} {prompt:?}");
                seen_together += 1;
            }
        }
        assert!(seen_together > 10, "{seen_together}");
    }

    #[test]
    #[ignore = "needs a Vulkan driver; scripts/test runs it"]
    fn the_radio_keeps_within_its_panel_when_the_text_grows() {
        let mut game = in_first_dive();
        draw_to_image::<FinalCamera>(game.app.world_mut(), UVec2::new(480, 270)).unwrap();
        game.app.world_mut().resource_mut::<Settings>().video.text_size = 2.0;
        // The HUD learns the size of the picture a frame after the camera does.
        game.run_for(0.5);
        let mut widest = 0.0_f32;
        for _ in 0..12 {
            game.run_for(0.25);
            let world = game.app.world_mut();
            let mut words = world.query_filtered::<(&UiGlobalTransform, &ComputedNode), (With<Text>, With<Children>)>();
            widest = words
                .iter(world)
                .map(|(at, node)| at.translation.x + node.size.x / 2.0)
                .fold(widest, f32::max);
        }
        // The panel has a margin of 15 pixels, and at most 54% of the width.
        assert!((200.0..15.0 + 480.0 * 0.54).contains(&widest), "{widest}");
    }
}
