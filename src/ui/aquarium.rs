//! Hides the HUD while the Aquarium has it turned off.

use bevy::prelude::*;
use tidewell_game::flow::Aquarium;
use tidewell_view::DrawSystems;

use super::IsHudHidden;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            follow_hud_switch.run_if(resource_exists::<Aquarium>),
            show_hud.run_if(resource_removed::<Aquarium>),
        )
            .before(DrawSystems::Prepare),
    );
}

fn follow_hud_switch(aquarium: Res<Aquarium>, mut is_hud_hidden: ResMut<IsHudHidden>) {
    is_hud_hidden.0 = !aquarium.hud;
}

fn show_hud(mut is_hud_hidden: ResMut<IsHudHidden>) {
    is_hud_hidden.0 = false;
}
