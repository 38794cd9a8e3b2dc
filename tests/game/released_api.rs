//! Everything that 0.1.0 exports, used as an outside program would use it. A change that needs an
//! edit here breaks such programs, so add to this file but leave what is in it.
//!
//! Literals and patterns have no `..` or `_` unless the type is `#[non_exhaustive]`, and types are
//! spelled out so that inference cannot hide a change.

use std::error::Error;
use std::fmt::Debug;
use std::process::ExitCode;
use std::time::Duration;

use bevy::app::PluginGroupBuilder;
use bevy::camera::Hdr;
use bevy::camera::visibility::RenderLayers;
use bevy::ecs::component::Mutable;
use bevy::prelude::*;
use bytemuck::{Pod, Zeroable};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tidewell::effects::{
    Displacement, DisplacementPlugin, Distortion, DistortionShape, Gait, ScreenPass, Shoal, Water,
    WaterLook, WaterPlugin, WobblePlugin, Wobbler,
};
use tidewell::{GamePlugins, PresentationPlugins, ShipSummary, Simulation, Summary};

use crate::{POND, TWO_BODY, command_line, start};

type Failure = Box<dyn Error + Send + Sync>;

/// The compiler does the checking.
#[test]
fn every_type_has_its_traits() {
    fn parameters<T: Copy + Debug + Default + PartialEq + DeserializeOwned + Send + Sync>() {}
    fn component<T: Component<Mutability = Mutable> + Clone>() {}
    fn message<T: Message>() {}
    fn report<T: Clone + Debug + PartialEq + Serialize + Send + Sync>() {}
    fn plain<T: Copy + Debug + Send + Sync>() {}
    fn copy<T: Copy>() {}
    fn has_default<T: Default>() {}
    fn comparable<T: PartialEq>() {}
    fn bytes<T: Pod + Zeroable>() {}

    parameters::<Gait>();
    parameters::<WaterLook>();
    component::<Shoal>();
    plain::<Wobbler>();
    bytes::<Wobbler>();
    component::<Water>();
    has_default::<Water>();
    component::<Displacement>();
    copy::<Displacement>();
    has_default::<Displacement>();
    message::<Distortion>();
    plain::<Distortion>();
    plain::<DistortionShape>();
    component::<ScreenPass>();
    copy::<ScreenPass>();
    comparable::<ScreenPass>();
    report::<Summary>();
    has_default::<Summary>();
    report::<ShipSummary>();
    copy::<ShipSummary>();
}

/// The compiler does the checking: these need a renderer, or the process's own arguments.
#[test]
fn the_plugins_and_the_entry_point_keep_their_signatures() {
    let _: [&dyn Plugin; 3] = [&WobblePlugin, &WaterPlugin, &DisplacementPlugin];
    let _: PluginGroupBuilder = PluginGroup::build(PresentationPlugins);
    let _: fn() -> ExitCode = tidewell::run;
}

#[test]
fn the_game_runs_under_minimal_plugins() {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, GamePlugins));
    app.finish();
    app.cleanup();
    app.update();
    let world = app.world_mut();
    assert_eq!(world.resource::<Time<Fixed>>().timestep(), Duration::from_secs_f64(1.0 / 60.0));
    assert!(world.query::<&Transform>().iter(world).next().is_some(), "it has spawned a scene");
}

