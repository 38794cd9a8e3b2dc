//! Sends bodies to the GPU: only those that show and have changed, in 32 bytes each, packed on many
//! threads.
//!
//! An `Image` would be allocated and copied whole in every frame. Instead the main world and
//! the render world swap one set of parcels for another, and each parcel is written into its place.

use std::ops::Range;

use bevy::prelude::*;
use bevy::render::render_asset::RenderAssets;
use bevy::render::renderer::RenderQueue;
use bevy::render::texture::GpuImage;
use bevy::render::{MainWorld, Render, RenderApp, RenderSystems};
use bevy::tasks::ComputeTaskPool;
use bytemuck::{Pod, Zeroable};

use super::{BEAT_WRAP, Finish, Shoal, Wobbler};
use crate::table;

/// The most bodies in a parcel. A smaller job costs more to hand to a thread than to do.
const PARCEL_BODIES: usize = 32_768;
/// A shoal is drawn in about this many pieces.
const TARGET_PIECES: usize = 128;
/// The fewest strips in a piece, unless the whole shoal has fewer.
const MIN_STRIPS_PER_PIECE: usize = 256;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Parcels>().add_systems(PostUpdate, pack_bodies);
    if let Some(render) = app.get_sub_app_mut(RenderApp) {
        render
            .init_resource::<Parcels>()
            .add_systems(ExtractSchedule, swap_parcels)
            .add_systems(Render, upload_parcels.in_set(RenderSystems::PrepareResources));
    }
}

/// A [`Wobbler`] as `wobble.wgsl` unpacks it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct PackedBody {
    position: Vec2,
    length: f32,
    direction: [i16; 2],
    beat: u16,
    /// The brightness, as the upper 16 bits of an `f32`.
    light: u16,
    kind: u16,
    variety: u8,
    effort: u8,
    bend: i16,
    roll: i16,
    finish: Finish,
}

impl From<&Wobbler> for PackedBody {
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

/// The layout of the texture that holds a shoal's bodies. Each parcel has a stretch of its own, and
/// fills it from the start.
#[derive(Component)]
pub(super) struct BodyTable {
    table: AssetId<Image>,
    /// The number of bodies that the texture has room for.
    pub capacity: usize,
    /// The strips in a piece. No piece lies in two stretches.
    pub strips_per_piece: usize,
    /// How many places of each stretch are filled.
    filled: Vec<usize>,
}

impl BodyTable {
    pub fn new(table: AssetId<Image>, capacity: usize) -> Self {
        let strips_per_piece = (capacity / TARGET_PIECES)
            .next_power_of_two()
            .clamp(MIN_STRIPS_PER_PIECE, PARCEL_BODIES);
        let filled = vec![0; capacity.div_ceil(PARCEL_BODIES)];
        Self { table, capacity, strips_per_piece: strips_per_piece.min(capacity), filled }
    }

