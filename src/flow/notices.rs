//! Warnings shown to the player.

use std::fmt::Display;

use bevy::prelude::*;

use crate::sim::Place;
use crate::sim::space::Plight;

/// Every warning of the run, oldest first.
#[derive(Resource, Default, Deref)]
pub struct Notices(Vec<String>);

impl Notices {
    pub fn show(&mut self, notice: impl Display) {
        self.0.push(notice.to_string());
    }
}

pub(super) fn watch_plight(
    place: Res<Place>,
    plight: Option<Res<Plight>>,
    mut told: Local<Plight>,
    mut notices: ResMut<Notices>,
) {
    let plight = plight.filter(|_| *place == Place::Space).map_or(Plight::None, |plight| *plight);
    if std::mem::replace(&mut *told, plight) != plight {
        match plight {
            Plight::None => {}
            Plight::Overheating => notices.show("The hull is overheating."),
            Plight::AsteroidAhead => notices.show("Asteroid ahead."),
            Plight::Stranded => notices.show("Stranded: the tank is empty."),
            Plight::Leaving => notices.show("You are leaving the system."),
        }
    }
}
