//! Sending bodies to the GPU: only those that show, in 32 bytes each, packed on many threads.
//!
//! An `Image` would be allocated and copied whole in every frame. Instead the main world and
//! the render world swap one set of parcels for another, and each parcel is written into its place.

use bevy::prelude::*;
use bevy::render::render_asset::RenderAssets;
use bevy::render::renderer::RenderQueue;
use bevy::render::texture::GpuImage;
use bevy::render::{MainWorld, Render, RenderApp, RenderSystems};
use bevy::tasks::ComputeTaskPool;
use bytemuck::{Pod, Zeroable};

use super::{BEAT_WRAP, Finish, Shoal, Wobbler};
use crate::effects::table;

/// The most bodies in a parcel. A smaller job costs more to hand to a thread than to do.
const PARCEL: usize = 32_768;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<BodyChunks>().add_systems(PostUpdate, pack);
    if let Some(render) = app.get_sub_app_mut(RenderApp) {
        render
            .init_resource::<BodyChunks>()
            .add_systems(ExtractSchedule, swap)
            .add_systems(Render, deliver.in_set(RenderSystems::PrepareResources));
    }
}

/// A [`Wobbler`] as `wobble.wgsl` unpacks it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Packed {
    position: Vec2,
    length: f32,
    direction: [i16; 2],
    beat: u16,
    /// The upper half of an `f32`.
    light: u16,
    kind: u16,
    variety: u8,
    effort: u8,
    bend: i16,
    roll: i16,
    finish: Finish,
}

impl From<&Wobbler> for Packed {
    #[inline]
    fn from(body: &Wobbler) -> Self {
        let signed = |share: f32| (share * 32_767.0) as i16;
        Self {
            position: body.position,
            length: body.length,
            direction: [signed(body.direction.x), signed(body.direction.y)],
            beat: (body.beat * (65_536.0 / BEAT_WRAP)) as i64 as u16,
            light: (body.light.to_bits().wrapping_add(0x8000) >> 16) as u16,
            kind: body.kind as u16,
            variety: (body.variety * 255.0) as u8,
            effort: (body.effort * 128.0) as u8,
            bend: signed(body.bend),
            roll: signed(body.roll),
            finish: body.finish,
        }
    }
}

/// Where a shoal's bodies go.
#[derive(Component)]
pub(super) struct BodyTable {
    table: AssetId<Image>,
    capacity: usize,
    /// How many went there this frame.
    pub shown: usize,
}

impl BodyTable {
    pub fn new(table: AssetId<Image>, capacity: usize) -> Self {
        Self { table, capacity, shown: 0 }
    }
}

#[derive(Default)]
struct BodyChunk {
    table: AssetId<Image>,
    /// Its place in that table, in bodies.
    first: usize,
    bodies: Vec<Packed>,
}

impl BodyChunk {
    fn fill(&mut self, bodies: &[Wobbler]) {
        self.bodies.clear();
        self.bodies.extend(bodies.iter().filter(|body| body.length != 0.0).map(Packed::from));
    }
}

#[derive(Resource, Default)]
pub(super) struct BodyChunks(Vec<BodyChunk>);

pub(super) fn pack(
    mut shoals: Query<(&Shoal, &Visibility, &mut BodyTable)>,
    mut parcels: ResMut<BodyChunks>,
) {
    let needed = |hold: &BodyTable| hold.capacity.div_ceil(PARCEL);
    parcels.0.resize_with(shoals.iter().map(|(.., hold)| needed(hold)).sum(), default);
    let mut unused = &mut parcels.0[..];
    for (shoal, visibility, mut hold) in &mut shoals {
        let Some(own) = unused.split_off_mut(..needed(&hold)) else { return };
        let most = if visibility == Visibility::Hidden { 0 } else { hold.capacity };
        let mut shares = shoal.bodies[..shoal.bodies.len().min(most)].chunks(PARCEL);
        match own {
            [only] => only.fill(shares.next().unwrap_or_default()),
            _ => drop(ComputeTaskPool::get().scope(|scope| {
                for parcel in &mut *own {
                    let share = shares.next().unwrap_or_default();
                    scope.spawn(async move { parcel.fill(share) });
                }
            })),
        }
        hold.shown = 0;
        for parcel in own {
            (parcel.table, parcel.first) = (hold.table, hold.shown);
            hold.shown += parcel.bodies.len();
        }
    }
}

fn swap(mut main: ResMut<MainWorld>, mut parcels: ResMut<BodyChunks>) {
    std::mem::swap(&mut *parcels, &mut *main.resource_mut());
}

fn deliver(parcels: Res<BodyChunks>, images: Res<RenderAssets<GpuImage>>, queue: Res<RenderQueue>) {
    for parcel in parcels.0.iter().filter(|parcel| !parcel.bodies.is_empty()) {
        if let Some(GpuImage { texture, .. }) = images.get(parcel.table) {
            table::write(&queue, texture, parcel.first, &parcel.bodies);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_just_past_its_range_keeps_its_sign() {
        let body =
            Wobbler { direction: Vec2::X * 1.01, bend: -1.2, roll: 3.0, ..Wobbler::zeroed() };
        let packed = Packed::from(&body);
        assert_eq!([packed.direction[0], packed.bend, packed.roll], [i16::MAX, i16::MIN, i16::MAX]);
    }
}
