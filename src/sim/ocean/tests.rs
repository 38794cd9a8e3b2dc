//! The fish of the first mission, while it is played.

use super::intake::Spill;
use super::{Dive, Intake, Schools};
use crate::Simulation;
use crate::sim::Progress;

#[test]
fn thousands_of_fish_stay_in_open_water_and_the_harvesters_catch_is_all_set_free() {
    let mut game = Simulation::new(["first-splash", "--checkpoint", "1", "--pilot"]).unwrap();
    let mut most_caught = 0;
    game.run_until(22.0, |world| {
        let (dive, schools) = (world.resource::<Dive>(), world.resource::<Schools>());
        let stocked: usize = schools.iter().map(|school| school.count as usize).sum();
        let swimming = schools.iter().flat_map(|school| school.visible()).inspect(|fish| {
            let at = fish.position;
            assert!(
                dive.depth(at) > 0.0 && dive.sea().terrain().field.distance(at) > 0.0,
                "{fish:?}"
            );
        });
        let caught: usize =
            world.iter_entities().filter_map(|it| it.get::<Intake>().map(Intake::caught)).sum();
        let pouring = world.iter_entities().any(|it| it.contains::<Spill>());
        let accounted = swimming.count() + caught;
        assert!(stocked >= 5000 && (accounted == stocked || pouring), "{accounted} of {stocked}");
        most_caught = most_caught.max(caught);
        false
    });
    assert!(most_caught > 50, "{most_caught}");
    assert_eq!(game.app.world().resource::<Progress>().fish_freed as usize, most_caught);
}

#[test]
fn fish_are_saved_only_by_being_called_to_the_sanctuary() {
    let saved = |script: &str| {
        let mut game = Simulation::new(["moonfall", "--checkpoint", "1", "--fps", "10"]).unwrap();
        game.feed("3 key KeyS down\n3.6 key KeyS up\n3 key KeyA down\n4 key KeyA up").unwrap();
        game.feed(script).unwrap();
        game.run_for(14.0);
        game.summary().fish_saved.unwrap()
    };
    assert_eq!(saved(""), 0);
    assert!(saved("4.5 key KeyE down") > 100);
}
