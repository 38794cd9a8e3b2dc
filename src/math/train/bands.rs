//! Sorts a train into bands, one for each species, so that each can be seen.

use super::Follower;

/// The most bands. Any further species share them.
pub(super) const MOST_BANDS: usize = 32;
/// The share of a band's width that is left empty, to part it from the next.
const GAP_SHARE: f32 = 0.22;

/// Gives each fish its band, and its lane within that. A band's width grows with the square root of
/// its room, so that a rare species still shows. Returns the room that all the fish take.
pub(super) fn arrange(followers: &mut [Follower]) -> f32 {
    let slot = |fish: &Follower| fish.tag.species % MOST_BANDS;
    let mut rooms = [0.0_f32; MOST_BANDS];
    followers.iter().for_each(|fish| rooms[slot(fish)] += fish.tag.room);
    let whole_width: f32 = rooms.iter().map(|room| room.sqrt()).sum();
    let widths = rooms.map(|room| room.sqrt() / whole_width);

    let (mut starts, mut places) = ([0.0; MOST_BANDS], [0; MOST_BANDS]);
    let (mut start, mut bands) = (0.0, 0);
    for slot in (0..MOST_BANDS).filter(|slot| rooms[*slot] > 0.0) {
        starts[slot] = start;
        places[slot] = bands;
        start += widths[slot];
        bands += 1;
    }
    let gap = if bands > 1 { GAP_SHARE } else { 0.0 };
    for fish in followers {
        let slot = slot(fish);
        fish.band = places[slot];
        fish.lane = starts[slot] + widths[slot] * (gap / 2.0 + fish.girth * (1.0 - gap));
    }
    rooms.iter().sum()
}
