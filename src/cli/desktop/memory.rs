//! Has large blocks go back to the system when they are freed. Otherwise each resize of the window
//! and each piece of music would leave the game at its high-water mark.

use bevy::render::RenderPlugin;
use bevy::render::settings::{MemoryHints, WgpuSettings};
use bevy::tasks::block_on;
use wgpu::{Backends, DeviceType, Instance};

/// In bytes. It is the smallest that wgpu allocates in.
const BLOCK: u32 = 4 << 20;

/// Left alone, glibc raises its idea of a large block to the largest that it has seen freed.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code, reason = "the allocator's settings have no safe interface")]
pub fn return_large_blocks() {
    // SAFETY: `mallopt` takes two numbers, and holds the allocator's lock while it stores them.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, BLOCK.cast_signed());
        libc::mallopt(libc::M_TRIM_THRESHOLD, BLOCK.cast_signed());
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn return_large_blocks() {}

/// A software driver keeps textures in the game's own memory, so there wgpu's pools are small. On a
/// GPU they stay large, since allocating is slow.
pub fn renderer() -> RenderPlugin {
    let mut settings = WgpuSettings::default();
    let adapters = block_on(Instance::default().enumerate_adapters(Backends::PRIMARY));
    if adapters.iter().all(|adapter| adapter.get_info().device_type == DeviceType::Cpu) {
        let suballocated_device_memory_block_size = BLOCK.into()..BLOCK.into();
        settings.memory_hints = MemoryHints::Manual { suballocated_device_memory_block_size };
    }
    RenderPlugin { render_creation: settings.into(), ..RenderPlugin::default() }
}