#[test]
fn a_gait_is_built_from_a_literal_or_read_from_data() {
    let gait = Gait {
        amplitude: 0.09_f32,
        frequency: 5.0_f32,
        speed: 11.0_f32,
        mask_head: 0.04_f32,
        mask_power: 2.0_f32,
        noise: 0.25_f32,
        flutter: 0.06_f32,
        sheen: 0.5_f32,
        glow: 0.0_f32,
    };
    assert_eq!(gait, Gait::default());

    let read = |text: &str| serde_json::from_str::<Gait>(text).ok();
    let every_key = r#"{
        "amplitude": 0.09, "frequency": 5, "speed": 11, "mask_head": 0.04, "mask_power": 2,
        "noise": 0.25, "flutter": 0.06, "sheen": 0.5, "glow": 0
    }"#;
    assert_eq!(read(every_key), Some(gait));
    assert_eq!(read(r#"{"speed": 3}"#).map(|it| (it.speed, it.frequency)), Some((3.0, 5.0)));
    assert_eq!(read(r#"{"sped": 3}"#), None);
}

#[test]
fn a_water_look_is_built_from_a_literal_or_read_from_data() {
    let mut look = WaterLook {
        tile_factor: 1.4_f32,
        scale_y_factor: 2.0_f32,
        direction: Vec2::X,
        time_scale: 0.1_f32,
        distortion_scale: Vec2::splat(0.5),
        distortion_time_scale: 0.05_f32,
        distortion_amplitude: 0.1_f32,
        tint: Srgba::rgb(0.45, 0.8, 0.9),
        reflection_intensity: 0.5_f32,
        transition_gradient: [1.0_f32, 0.9, 0.65, 0.3],
        foam: 1.0_f32,
        refraction: 2.0_f32,
        absorption: Srgba::rgb(0.6, 0.8, 0.9),
        absorption_depth: 1000.0_f32,
        light: Srgba::rgb(0.85, 1.0, 0.95),
        caustics: 1.0_f32,
        shafts: 1.0_f32,
    };
    assert_eq!(look, WaterLook::default());

    let read = |text: &str| serde_json::from_str::<WaterLook>(text).ok();
    assert_eq!(read("{}"), Some(look));
    let every_key = r##"{
        "tile_factor": 1.4, "scale_y_factor": 2, "direction": [1, 0], "time_scale": 0.1,
        "distortion_scale": [0.5, 0.5], "distortion_time_scale": 0.05, "distortion_amplitude": 0.1,
        "tint": "#ff0000", "reflection_intensity": 0.5, "transition_gradient": [1, 0.9, 0.65, 0.3],
        "foam": 1, "refraction": 2, "absorption": "#00ff00", "absorption_depth": 1000,
        "light": "#0000ff", "caustics": 1, "shafts": 1
    }"##;
    (look.tint, look.absorption, look.light) = (Srgba::RED, Srgba::GREEN, Srgba::BLUE);
    assert_eq!(read(every_key), Some(look));
    assert_eq!(read(r#"{"tint": "teal"}"#), None);
    assert_eq!(read(r#"{"fome": 1}"#), None);
}

#[test]
fn a_new_wobbler_faces_right_with_a_phase_of_its_own() {
    let new: fn(u32, f32, u32) -> Wobbler = Wobbler::new;
    let body = new(0, 80.0, 7);
    let fields: (Vec2, Vec2, f32, f32) = (body.position, body.direction, body.length, body.light);
    assert_eq!(fields, (Vec2::ZERO, Vec2::X, 80.0, 1.0));
    let beat: f32 = body.beat;
    assert_eq!(beat, new(0, 80.0, 7).beat);
    assert_ne!(beat, new(0, 80.0, 8).beat);
    assert_eq!(Wobbler::zeroed().length, 0.0, "a zeroed body is hidden");
}

#[test]
fn a_wobbler_beats_at_its_pace_and_turns_toward_its_velocity() {
    let beat_for: fn(&mut Wobbler, f32, &Gait, f32) = Wobbler::beat_for;
    let swim: fn(&mut Wobbler, f32, &Gait, Vec2, f32) = Wobbler::swim;
    let gait = Gait::default();
    let mut body = Wobbler::new(0, 80.0, 7);

    body.beat = 0.0;
    beat_for(&mut body, 0.1, &gait, 2.0);
    let share = body.beat / (0.1 * gait.speed * 2.0);
    assert!((0.8..1.2).contains(&share), "{body:?}");

    for _ in 0..60 {
        swim(&mut body, 1.0 / 60.0, &gait, Vec2::Y * 100.0, 100.0);
    }
    assert!(body.direction.abs_diff_eq(Vec2::Y, 0.01), "{body:?}");
    assert_eq!(body.position, Vec2::ZERO, "moving it is left to the caller");
}

#[test]
fn a_shoal_takes_arrays_or_vectors_and_brings_a_transform() {
    let art = Handle::<Image>::default();
    let bodies = vec![Wobbler::new(0, 10.0, 0), Wobbler::new(0, 20.0, 1)];
    let shoal: Shoal = Shoal::new(art.clone(), [Gait::default()], bodies);

    let mut world = World::new();
    let entity = world.spawn(shoal.clone());
    assert!(entity.contains::<Transform>() && entity.contains::<Visibility>());

    let owned: (Handle<Image>, Box<[Gait]>, Box<[Wobbler]>) =
        (shoal.art, shoal.gaits, shoal.bodies);
    assert_eq!(owned.0, art);
    assert_eq!(*owned.1, [Gait::default()]);
    assert_eq!(owned.2.iter().map(|body| body.length).collect::<Vec<_>>(), [10.0, 20.0]);
    let (haze, ceiling, phase): (LinearRgba, f32, f32) = (shoal.haze, shoal.ceiling, shoal.phase);
    assert_eq!((haze, phase), (LinearRgba::NONE, 0.0));
    assert!(ceiling > 1e6, "there is no ceiling at first");
}

#[test]
fn default_water_is_flat_and_uses_the_built_in_textures() {
    let water = Water::default();
    let look: WaterLook = water.look;
    assert_eq!(look, WaterLook::default());
    let lengths: [f32; 4] =
        [water.level, water.band_depth, water.heights_start, water.heights_spacing];
    assert_eq!(lengths, [0.0, 200.0, 0.0, 10.0]);
    let surface: (Vec<f32>, Option<Vec2>) = (water.heights, water.clearing);
    assert_eq!(surface, (Vec::new(), None));
    let textures: [Option<Handle<Image>>; 2] = [water.diffuse, water.distortion_map];
    assert_eq!(textures, [None, None]);
}

#[test]
fn default_displacement_warps_in_full_and_hides_its_map() {
    let displacement = Displacement::default();
    let fields: (f32, bool) = (displacement.strength, displacement.show_map);
    assert_eq!(fields, (1.0, false));
}

#[test]
fn a_screen_pass_is_a_camera_on_the_layer_of_its_effect() {
    let mut world = World::new();
    let scene: Entity = world.spawn_empty().id();
    let pass = ScreenPass { source: scene };
    let water = world.spawn((pass, Water::default())).id();
    let next = ScreenPass { source: water };
    let displacement = world.spawn((next, Displacement::default())).id();
    assert!(pass != next);

    for (camera, before, layer) in [(water, scene, 29), (displacement, water, 30)] {
        let camera = world.entity(camera);
        let ScreenPass { source } = *camera.get::<ScreenPass>().unwrap();
        assert_eq!(source, before);
        assert!(camera.contains::<Camera2d>() && camera.contains::<Hdr>());
        assert_eq!(camera.get::<Msaa>(), Some(&Msaa::Off));
        assert_eq!(camera.get::<RenderLayers>(), Some(&RenderLayers::layer(layer)));
    }
}

#[test]
fn a_distortion_of_each_shape_travels_as_a_message() {
    let mut app = App::new();
    app.add_message::<Distortion>();
    for shape in [
        DistortionShape::Puff { shift: Vec2::new(1.0, 2.0), spin: 3.0_f32 },
        DistortionShape::Ring { strength: 4.0_f32, width: 5.0_f32 },
        DistortionShape::Swirl { strength: 6.0_f32 },
    ] {
        app.world_mut().write_message(Distortion {
            shape,
            position: Vec2::X,
            velocity: Vec2::Y,
            radius: 20.0_f32,
            growth: 300.0_f32,
            seconds: 1.0_f32,
        });
    }

    let mut values: Vec<f32> = Vec::new();
    let mut messages = app.world_mut().resource_mut::<Messages<Distortion>>();
    for Distortion { shape, position, velocity, radius, growth, seconds } in messages.drain() {
        assert_eq!(
            (position, velocity, radius, growth, seconds),
            (Vec2::X, Vec2::Y, 20.0, 300.0, 1.0)
        );
        match shape {
            DistortionShape::Puff { shift, spin } => values.extend([shift.x, shift.y, spin]),
            DistortionShape::Ring { strength, width } => values.extend([strength, width]),
            DistortionShape::Swirl { strength } => values.push(strength),
            // The enum is `#[non_exhaustive]`, though its variants are not.
            _ => panic!("{shape:?} was never written"),
        }
    }
    assert_eq!(values, [1.0, 2.0, 3.0, 4.0, 5.0, 6.0]);
}

#[test]
fn a_simulation_obeys_a_script_and_refuses_bad_input() {
    let new: fn([&'static str; 1]) -> Result<Simulation, Failure> = Simulation::new;
    let feed: fn(&mut Simulation, &str) -> Result<(), Failure> = Simulation::feed;
    let run_for: fn(&mut Simulation, f64) = Simulation::run_for;
    let summary: fn(&Simulation) -> Summary = Simulation::summary;

    assert!(new(["last-splash"]).is_err());
    let mut game = new([POND]).unwrap();
    assert!(feed(&mut game, "0 key Wibble down").is_err());
    feed(&mut game, "0 key KeyW down").unwrap();
    run_for(&mut game, 0.5);
    let after = summary(&game);
    assert_eq!(after.tick, Some(30));
    assert!(after.fuel_burned > Some(0.0) && after.ship.unwrap().fuel < 0.5, "{after:?}");
}

#[test]
fn a_simulation_runs_to_the_end_of_a_mission() {
    let run_to_end: fn(&mut Simulation) = Simulation::run_to_end;
    // The arguments may be borrowed, and come from any iterator.
    let arguments = String::from("first-splash --pilot");
    let mut game = Simulation::new(arguments.split(' ')).unwrap();
    run_to_end(&mut game);
    let summary = game.summary();
    assert_eq!((summary.screen, summary.outcome), ("debrief", Some("won")));
    let medals: Vec<&'static str> = summary.medals;
    assert!(medals.contains(&"lives"), "{medals:?}");
}

#[test]
fn a_summary_describes_an_idle_orbit() {
    let mut game = start(&[POND]);
    game.run_for(2.5);
    let summary = game.summary();

    let state: (&'static str, Option<&'static str>, Option<&'static str>) =
        (summary.screen, summary.outcome, summary.view);
    assert_eq!(state, ("playing", None, Some("space")));
    let times: [Option<u32>; 3] = [summary.tick, summary.seconds, summary.longest_idle];
    assert_eq!(times, [Some(150), Some(2), Some(2)]);
    let counts: [Option<u32>; 5] = [
        summary.shots_fired,
        summary.pings,
        summary.fish_saved,
        summary.crew_saved,
        summary.retries,
    ];
    assert_eq!(counts, [Some(0); 5]);
    let costs: [Option<f32>; 2] = [summary.fuel_burned, summary.damage];
    assert_eq!(costs, [Some(0.0); 2]);
    let ship: Option<ShipSummary> = summary.ship;
    let vitals: Option<[f32; 2]> = ship.map(|ship| [ship.fuel, ship.hull]);
    assert_eq!(vitals, Some([0.5, 1.0]));
    let score: Option<u32> = summary.score;
    assert_eq!(score, None);
    let goal: Option<String> = summary.goal;
    assert_eq!(goal.as_deref(), Some("Splash down"));
    let notices: Vec<String> = summary.notices;
    assert!(notices.is_empty(), "{notices:?}");
    let checksum: Option<String> = summary.checksum;
    assert_eq!(checksum.map(|digits| digits.len()), Some(16));
}

#[test]
fn a_summary_outside_a_mission_has_only_its_screen() {
    let mut summary = start(&[]).summary();
    let prompt: Option<&'static str> = summary.prompt;
    assert_eq!((summary.screen, prompt), ("title", None));
    summary.screen = "";
    assert_eq!(summary, Summary::default());
}

#[test]
fn a_ship_summary_follows_the_reference_orbit() {
    let mut game = start(&[TWO_BODY]);
    game.run_for(0.1);
    let ship = game.summary().ship.unwrap();
    // It starts at the top and goes clockwise, at radius 70 and speed 56.69.
    let motion: [f32; 4] = [ship.x, ship.y, ship.vx, ship.vy];
    let expected = Vec4::new(5.7, 69.8, 56.5, -4.6);
    assert!(Vec4::from_array(motion).abs_diff_eq(expected, 1.5), "{ship:?}");
    let heading: f32 = ship.heading;
    assert!(heading.abs() < 10.0, "{ship:?}");
}

#[test]
fn the_json_summary_has_every_released_key() {
    let (status, printed, errors) = command_line::tidewell(&["simulate", POND, "--seconds", "0.5"]);
    assert_eq!(status, 0, "{errors}");
    let mut game = start(&[POND]);
    game.run_for(0.5);
    assert_eq!(printed.trim_end(), serde_json::to_string(&game.summary()).unwrap());

    let playing: Value = serde_json::from_str(&printed).unwrap();
    let empty = serde_json::to_value(Summary::default()).unwrap();
    let keys = "screen outcome view tick ship shots_fired pings fish_saved crew_saved retries \
        seconds longest_idle fuel_burned damage medals score goal prompt notices checksum";
    for key in keys.split_whitespace() {
        // A key with no value is null, never left out.
        assert!(playing.get(key).is_some() && empty.get(key).is_some(), "{key}");
    }
    for key in ["x", "y", "vx", "vy", "heading", "fuel", "hull"] {
        assert!(playing["ship"][key].is_number(), "ship.{key}");
    }
}
