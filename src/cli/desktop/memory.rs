//! Has large blocks go back to the system when they are freed. Otherwise each resize of the window
//! would leave the game at its high-water mark.

use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::settings::{MemoryHints, WgpuSettings};
use bevy::tasks::{AsyncComputeTaskPool, block_on};
use bevy::window::WindowResized;
use tidewell_view::WarmingUp;
use wgpu::{Backends, DeviceType, Instance};

/// The size of a large block, in bytes. It is the smallest block that wgpu allocates.
const LARGE_BLOCK_BYTES: u32 = 4 << 20;

/// Fixes the size from which freed blocks go back to the system. Left alone, glibc raises that size
/// to the largest block that it has seen freed.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code, reason = "the allocator's settings have no safe interface")]
pub fn return_large_blocks() {
    // SAFETY: `mallopt` takes two numbers, and holds the allocator's lock while it stores them.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, LARGE_BLOCK_BYTES.cast_signed());
        libc::mallopt(libc::M_TRIM_THRESHOLD, LARGE_BLOCK_BYTES.cast_signed());
    }
}

/// Does nothing, since only glibc on Linux has its allocator adjusted.
#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn return_large_blocks() {}

/// Seconds after the last resize, or the last picture to load, at which what it freed is given
/// back.
const TRIM_DELAY: f32 = 1.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Last, (trim.run_if(resource_removed::<WarmingUp>), trim_once_settled));
}

fn trim_once_settled(
    time: Res<Time<Real>>,
    (mut resizes, mut pictures): (MessageReader<WindowResized>, MessageReader<AssetEvent<Image>>),
    mut left: Local<Option<f32>>,
) {
    let loaded =
        pictures.read().filter(|it| matches!(it, AssetEvent::LoadedWithDependencies { .. }));
    *left = if resizes.read().count() + loaded.count() > 0 {
        Some(TRIM_DELAY)
    } else {
        left.map(|it| it - time.delta_secs())
    };
    if left.take_if(|it| *it <= 0.0).is_some() {
        trim();
    }
}

fn trim() {
    AsyncComputeTaskPool::get().spawn(async { return_small_blocks() }).detach();
}

/// glibc keeps free pages in the middle of its heaps until it is asked.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code, reason = "the allocator has no safe interface for this")]
fn return_small_blocks() {
    // SAFETY: `malloc_trim` takes a number, and holds each heap's lock while it looks at it.
    unsafe { libc::malloc_trim(0) };
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
fn return_small_blocks() {}

/// Bevy's `RenderPlugin`, with memory hints that suit the adapter. A software driver keeps textures
/// in the game's own memory, so there wgpu's pools are small. On a GPU they stay large, since
/// allocating is slow.
pub fn renderer() -> RenderPlugin {
    let mut settings = WgpuSettings::default();
    let adapters = block_on(Instance::default().enumerate_adapters(Backends::PRIMARY));
    if adapters.iter().all(|adapter| adapter.get_info().device_type == DeviceType::Cpu) {
        let suballocated_device_memory_block_size =
            LARGE_BLOCK_BYTES.into()..LARGE_BLOCK_BYTES.into();
        settings.memory_hints = MemoryHints::Manual { suballocated_device_memory_block_size };
    }
    RenderPlugin { render_creation: settings.into(), ..RenderPlugin::default() }
}
