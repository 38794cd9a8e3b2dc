//! Where a frame's time goes: on the game's thread, on the renderer's, and in each camera on the
//! GPU.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use bevy::render::renderer::{CurrentView, RenderContext, RenderDevice, RenderQueue};
use bevy::render::sync_world::RenderEntity;
use bevy::render::{Extract, Render, RenderApp, RenderSystems};
use tidewell_effects::{Direct, DirectSystems};
use wgpu::{BufferUsages, Features, QUERY_SET_MAX_QUERIES, QuerySet};

use super::report::Report;

/// The GPU is timed in one frame of this many, until there is no room for more.
const GPU_SAMPLE_STRIDE: u32 = 20;
/// The indexes of the two threads in `Timings`.
const GAME_THREAD: usize = 0;
const RENDER_THREAD: usize = 1;

pub fn plugin(app: &mut App) {
    let costs = FrameCosts::default();
    let begin = |thread: usize| {
        move |costs: Res<FrameCosts>| costs.lock().began[thread] = Some(Instant::now())
    };
    let end = |thread: usize| move |costs: Res<FrameCosts>| costs.lock().end(thread);
    app.insert_resource(costs.clone())
        .add_systems(First, begin(GAME_THREAD))
        .add_systems(Last, end(GAME_THREAD));
    use DirectSystems::{Glow, Meshes, Present};
    app.sub_app_mut(RenderApp)
        .insert_resource(costs)
        .add_systems(ExtractSchedule, name_cameras)
        .add_systems(
            Render,
            (
                begin(RENDER_THREAD).before(RenderSystems::ExtractCommands),
                end(RENDER_THREAD).after(RenderSystems::Render).before(RenderSystems::Cleanup),
            ),
        )
        .add_systems(
            Direct,
            (
                write_timestamp_system(None).before_ignore_deferred(Glow),
                write_timestamp_system(Some("_glow"))
                    .after_ignore_deferred(Glow)
                    .before_ignore_deferred(Meshes),
                write_timestamp_system(Some(""))
                    .after_ignore_deferred(Meshes)
                    .before_ignore_deferred(Present),
                write_timestamp_system(Some("_post")).after_ignore_deferred(Present),
            ),
        );
}

/// The timings so far, shared between the game's thread and the renderer's.
#[derive(Resource, Clone, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub struct FrameCosts(Arc<Mutex<Timings>>);

/// The data behind the lock of `FrameCosts`.
#[derive(Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Default))]
struct Timings {
    /// When each thread began its current frame.
    began: [Option<Instant>; 2],
    /// The milliseconds that each thread spent on each frame.
    threads: [Vec<f64>; 2],
    /// How many frames have been sent to the renderer.
    frame: u32,
    /// Whether the GPU is being timed in this frame.
    is_sampling: bool,
    /// Each camera's name, by its entity in the render world.
    cameras: EntityHashMap<String>,
    /// The GPU's timestamp queries. It is `None` on a GPU that cannot record them.
    #[cfg_attr(feature = "inspect", reflect(ignore))]
    queries: Option<QuerySet>,
    /// For each query, its frame and the name of the work that it ends, if any.
    stamps: Vec<(u32, Option<String>)>,
}

impl Timings {
    fn end(&mut self, thread: usize) {
        self.threads[thread]
            .extend(self.began[thread].take().map(|it| it.elapsed().as_secs_f64() * 1000.0));
    }
}

impl FrameCosts {
    fn lock(&self) -> MutexGuard<'_, Timings> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Forgets the frames so far.
    pub fn begin(world: &World) {
        let device = world.resource::<RenderDevice>().wgpu_device();
        let descriptor = wgpu::QuerySetDescriptor {
            label: None,
            ty: wgpu::QueryType::Timestamp,
            count: QUERY_SET_MAX_QUERIES,
        };
        let can_time = device
            .features()
            .contains(Features::TIMESTAMP_QUERY | Features::TIMESTAMP_QUERY_INSIDE_ENCODERS);
        *world.resource::<Self>().lock() = Timings {
            queries: can_time.then(|| device.create_query_set(&descriptor)),
            ..default()
        };
    }

