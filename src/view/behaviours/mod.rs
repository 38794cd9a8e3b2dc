//! What enemies are about to do, and what guards them. Each behaviour that shows has a file here.

mod dash;
mod drop;
mod gun;
mod haul;
mod intake;
mod mimic;
mod mine;
mod ram;
mod shield;
mod trawl;
mod watch;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        dash::plugin,
        drop::plugin,
        gun::plugin,
        haul::plugin,
        mimic::plugin,
        intake::plugin,
        mine::plugin,
        ram::plugin,
        shield::plugin,
        trawl::plugin,
        watch::plugin,
    ));
}
