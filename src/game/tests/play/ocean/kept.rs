//! What a retry, a second dive and a skip to a checkpoint each keep.

use bevy::prelude::*;
use tidewell_game::headless::SteppedGame;
use tidewell_sim::combat::{Enemy, Health};
use tidewell_sim::ocean::{Pickup, Pod};
use tidewell_sim::{CheckpointKind, Entry, Progress, arrive};

use super::Tank;

fn count<T: Component>(tank: &mut Tank) -> usize {
    tank.app.world_mut().query::<&T>().iter(tank.world()).count()
}

fn wreck_all<T: Component>(tank: &mut Tank) {
    let mut all = tank.app.world_mut().query_filtered::<&mut Health, With<T>>();
    all.iter_mut(tank.app.world_mut()).for_each(|mut health| health.take_hit(f32::MAX));
    tank.run_for(0.1);
}

fn go(tank: &mut Tank, to: CheckpointKind) {
    arrive(tank.app.world_mut(), to);
    tank.run_for(0.1);
}

#[test]
fn a_lost_pod_and_a_taken_pickup_are_gone_on_the_next_dive_and_back_after_a_retry() {
    let mut tank = Tank::new(
        r#"pods: [(name: "Pod", at: (0, -790))], pickups: [(kind: Aegis, at: (200, -700))]"#,
    );
    let spoil = |tank: &mut Tank| {
        tank.tap("F");
        wreck_all::<Pod>(tank);
        tank.swim_to([200.0, -700.0]);
        assert_eq!((count::<Pod>(tank), count::<Pickup>(tank)), (0, 0));
    };
    spoil(&mut tank);
    tank.hold("R", 1.0);
    assert_eq!((count::<Pod>(&mut tank), count::<Pickup>(&mut tank)), (1, 1));

    spoil(&mut tank);
    go(&mut tank, CheckpointKind::Breach(default()));
    go(&mut tank, CheckpointKind::Plunge(default(), Entry::GENTLE));
    assert_eq!((count::<Pod>(&mut tank), count::<Pickup>(&mut tank)), (0, 0));
}

#[test]
fn a_destroyed_patrol_is_still_gone_after_a_dive() {
    let mut tank = Tank(SteppedGame::new(["the-warden"]).unwrap());
    assert_eq!(tank.all("picket").len(), 2);
    wreck_all::<Enemy>(&mut tank);
    let tephra = tidewell_math::rails::BodyId(1);
    go(&mut tank, CheckpointKind::Plunge(tephra, Entry::GENTLE));
    go(&mut tank, CheckpointKind::Breach(tephra));
    assert!(tank.all("picket").is_empty() && tank.summary().view == Some("space"));
}

#[test]
fn a_retry_begins_with_the_weapon_loaded() {
    let mut tank = Tank::new("");
    tank.take_weapon("Charge");
    tank.feed("0 key R down\n0.3 key Space down\n0.35 key Space up").unwrap();
    assert!(tank.within(1.5, |tank| tank.summary().retries == Some(1)));
    tank.tap("Space");
    assert_eq!(tank.summary().shots_fired, Some(2));
}

#[test]
fn a_checkpoint_past_a_shelter_has_its_fish_saved() {
    let game = SteppedGame::new(["moonfall", "--checkpoint", "2"]).unwrap();
    let sheltered: u32 = game.app.world().resource::<Progress>().fish.sheltered.values().sum();
    assert!(sheltered == 1500 && game.summary().fish_saved == Some(1500), "{:?}", game.summary());
}
