//! What keeps a run the same each time, outside the tick itself.

use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use tidewell_game::headless::SteppedGame;
use tidewell_sim::WriteCommands;
use tidewell_sim::combat::Enemy;
use tidewell_testing::{ambiguities, fixture};

#[test]
fn no_two_systems_of_a_step_are_in_an_ambiguous_order() {
    let mut game = SteppedGame::new(["first-splash"]).unwrap();
    for label in [WriteCommands.intern(), FixedUpdate.intern(), FixedPostUpdate.intern()] {
        assert_eq!(ambiguities(&mut game.app, label), Vec::<[String; 2]>::new(), "{label:?}");
    }
}

#[test]
fn a_run_is_the_same_however_entity_ids_are_shifted() {
    #[derive(Component)]
    struct Litter;

    let run = |littered: bool| {
        let mut game = SteppedGame::new([
            fixture!("gauntlet.ron"),
            "--pilot",
            "--limited",
            "--difficulty",
            "rough",
        ])
        .unwrap();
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

#[test]
fn an_inspector_finds_every_entity_of_a_run_by_name() {
    for mission in [fixture!("gauntlet.ron"), "the-long-swim", "icebreaker", "the-foundry"] {
        let mut game = SteppedGame::new([mission, "--pilot", "--fps", "10"]).unwrap();
        for _ in 0..10 {
            game.run_for(5.0);
            let world = game.app.world_mut();
            let mut unnamed = world.query_filtered::<Entity, (With<Transform>, Without<Name>)>();
            for entity in unnamed.iter(world) {
                let parts: Vec<_> =
                    world.inspect_entity(entity).unwrap().map(|it| it.name()).collect();
                assert_eq!(parts, [], "{mission} has an entity with no name");
            }
        }
    }
}
