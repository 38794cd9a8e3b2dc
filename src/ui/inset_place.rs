//! Where the entry inset stands: beside the end of the path, and clear of the planet that it
//! describes.
//!
//! Everything here is in UI pixels from the middle of the picture, with y up.

use bevy::prelude::*;

/// The gap between the inset and the planet.
const GAP: f32 = 24.0;
/// The inset keeps this far from the edges of the picture. The other panels are at the top and the
/// bottom.
const MARGIN: Vec2 = Vec2::new(20.0, 125.0);
/// The ship counts as a circle of this radius.
const SHIP_RADIUS: f32 = 30.0;

/// What the inset must stand beside, or keep off.
#[derive(Debug)]
pub(super) struct Surroundings {
    /// The size of the picture.
    pub picture: Vec2,
    /// Where the ship is.
    pub ship: Vec2,
    /// Where the path ends. Far ahead, this is where the planet will be, and not where it is.
    pub path_end: Vec2,
    /// Where the planet's centre is now.
    pub planet: Vec2,
    /// The planet's radius, with its atmosphere.
    pub planet_radius: f32,
}

/// How far a circle reaches into `area`.
fn overlap(area: Rect, centre: Vec2, radius: f32) -> f32 {
    let outside = (centre - area.center()).abs() - area.half_size();
    let distance = outside.max(Vec2::ZERO).length() + outside.max_element().min(0.0);
    (radius - distance).max(0.0)
}

/// The middle of an inset of this `size`. It stays near its `previous` place while that is as good
/// as any.
pub(super) fn place_inset(size: Vec2, previous: Option<Vec2>, around: &Surroundings) -> Vec2 {
    let Surroundings { picture, ship, path_end, planet, planet_radius } = *around;
    let room = ((picture - size) / 2.0 - MARGIN).max(Vec2::ZERO);
    let middle = if planet.distance(path_end) < planet_radius * 2.0 { planet } else { path_end };
    let offset = size / 2.0 + planet_radius + GAP;
    let beside = |centre: Vec2| [1.0, -1.0].map(|side| path_end.with_x(centre.x + side * offset.x));
    let above_and_below = [1.0, -1.0].map(|side| path_end.with_y(middle.y + side * offset.y));
    let places = [beside(middle), above_and_below, beside(planet)].into_iter().flatten();

    // With no previous place, it begins on the far side of the planet from the ship.
    let preferred = previous.unwrap_or(beside(middle)[usize::from(path_end.x < ship.x)]);
    let cost = |place: &Vec2| {
        let area = Rect::from_center_size(*place, size);
        let covered = overlap(area, planet, planet_radius) * 4.0
            + overlap(area, path_end, GAP)
            + overlap(area, ship, SHIP_RADIUS);
        // Covering a pixel costs as much as moving across the whole picture.
        covered + place.distance(preferred) / picture.x
    };
    let within_picture = places.map(|place| place.clamp(-room, room));
    within_picture.min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or(preferred)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(tidewell_testing::seeded(512))]

        #[test]
        fn it_never_covers_the_planet_that_it_describes(
            x in -640.0..640.0_f32,
            y in -360.0..360.0_f32,
            planet_radius in 10.0..250.0_f32,
            bearing in 0.0..6.3_f32,
            previous in -500.0..500.0_f32,
        ) {
            let (planet, outward) = (Vec2::new(x, y), Vec2::from_angle(bearing) * planet_radius);
            let around = Surroundings {
                picture: Vec2::new(1280.0, 720.0),
                ship: planet + outward.perp() * 1.2,
                path_end: planet + outward,
                planet,
                planet_radius,
            };
            let size = Vec2::new(264.0, 156.0);
            let place = place_inset(size, Some(Vec2::X * previous), &around);
            prop_assert_eq!(overlap(Rect::from_center_size(place, size), planet, planet_radius), 0.0);
        }
    }
}