    /// Returns whether the table's slot at `place` was given a body when its stretch was last
    /// packed.
    pub fn is_filled(&self, place: usize) -> bool {
        place % PARCEL_BODIES < self.filled[place / PARCEL_BODIES]
    }
}

/// The packed bodies for one stretch of a `BodyTable`, on their way to the GPU.
#[derive(Default)]
struct Parcel {
    table: AssetId<Image>,
    /// Its stretch of that table, in bodies.
    stretch: Range<usize>,
    bodies: Vec<PackedBody>,
}

impl Parcel {
    fn fill(&mut self, all: &[Wobbler], strips_per_piece: usize) {
        let own = all[..all.len().min(self.stretch.end)].iter().skip(self.stretch.start);
        self.bodies.extend(own.filter(|body| body.length != 0.0).map(PackedBody::from));
        // A piece is drawn whole. The very first always is, so that its pipeline is ready.
        let count = self.bodies.len().max(usize::from(self.stretch.start == 0));
        self.bodies.resize(
            count.next_multiple_of(strips_per_piece).min(self.stretch.len()),
            PackedBody::zeroed(),
        );
    }
}

/// One frame's parcels. The main world and the render world each have a set.
#[derive(Resource, Default)]
pub(super) struct Parcels(Vec<Parcel>);

/// Packs the changed stretches of each shoal that is not hidden into parcels, in parallel if there
/// are several, and notes how full each is.
pub(super) fn pack_bodies(
    mut shoals: Query<(&Shoal, &Visibility, &mut BodyTable)>,
    mut parcels: ResMut<Parcels>,
) {
    parcels.0.iter_mut().for_each(|parcel| parcel.bodies.clear());
    let mut used = 0;
    for (shoal, _, mut body_table) in
        shoals.iter_mut().filter(|(_, it, _)| *it != Visibility::Hidden)
    {
        let firsts = (0..body_table.capacity).step_by(PARCEL_BODIES);
        let stretches = firsts.map(|first| first..body_table.capacity.min(first + PARCEL_BODIES));
        let is_stale = |stretch: &Range<usize>| {
            let overlaps = |it: &Range<usize>| it.start < stretch.end && stretch.start < it.end;
            shoal.changed.as_ref().is_none_or(|changed| changed.iter().any(overlaps))
        };
        let first = used;
        for stretch in stretches.filter(is_stale) {
            if used == parcels.0.len() {
                parcels.0.push(default());
            }
            parcels.0[used].table = body_table.table;
            parcels.0[used].stretch = stretch;
            used += 1;
        }
        let strips_per_piece = body_table.strips_per_piece;
        match &mut parcels.0[first..used] {
            [only] => only.fill(&shoal.bodies, strips_per_piece),
            own => drop(ComputeTaskPool::get().scope(|scope| {
                for parcel in own {
                    scope.spawn(async move { parcel.fill(&shoal.bodies, strips_per_piece) });
                }
            })),
        }
        for parcel in &parcels.0[first..used] {
            body_table.filled[parcel.stretch.start / PARCEL_BODIES] = parcel.bodies.len();
        }
    }
    parcels.0.truncate(shoals.iter().map(|(.., body_table)| body_table.filled.len()).sum());
}

fn swap_parcels(mut main: ResMut<MainWorld>, mut parcels: ResMut<Parcels>) {
    std::mem::swap(&mut *parcels, &mut *main.resource_mut());
}

fn upload_parcels(
    parcels: Res<Parcels>,
    images: Res<RenderAssets<GpuImage>>,
    queue: Res<RenderQueue>,
) {
    for parcel in parcels.0.iter().filter(|parcel| !parcel.bodies.is_empty()) {
        if let Some(GpuImage { texture, .. }) = images.get(parcel.table) {
            table::write(&queue, texture, parcel.stretch.start, &parcel.bodies);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_stretches_with_a_change_are_sent_and_the_others_stay_drawn() {
        ComputeTaskPool::get_or_init(default);
        let (mut world, count) = (World::new(), 2 * PARCEL_BODIES + 10);
        world.init_resource::<Parcels>();
        let shoal = Shoal::new(default(), [], vec![Wobbler::new(0, 9.0, 0); count]);
        let shoal = world.spawn((shoal, BodyTable::new(default(), count))).id();
        let sent = |world: &mut World| {
            world.run_system_cached(pack_bodies).unwrap();
            let parcels = world.resource::<Parcels>().0.iter().filter(|it| !it.bodies.is_empty());
            parcels.map(|it| (it.stretch.start, it.bodies.len())).collect::<Vec<_>>()
        };
        assert_eq!(
            sent(&mut world),
            [(0, PARCEL_BODIES), (PARCEL_BODIES, PARCEL_BODIES), (2 * PARCEL_BODIES, 10)]
        );

        let (mut own, gone) =
            (world.get_mut::<Shoal>(shoal).unwrap(), PARCEL_BODIES + 1..2 * PARCEL_BODIES);
        own.bodies[gone.clone()].iter_mut().for_each(|body| body.length = 0.0);
        own.changed = Some(vec![gone]);
        let strips_per_piece = world.get::<BodyTable>(shoal).unwrap().strips_per_piece;
        assert_eq!(sent(&mut world), [(PARCEL_BODIES, strips_per_piece)]);
        let places = [
            PARCEL_BODIES - strips_per_piece,
            PARCEL_BODIES,
            PARCEL_BODIES + strips_per_piece,
            2 * PARCEL_BODIES,
        ];
        let body_table = world.get::<BodyTable>(shoal).unwrap();
        assert_eq!(places.map(|it| body_table.is_filled(it)), [true, true, false, true]);
    }

    #[test]
    fn a_value_just_past_its_range_keeps_its_sign() {
        let body =
            Wobbler { direction: Vec2::X * 1.01, bend: -1.2, roll: 3.0, ..Wobbler::zeroed() };
        let packed = PackedBody::from(&body);
        assert_eq!([packed.direction[0], packed.bend, packed.roll], [i16::MAX, i16::MIN, i16::MAX]);
    }
}
