//! A machine on legs, which works as well with the sea gone from round it.

use bevy::prelude::*;
use tidewell_content::BehaviourKind;

use super::AddBehaviour;

pub(super) fn plugin(app: &mut App) {
    app.add_behaviour(BehaviourKind::Stands, |_, enemy| enemy.tactics.aloft = true);
}
