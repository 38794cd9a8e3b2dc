use bevy::math::{Rect, Vec2};
use fearless_simd::Level;

use super::super::workers::Workers;
use super::{Fish, FishId, Flock, Lure, Stimulus, Surroundings, Temperament};
use crate::field::DistanceField;
use crate::noise::unit;

fn scatter(count: u32, side: f32) -> Vec<Fish> {
    let fish = |id| Fish {
        id: FishId(id),
        position: (Vec2::new(unit(id, 1), unit(id, 2)) - 0.5) * side,
        velocity: Vec2::from_angle(unit(id, 3) * std::f32::consts::TAU) * 70.0,
        ..Fish::default()
    };
    (0..count).map(fish).collect()
}

fn at_peace<'a>(rock: &'a DistanceField, water: Rect, lure: &'a Lure) -> Surroundings<'a> {
    Surroundings { rock, water, home: lure, stimuli: &[], currents: &[] }
}

#[test]
fn a_step_keeps_every_fish_whatever_their_number() {
    let water = Rect::new(-500.0, -500.0, 500.0, 500.0);
    let (rock, lure) = (DistanceField::new(water, &[]), Lure { slack: 200.0, ..Lure::default() });
    let around = at_peace(&rock, water, &lure);
    for count in [0, 1, 63, 64, 65, 1000] {
        let mut flock = Flock::new(scatter(count, 400.0));
        for _ in 0..30 {
            flock.step(&Temperament::default(), &around, &Workers::ALONE);
        }
        assert!(flock.fish.iter().all(|fish| water.contains(fish.position)));
        let mut ids: Vec<u32> = flock.fish.iter().map(|fish| fish.id.0).collect();
        ids.sort_unstable();
        assert_eq!(ids, (0..count).collect::<Vec<_>>());
    }
}

#[test]
fn the_widest_and_the_narrowest_vectors_give_the_same_bits_on_any_number_of_threads() {
    let water = Rect::new(-900.0, -900.0, 900.0, 900.0);
    let boulder = vec![Vec2::new(100.0, 0.0), Vec2::new(400.0, 50.0), Vec2::new(200.0, 300.0)];
    let (rock, lure) =
        (DistanceField::new(water, &[boulder]), Lure { slack: 500.0, ..Lure::default() });
    let stimuli = &[Stimulus { radius: 200.0, push: 900.0, fright: 1.0, ..Stimulus::default() }];
    let currents =
        &[crate::current::Current { from: water.min, to: Vec2::ZERO, width: 300.0, speed: 99.0 }];
    let around = Surroundings { rock: &rock, water, home: &lure, stimuli, currents };
    let [narrow, wide] = [(Level::baseline(), 1), (Level::new(), 3)].map(|(level, threads)| {
        let (mut flock, workers) =
            (Flock::new(scatter(12_000, 1200.0)), Workers::new(threads.try_into().ok()));
        (0..40).for_each(|_| flock.step_at(level, &Temperament::default(), &around, &workers));
        flock.fish
    });
    assert!(narrow == wide);
}

#[test]
fn a_search_finds_exactly_the_fish_that_are_near() {
    let water = Rect::new(-500.0, -500.0, 500.0, 500.0);
    let (rock, lure) = (DistanceField::new(water, &[]), Lure { slack: 300.0, ..Lure::default() });
    let around = at_peace(&rock, water, &lure);
    let mut flock = Flock::new(scatter(3000, 800.0));
    for step in 0..50 {
        flock.step(&Temperament::default(), &around, &Workers::ALONE);
        let (centre, radius) =
            (Vec2::new(unit(step, 4), unit(step, 5)) * 400.0, unit(step, 6) * 150.0);
        let near = flock.fish.iter().filter(|fish| fish.position.distance(centre) < radius);
        assert_eq!(flock.near(centre, radius).count(), near.count());
    }
}
