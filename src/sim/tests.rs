//! What holds of the tick as a whole.

use bevy::prelude::*;
use strum::IntoEnumIterator;
use tidewell_content::BehaviourKind;
use tidewell_testing::ambiguities;

use crate::combat::BehaviourAttachers;
use crate::progress::Progress;
use crate::tick::SimTick;

/// The simulation alone, before any mission has begun.
fn simulation() -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, crate::plugin));
    app.finish();
    app
}

#[test]
fn no_two_systems_of_a_tick_are_in_an_ambiguous_order() {
    let mut app = simulation();
    assert_eq!(ambiguities(&mut app, SimTick), Vec::<[String; 2]>::new());

    app.add_systems(SimTick, |_: ResMut<Progress>| {});
    assert!(!ambiguities(&mut app, SimTick).is_empty(), "a system in no set is caught");
}

#[test]
fn every_behaviour_has_a_plugin() {
    let app = simulation();
    for kind in BehaviourKind::iter() {
        assert!(app.world().resource::<BehaviourAttachers>().contains_key(&kind), "{kind:?}");
    }
}
