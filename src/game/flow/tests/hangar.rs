//! Owning more upgrades than the ship can have fitted.

use bevy::prelude::*;
use tidewell_content::{AssetFiles, Catalog};
use tidewell_sim::{Modifiers, PlayerAccess};

use super::Player;
use crate::input::Device;

/// A player in the hangar, whose released save has every medal and all ten upgrades of its day.
fn owning_everything() -> Player {
    let catalog = Catalog::load(&AssetFiles::BuiltIn).unwrap();
    let bought = catalog.upgrades.iter().filter(|it| !it.is_found).map(|it| it.id().to_string());
    let wins = catalog.campaign.iter().map(|id| {
        format!("[missions.{id}]\nwon = true\nmedals = [\"fuel\", \"time\", \"lives\"]\n")
    });
    let (bought, wins): (Vec<_>, String) = (bought.collect(), wins.collect());
    let mut player = Player::new(Device::Keyboard, &[]);
    let progress = format!("version = 2\nupgrades = {bought:?}\n{wins}[end]\n");
    std::fs::write(player.file("progress.toml"), progress).unwrap();
    player.restart(&[]);
    player.choose("Missions/Hangar");
    player
}

fn labels_noted<'a>(player: &'a Player, note: &str) -> Vec<&'a str> {
    let items = player.menu().page.items.iter();
    items.filter(|item| item.note == note).map(|item| &*item.label).collect()
}

#[test]
fn a_released_save_keeps_all_ten_upgrades_with_five_of_them_fitted() {
    let player = owning_everything();
    let fitted = labels_noted(&player, "Fitted");
    assert_eq!((fitted.len(), labels_noted(&player, "In store").len()), (5, 5));
    assert!(fitted.contains(&"Plating"), "{fitted:?}");
    assert_eq!(player.summary().notices, [""; 0]);
}

#[test]
fn a_sixth_upgrade_is_fitted_only_in_place_of_another_and_only_fitted_ones_work() {
    let mut player = owning_everything();
    player.choose("Siren");
    assert!(labels_noted(&player, "In store").contains(&"Siren"));
    player.choose("Plating");
    assert_eq!(labels_noted(&player, "Fitted").len(), 4);
    player.choose("Siren");
    player.restart(&["first-splash"]);
    let modifiers = player.app.world().primary::<Modifiers>();
    assert_eq!((modifiers.escort.gather, modifiers.tuning.ship.frailty), (600.0, 1.0));
}

#[test]
fn refunding_the_store_gives_back_all_that_it_cost_and_leaves_the_ship_as_it_is() {
    let mut player = owning_everything();
    let catalog = Catalog::load(&AssetFiles::BuiltIn).unwrap();
    player.choose("Refund the store");
    let fitted = player.career().fitted(&catalog);
    let spent: u32 = fitted.iter().map(|upgrade| upgrade.cost).sum();
    assert_eq!((fitted.len(), labels_noted(&player, "In store").len()), (5, 0));
    assert_eq!(player.career().salvage(&catalog), 20 * 4 - spent);
}
