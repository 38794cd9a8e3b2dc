use bevy::math::{Rect, Vec2};

use super::*;
use crate::math::field::DistanceField;
use crate::math::noise::unit;

fn scatter(count: u32, side: f32) -> Vec<Fish> {
    let fish = |id| Fish {
        id: FishId(id),
        position: (Vec2::new(unit(id, 1), unit(id, 2)) - 0.5) * side,
        velocity: Vec2::from_angle(unit(id, 3) * std::f32::consts::TAU) * 70.0,
        ..Fish::default()
    };
    (0..count).map(fish).collect()
}

#[test]
fn a_step_keeps_every_fish_whatever_their_number() {
    let water = Rect::new(-500.0, -500.0, 500.0, 500.0);
    let (rock, lure) = (DistanceField::new(water, &[]), Lure { slack: 200.0, ..Lure::default() });
    let around = Surroundings { rock: &rock, water, home: &lure, caller: &lure, stimuli: &[] };
    for count in [0, 1, 63, 64, 65, 1000] {
        let mut flock = Flock::new(scatter(count, 400.0));
        for _ in 0..30 {
            flock.step(&Temperament::default(), &around);
        }
        assert!(flock.fish.iter().all(|fish| water.contains(fish.position)));
        let mut ids: Vec<u32> = flock.fish.iter().map(|fish| fish.id.0).collect();
        ids.sort_unstable();
        assert_eq!(ids, (0..count).collect::<Vec<_>>());
    }
}
