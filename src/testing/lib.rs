//! What the tests of every crate share.

use bevy::app::App;
use bevy::ecs::schedule::ScheduleLabel;
use proptest::test_runner::{Config, RngSeed};

/// For property tests, which then draw the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// The pairs of systems whose order Bevy may choose though it matters, if either is the game's.
pub fn ambiguities(app: &mut App, label: impl ScheduleLabel) -> Vec<[String; 2]> {
    app.world_mut().schedule_scope(label, |world, schedule| {
        schedule.initialize(world).expect("the schedule has no cycle");
        let name = |key| {
            let mut systems = schedule.systems().into_iter().flatten();
            let (_, system) = systems.find(|(other, _)| *other == key).expect("it is scheduled");
            system.name().to_string()
        };
        let conflicts = schedule.graph().conflicting_systems();
        let pairs = conflicts.iter().map(|(first, second, _)| [name(*first), name(*second)]);
        pairs.filter(|pair| pair.iter().any(|name| name.starts_with("tidewell"))).collect()
    })
}

/// The path of a file of the checkout, for a crate in a folder of `src`.
#[macro_export]
macro_rules! in_checkout {
    ($path:expr) => {
        concat!(env!("CARGO_MANIFEST_DIR"), "/../../", $path)
    };
}

/// The path of a file in `tests/fixtures`.
#[macro_export]
macro_rules! fixture {
    ($name:literal) => {
        $crate::in_checkout!(concat!("tests/fixtures/", $name))
    };
}
