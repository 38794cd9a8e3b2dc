//! The Aquarium's panel.

use bevy::prelude::*;
use tidewell_sim::Session;
use tidewell_sim::ocean::{Dive, Schools};

use super::Player;
use crate::flow::{Aquarium, Control};
use crate::input::Device;

fn fish(player: &Player) -> u32 {
    player.app.world().resource::<Schools>().iter().map(|school| school.count).sum()
}

#[test]
fn a_pad_chooses_each_ocean_a_species_and_a_number_and_swims_among_them() {
    let mut player = Player::new(Device::Gamepad, &["--fps", "20"]);
    player.choose("Aquarium");
    player.press("Pause");
    player.set("Fish", "2000");
    for ocean in ["Kelp", "Ice", "Vents", "Storm", "Abyss", "Reef"] {
        player.focus("Ocean");
        player.press("Right");
        assert_eq!(player.app.world().resource::<Dive>().ocean().name, ocean.to_lowercase());
        assert!((2000..2020).contains(&fish(&player)), "{}", fish(&player));
    }
    player.set("Species", "Tang");
    let world = player.app.world();
    let catalog = &world.resource::<Session>().catalog;
    assert!(
        world.resource::<Schools>().iter().all(|school| catalog[school.species].name == "tang")
    );

    player.choose("Swim");
    player.play("0 pad1 axis LeftStickY 1\n0 pad1 button LeftTrigger2 1", 8.0);
    assert_eq!(
        (player.summary().view, player.ship().hull),
        (Some("ocean"), 1.0),
        "there is no way out"
    );
}

#[test]
fn every_slider_moves_while_the_sea_lives_on() {
    let mut player = Player::new(Device::Keyboard, &["aquarium", "--fps", "20"]);
    player.press("Pause");
    player.set("Fish", "1000");
    let state = |player: &Player| {
        let it = player.app.world().resource::<Aquarium>();
        format!("{:?}", (&it.gaits, it.phase, it.water, it.ripple_map, it.distortion, it.show_map))
    };
    let (usual, tick) = (state(&player), player.summary().tick);
    for page in ["Wobble", "Water", "Displacement"] {
        player.set("Page", page);
        let dials = player.menu().page.items.iter().filter_map(|item| match &item.control {
            Control::Dial { scale, value, .. } => {
                Some((item.label.clone(), scale.share(*value) > 0.5))
            }
            _ => None,
        });
        for (label, high) in
            dials.filter(|(label, _)| !["Page", "Species"].contains(&&**label)).collect::<Vec<_>>()
        {
            let before = state(&player);
            player.focus(&label);
            player.press(if high { "Left" } else { "Right" });
            assert_ne!(state(&player), before, "{label}");
        }
    }
    player.choose("Reset the effects");
    assert!(state(&player) == usual && player.summary().tick > tick);
}
