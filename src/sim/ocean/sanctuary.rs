//! Fish that are led to the reef stay there, saved.

use bevy::prelude::*;

use super::{Dive, Schools};
use crate::math::flock::Fish;
use crate::sim::{Cue, Happening, Progress};

pub(super) fn shelter(
    dive: Res<Dive>,
    mut schools: ResMut<Schools>,
    mut progress: ResMut<Progress>,
    mut cues: MessageWriter<Cue>,
) {
    let Some(sanctuary) = dive.sea().sanctuary else { return };
    // Fish that only wander through are not saved: they have to be led.
    let is_led_in = |fish: &mut Fish| {
        fish.called > 0.0 && fish.position.distance(sanctuary.at) < sanctuary.radius
    };
    for school in &mut schools.0 {
        let before = school.sheltered.fish.len();
        let arrivals = school.free.fish.extract_if(.., is_led_in);
        school.sheltered.fish.extend(arrivals.map(|fish| Fish { called: 0.0, fear: 0.0, ..fish }));
        if let Some(newcomer) = school.sheltered.fish.get(before) {
            progress.sheltered.insert(school.placed, school.sheltered.fish.len() as u32);
            cues.write(Happening::FishSheltered.at_rest(newcomer.position));
        }
    }
}
