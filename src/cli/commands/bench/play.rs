//! `tidewell bench play`: from a cold start to the end of a mission, a frame at a time.

use std::time::Instant;

use bevy::camera::visibility::RenderLayers;
use bevy::camera::{Hdr, RenderTarget};
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::render_resource::TextureFormat;
use tidewell_game::headless::options::CommonOptions;
use tidewell_sim::combat::Enemy;
use tidewell_sim::ocean::Dive;
use tidewell_sim::{Progress, Session, Warp};
use tidewell_view::{CameraView, FinalCamera};

use super::costs::FrameCosts;
use super::rig::{self, BenchApp};
use super::{Args, Report, milliseconds};
use crate::cli::commands::progress_bar;
use crate::cli::single_threaded::SingleThreadedPlugin;
use crate::cli::{Failure, rendered};

/// Seconds after which a mission that has not ended is stopped.
const LONGEST_MISSION_SECONDS: f64 = 1800.0;
/// Seconds for which the title screen is timed, when no mission is given.
const TITLE_SCREEN_SECONDS: f64 = 10.0;
const BASELINE_FRAMES: usize = 100;

/// Times every frame of the pilot's run, and then the baseline's empty frames.
pub fn time(common: &CommonOptions, args: &Args) -> Result<Report, Failure> {
    let (start, mut report, mut common) = (Instant::now(), Report::default(), common.clone());
    common.pilot = true;
    let mut rig = BenchApp::open(&common, args, common.launch(&args.start)?, 60)?;
    report.figure("first_picture_ms", start.elapsed().as_secs_f64() * 1000.0);

    let longest =
        if args.start.mission.is_some() { LONGEST_MISSION_SECONDS } else { TITLE_SCREEN_SECONDS };
    rig.progress = progress_bar::bar("Seconds played", args.seconds.map(|end| end as u64));
    let [mut all, mut dive, mut warp, mut boss] = [const { Vec::new() }; 4];
    let mut resident = vec![rig::resident_megabytes()];
    let mut slowest_time = 0.0;
    let mut slowest_frame = 0;
    for frame in 0..(args.seconds.unwrap_or(longest) * 60.0) as u32 {
        let (time, world) = (rig.time_frame()?, rig.app.world());
        if time > slowest_time {
            slowest_time = time;
            slowest_frame = frame;
        }
        all.push(time);
        dive.extend(world.contains_resource::<Dive>().then_some(time));
        warp.extend((world.resource::<Warp>().factor() == Warp::FASTEST).then_some(time));
        boss.extend(shows_boss(world).then_some(time));
        if frame.is_multiple_of(60) {
            resident.push(rig::resident_megabytes());
        }
        if world.resource::<Progress>().outcome.is_some() {
            break;
        }
    }

    for (name, times) in [("game", all), ("dive", dive), ("warp", warp), ("boss", boss)] {
        report.time(name, times);
    }
    FrameCosts::report(&mut rig.app, &mut report).map_err(|error| error.to_string())?;
    drop(rig);
    empty_frames(args.size, &mut report)?;
    report.figure("worst_frame_at_s", (slowest_frame / 60).into());
    resident.sort_by(f64::total_cmp);
    report.figure("resident_mb", resident[resident.len() - 1]);
    report.figure("median_resident_mb", resident[resident.len() / 2]);
    Ok(report)
}

fn shows_boss(world: &World) -> bool {
    let (catalog, view) = (&world.resource::<Session>().catalog, world.resource::<CameraView>());
    let seen = Rect::from_center_size(view.centre, view.size());
    world.try_query::<(&Enemy, &Transform)>().is_some_and(|mut enemies| {
        let mut bosses = enemies.iter(world).filter(|(it, _)| catalog[it.kind].boss.is_some());
        bosses.any(|(_, at)| seen.contains(at.translation.xy()))
    })
}

/// Times Bevy alone: one small sprite, and a second camera that copies the first one's picture. It
/// shares none of the game's drawing.
fn empty_frames(size: UVec2, report: &mut Report) -> Result<(), Failure> {
    let (start, mut app) = (Instant::now(), App::new());
    let assets = AssetPlugin { watch_for_changes_override: Some(false), ..default() };
    let engine = rendered::windowless().set(assets).disable::<LogPlugin>();
    app.add_plugins((engine, SingleThreadedPlugin, rig::plugin));
    app.finish();
    app.cleanup();
    let (world, copying) = (app.world_mut(), RenderLayers::layer(1));
    let picture = world.add_asset(Image::new_target_texture(
        size.x,
        size.y,
        TextureFormat::Rgba16Float,
        None,
    ));
    world.spawn((
        Camera2d,
        Hdr,
        Msaa::Off,
        Camera { order: -1, ..default() },
        RenderTarget::from(picture.clone()),
    ));
    world.spawn(Sprite::sized(Vec2::splat(32.0)));
    world.spawn((Camera2d, Hdr, Msaa::Off, FinalCamera, copying.clone()));
    world.spawn((Sprite::from_image(picture), copying));
    rendered::draw_to_image::<FinalCamera>(world, size)?;
    rig::get_ready(&mut app)?;
    report.figure("baseline_first_picture_ms", start.elapsed().as_secs_f64() * 1000.0);
    (0..BASELINE_FRAMES / 10).for_each(|_| app.update());
    report.time("baseline", (0..BASELINE_FRAMES).map(|_| milliseconds(|| app.update())).collect());
    Ok(())
}
