//! What holds of the tick as a whole.

use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use strum::IntoEnumIterator;

use super::combat::{Attachers, Enemy};
use super::*;
use crate::Simulation;
use crate::content::BehaviourKind;

const GAUNTLET: &str = "tests/fixtures/gauntlet.ron";

/// The pairs of systems whose order Bevy may choose though it matters, if either is the game's.
fn ambiguities(world: &World, label: impl ScheduleLabel) -> Vec<[String; 2]> {
    let schedule = world.resource::<Schedules>().get(label).unwrap();
    let name =
        |key| schedule.systems().unwrap().find(|(it, _)| *it == key).unwrap().1.name().to_string();
    let pairs = schedule.graph().conflicting_systems().iter().map(|(a, b, _)| [name(*a), name(*b)]);
    pairs.filter(|pair| pair.iter().any(|name| name.starts_with("tidewell"))).collect()
}

#[test]
fn no_two_systems_of_a_step_are_in_an_ambiguous_order() {
    let mut game = Simulation::new(["first-splash"]).unwrap();
    game.run_for(0.1);
    for label in
        [SimTick.intern(), WriteCommands.intern(), FixedUpdate.intern(), FixedPostUpdate.intern()]
    {
        assert_eq!(ambiguities(game.app.world(), label), Vec::<[String; 2]>::new(), "{label:?}");
    }

    game.app.add_systems(SimTick, |_: ResMut<Progress>| {});
    game.run_for(0.1);
    assert!(!ambiguities(game.app.world(), SimTick).is_empty(), "a system in no set is caught");
}

#[test]
fn every_behaviour_has_a_plugin() {
    let game = Simulation::new([]).unwrap();
    for kind in BehaviourKind::iter() {
        assert!(game.app.world().resource::<Attachers>().contains_key(&kind), "{kind:?}");
    }
}

#[test]
fn a_run_is_the_same_however_entity_ids_are_shifted() {
    #[derive(Component)]
    struct Litter;

    let run = |littered: bool| {
        let mut game = Simulation::new([GAUNTLET, "--pilot", "--limited"]).unwrap();
        // As the picture does, it takes ids and gives some back between ticks.
        let litter =
            |mut commands: Commands, old: Query<Entity, With<Litter>>, enemies: Query<&Enemy>| {
                old.iter().step_by(3).for_each(|entity| commands.entity(entity).despawn());
                commands.spawn_batch((0..=enemies.count()).map(|_| (Litter, Transform::default())));
            };
        game.app.add_systems(Update, litter.run_if(move || littered));
        game.run_for(60.0);
        game.summary()
    };
    let (clean, littered) = (run(false), run(true));
    assert!(clean.retries > Some(0), "{clean:?}");
    assert_eq!(clean, littered);
}