    /// Adds the timings of both threads, and of each pass on the GPU, to `report`.
    pub fn report(app: &mut App, report: &mut Report) -> Result {
        let costs = app.world().resource::<Self>().clone();
        let queries = costs.lock().queries.take();
        // The renderer is a frame behind, and must have sent every stamp.
        (0..2).for_each(|_| app.update());
        let Timings { threads: [game, renderer], stamps, .. } = std::mem::take(&mut *costs.lock());
        report.time("cpu_game", game);
        report.time("cpu_renderer", renderer);
        let Some(queries) = queries.filter(|_| !stamps.is_empty()) else { return Ok(()) };
        let times = read_timestamps(app.world(), &queries, stamps.len() as u32)?;
        let (mut passes, mut frames) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::<_, f64>::new());
        for ((frame, name), span) in stamps.into_iter().skip(1).zip(times.windows(2)) {
            if let Some(name) = name {
                passes.entry(name).or_default().push(span[1] - span[0]);
                *frames.entry(frame).or_default() += span[1] - span[0];
            }
        }
        report.time("gpu", frames.into_values().collect());
        // Only the last camera has a glow, and anything after its meshes.
        passes.retain(|name, _| name.starts_with("final") || !name.contains('_'));
        passes.into_iter().for_each(|(name, times)| report.time(format!("gpu_{name}"), times));
        Ok(())
    }
}

fn name_cameras(
    costs: Res<FrameCosts>,
    cameras: Extract<Query<(RenderEntity, &Name), With<Camera>>>,
) {
    let mut timings = costs.lock();
    timings.frame += 1;
    timings.is_sampling = timings.frame.is_multiple_of(GPU_SAMPLE_STRIDE)
        && timings.stamps.len() + 4 * cameras.iter().len() <= QUERY_SET_MAX_QUERIES as usize;
    if timings.is_sampling {
        timings.cameras = cameras
            .iter()
            .map(|(it, name)| (it, name.trim_end_matches(" camera").to_lowercase()))
            .collect();
    }
}

/// Makes a system that records a GPU timestamp. The work since the previous one is reported under
/// the camera's name followed by `ends`, or left out if that is `None`.
fn write_timestamp_system(
    ends: Option<&'static str>,
) -> impl Fn(Res<FrameCosts>, Res<CurrentView>, RenderContext) {
    move |costs, view, mut context| {
        let Timings { is_sampling: true, queries: Some(queries), cameras, stamps, frame, .. } =
            &mut *costs.lock()
        else {
            return;
        };
        context.command_encoder().write_timestamp(queries, stamps.len() as u32);
        stamps.push((
            *frame,
            ends.zip(cameras.get(&view.0)).map(|(part, camera)| format!("{camera}{part}")),
        ));
    }
}

/// Reads the GPU's timestamps back, in milliseconds from the first.
fn read_timestamps(world: &World, queries: &QuerySet, count: u32) -> Result<Vec<f64>> {
    let (device, queue) =
        (world.resource::<RenderDevice>().wgpu_device(), world.resource::<RenderQueue>());
    let size = u64::from(count * wgpu::QUERY_SIZE);
    let buffer = |usage| {
        device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size,
            usage,
            mapped_at_creation: false,
        })
    };
    let (resolved, readable) = (
        buffer(BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC),
        buffer(BufferUsages::MAP_READ | BufferUsages::COPY_DST),
    );
    let mut encoder = device.create_command_encoder(&default());
    encoder.resolve_query_set(queries, 0..count, &resolved, 0);
    encoder.copy_buffer_to_buffer(&resolved, 0, &readable, 0, size);
    queue.submit([encoder.finish()]);
    let (mapped, mapping) = std::sync::mpsc::channel();
    readable.map_async(wgpu::MapMode::Read, .., move |result| _ = mapped.send(result));
    device.poll(wgpu::PollType::wait_indefinitely())?;
    mapping.recv()??;
    let ticks: Vec<u64> = readable
        .get_mapped_range(..)
        .as_chunks()
        .0
        .iter()
        .map(|it| u64::from_le_bytes(*it))
        .collect();
    let period = f64::from(queue.get_timestamp_period()) / 1e6;
    Ok(ticks.iter().map(|it| it.wrapping_sub(ticks[0]) as f64 * period).collect())
}
