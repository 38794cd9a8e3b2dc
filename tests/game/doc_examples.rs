//! The examples in docs/effects.md, word for word. Each is run here with no renderer.

use std::fs;
use std::time::Duration;

use bevy::ecs::system::ScheduleSystem;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use tidewell::effects::Distortion;

/// Runs an example for three frames of a tenth of a second, with Space newly pressed.
fn run<M, N>(
    setup: impl IntoScheduleConfigs<ScheduleSystem, M>,
    update: impl IntoScheduleConfigs<ScheduleSystem, N>,
) -> App {
    let mut keys = ButtonInput::<KeyCode>::default();
    keys.press(KeyCode::Space);
    let mut app = App::new();
    app.add_plugins(MinimalPlugins)
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(100)))
        .insert_resource(keys)
        .init_resource::<Assets<Image>>()
        .add_message::<Distortion>()
        .add_systems(Startup, setup)
        .add_systems(Update, update);
    (0..3).for_each(|_| app.update());
    app
}

#[test]
fn every_example_in_the_page_is_in_this_file() {
    // Rustfmt lays the code out in its own way.
    let unformatted = |code: &str| code.replace(|it: char| it.is_whitespace() || it == ',', "");
    let this_file = unformatted(include_str!("doc_examples.rs"));
    let page = fs::read_to_string("docs/effects.md").unwrap();
    let blocks = page.split("```rust").skip(1).filter_map(|rest| rest.split("```").next());
    let examples: Vec<_> = blocks.filter_map(|block| block.split_once("fn setup")).collect();
    assert_eq!(examples.len(), 3);
    for (_, example) in examples {
        assert!(this_file.contains(&unformatted(example)), "{example}");
    }
}

mod wobble {
    use bevy::prelude::*;
    use bevy::render::render_resource::{TextureViewDescriptor, TextureViewDimension};
    use tidewell::effects::{Gait, Shoal, Wobbler};

    fn setup(mut commands: Commands, mut images: ResMut<Assets<Image>>) {
        let mut art = Image::default(); // plain white; put your own fish here
        let dimension = Some(TextureViewDimension::D2Array);
        art.texture_view_descriptor = Some(TextureViewDescriptor { dimension, ..default() });
        commands.spawn(Camera2d);
        commands.spawn(Shoal::new(images.add(art), [Gait::default()], [Wobbler::new(0, 200.0, 0)]));
    }

    fn update(time: Res<Time>, mut shoal: Single<&mut Shoal>) {
        let gait = shoal.gaits[0];
        shoal.bodies[0].beat_for(time.delta_secs(), &gait, 1.0);
    }

    #[test]
    fn the_fish_beats_its_tail() {
        let mut app = super::run(setup, update);
        let world = app.world_mut();
        let shoal = world.query::<&Shoal>().single(world).unwrap();
        assert!(shoal.bodies[0].beat != Wobbler::new(0, 200.0, 0).beat);
    }
}

mod water {
    use bevy::prelude::*;
    use tidewell::effects::{ScreenPass, Water, WaterLook};

    fn setup(mut commands: Commands) {
        commands.spawn((
            Sprite::from_color(Color::WHITE, Vec2::splat(120.0)),
            Transform::from_xyz(0.0, 80.0, 0.0),
        ));
        let scene = commands.spawn(Camera2d).id();
        let mut water = Water::default();
        water.band_depth = 400.0;
        water.look = WaterLook { reflection_intensity: 0.9, ..default() };
        commands.spawn((ScreenPass { source: scene }, water));
    }

    fn update(time: Res<Time>, mut water: Single<&mut Water>) {
        water.level = 10.0 * time.elapsed_secs().sin();
    }

    #[test]
    fn the_water_rises_in_a_camera_of_its_own() {
        let mut app = super::run(setup, update);
        let world = app.world_mut();
        let water = world.query_filtered::<&Water, With<Camera2d>>().single(world).unwrap();
        assert!((1.9..2.1).contains(&water.level), "{}", water.level);
    }
}

mod displacement {
    use bevy::prelude::*;
    use tidewell::effects::{Displacement, Distortion, DistortionShape, ScreenPass};

    fn setup(mut commands: Commands) {
        commands.spawn(Sprite::from_color(Color::WHITE, Vec2::splat(240.0)));
        let scene = commands.spawn(Camera2d).id();
        commands.spawn((ScreenPass { source: scene }, Displacement::default()));
    }

    fn update(keys: Res<ButtonInput<KeyCode>>, mut distortions: MessageWriter<Distortion>) {
        if keys.just_pressed(KeyCode::Space) {
            distortions.write(Distortion {
                shape: DistortionShape::Ring { strength: 10.0, width: 40.0 },
                position: Vec2::ZERO,
                velocity: Vec2::ZERO,
                radius: 20.0,
                growth: 300.0,
                seconds: 1.0,
            });
        }
    }

    #[test]
    fn space_sends_a_shockwave() {
        let app = super::run(setup, update);
        assert!(!app.world().resource::<Messages<Distortion>>().is_empty());
    }
}
