//! Where a frame's time goes: on the game's thread, on the renderer's, and in each camera on the GPU.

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
const STRIDE: u32 = 20;

pub fn plugin(app: &mut App) {
    let costs = Costs::default();
    let begin =
        |thread: usize| move |costs: Res<Costs>| costs.lock().began[thread] = Some(Instant::now());
    let end = |thread: usize| move |costs: Res<Costs>| costs.lock().end(thread);
    app.insert_resource(costs.clone()).add_systems(First, begin(0)).add_systems(Last, end(0));
    use DirectSystems::{Glow, Meshes, Present};
    app.sub_app_mut(RenderApp)
        .insert_resource(costs)
        .add_systems(ExtractSchedule, name_cameras)
        .add_systems(
            Render,
            (
                begin(1).before(RenderSystems::ExtractCommands),
                end(1).after(RenderSystems::Render).before(RenderSystems::Cleanup),
            ),
        )
        .add_systems(
            Direct,
            (
                stamp(None).before_ignore_deferred(Glow),
                stamp(Some("_glow")).after_ignore_deferred(Glow).before_ignore_deferred(Meshes),
                stamp(Some("")).after_ignore_deferred(Meshes).before_ignore_deferred(Present),
                stamp(Some("_post")).after_ignore_deferred(Present),
            ),
        );
}

#[derive(Resource, Clone, Default)]
pub struct Costs(Arc<Mutex<Ledger>>);

#[derive(Default)]
struct Ledger {
    began: [Option<Instant>; 2],
    threads: [Vec<f64>; 2],
    frame: u32,
    is_sampling: bool,
    cameras: EntityHashMap<String>,
    /// `None` on a GPU that keeps no time.
    queries: Option<QuerySet>,
    /// For each query, its frame and the name of the work that it ends, if any.
    stamps: Vec<(u32, Option<String>)>,
}

impl Ledger {
    fn end(&mut self, thread: usize) {
        self.threads[thread]
            .extend(self.began[thread].take().map(|it| it.elapsed().as_secs_f64() * 1000.0));
    }
}

impl Costs {
    fn lock(&self) -> MutexGuard<'_, Ledger> {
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
        *world.resource::<Self>().lock() =
            Ledger { queries: can_time.then(|| device.create_query_set(&descriptor)), ..default() };
    }

    pub fn report(app: &mut App, report: &mut Report) -> Result {
        let costs = app.world().resource::<Self>().clone();
        let queries = costs.lock().queries.take();
        // The renderer is a frame behind, and must have sent every stamp.
        (0..2).for_each(|_| app.update());
        let Ledger { threads: [game, renderer], stamps, .. } = std::mem::take(&mut *costs.lock());
        report.time("cpu_game", game);
        report.time("cpu_renderer", renderer);
        let Some(queries) = queries.filter(|_| !stamps.is_empty()) else { return Ok(()) };
        let times = read(app.world(), &queries, stamps.len() as u32)?;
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

fn name_cameras(costs: Res<Costs>, cameras: Extract<Query<(RenderEntity, &Name), With<Camera>>>) {
    let mut ledger = costs.lock();
    ledger.frame += 1;
    ledger.is_sampling = ledger.frame.is_multiple_of(STRIDE)
        && ledger.stamps.len() + 4 * cameras.iter().len() <= QUERY_SET_MAX_QUERIES as usize;
    if ledger.is_sampling {
        ledger.cameras = cameras
            .iter()
            .map(|(it, name)| (it, name.trim_end_matches(" camera").to_lowercase()))
            .collect();
    }
}

/// `ends` is added to the camera's name, for the work since the stamp before.
fn stamp(ends: Option<&'static str>) -> impl Fn(Res<Costs>, Res<CurrentView>, RenderContext) {
    move |costs, view, mut context| {
        let Ledger { is_sampling: true, queries: Some(queries), cameras, stamps, frame, .. } =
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

/// In milliseconds from the first.
fn read(world: &World, queries: &QuerySet, count: u32) -> Result<Vec<f64>> {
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
