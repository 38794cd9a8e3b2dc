//! Random inputs through every screen.

use std::collections::HashSet;

use bevy::prelude::*;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::{POND, Player};
use crate::flow::{Cell, MenuPointer, Screen};
use crate::input::Device;

const KEYS: &str =
    "Down Down Down Up Left Right Right Enter Enter Enter Escape Delete W Space R Tab F Period";
const BUTTONS: &str =
    "DPadDown DPadDown DPadUp DPadRight South South East West Start Select RightTrigger2";

fn flail(player: &mut Player, rng: &mut Pcg32) {
    let (held, row) = (rng.random_range(0.0..0.12), rng.random_range(0..40));
    let mut pick = |names: &'static str| *names.split(' ').collect::<Vec<_>>().choose(rng).unwrap();
    let (key, button, rare) = (
        pick(KEYS),
        pick(BUTTONS),
        pick(
            "pad1_disconnect pad1_connect pad1_connect window_unfocus pad1_axis_LeftStickY_-1 pad1_axis_LeftStickY_0 mouse_Left_down mouse_Left_up",
        ),
    );
    let script = match rng.random_range(0..20) {
        0..9 => format!("0 key {key} down\n{held} key {key} up"),
        9..15 => format!("0 pad1 button {button} 1\n{held} pad1 button {button} 0"),
        15 => format!("0 {}", rare.replace('_', " ")),
        _ => {
            let cell = Cell { row: row % (player.menu().page.items.len() + 1), column: row % 4 };
            let events = [
                MenuPointer::Click(cell),
                MenuPointer::Click(cell),
                MenuPointer::Clear(cell),
                MenuPointer::Slide(cell.row, 0.1),
                MenuPointer::Scroll(1),
            ];
            player.app.world_mut().write_message(*events.choose(rng).unwrap());
            String::new()
        }
    };
    player.play(&script, 0.08);
}

fn screen(player: &Player) -> Screen {
    **player.app.world().resource::<State<Screen>>()
}

/// By the fixed keys alone, whatever has been rebound.
fn find_the_title(player: &mut Player) {
    player.play("0 pad1 connect\n0 pad1 axis LeftStickY 0", 7.0);
    for step in 0..12 {
        let can_quit = player.menu().page.items.iter().any(|item| item.label == "Quit to title");
        match screen(player) {
            Screen::Title => return,
            Screen::Playing => player.key(["Escape", "Backspace", "F10"][step % 3]),
            _ if can_quit => player.choose("Quit to title"),
            Screen::Tank => player.set("Page", "Tank"),
            _ => player.press("Back"),
        }
    }
    panic!("a dead end at {:?}: {:?}", screen(player), player.settings().bindings);
}

#[test]
fn no_inputs_panic_or_lead_to_a_dead_end() {
    let mut seen = HashSet::new();
    let starts: [&[&str]; 4] =
        [&[], &["first-splash", "--checkpoint", "2", "--pilot"], &["aquarium"], &[POND]];
    let mut doors = ["Missions/Hangar", "Controls", "Missions/Your own missions", "Settings"]
        .into_iter()
        .chain(["Expedition", "Missions", "Aquarium"])
        .cycle();
    for (seed, start) in (0..8).zip(starts.iter().cycle()) {
        let mut player = Player::new(Device::Keyboard, &[start, &["--fps", "25"][..]].concat());
        if start.contains(&"--pilot") {
            player.run_to_end();
        }
        let mut rng = Pcg32::seed_from_u64(seed);
        for round in 0..4 {
            if round > 0 {
                player.choose(doors.next().unwrap());
            }
            for _ in 0..150 {
                seen.insert(screen(&player));
                flail(&mut player, &mut rng);
                // A vast tank only makes the test slow.
                let vast = player
                    .menu()
                    .page
                    .eyebrow
                    .strip_suffix(" fish")
                    .is_some_and(|fish| fish.len() > 5);
                if vast || player.app.should_exit().is_some() {
                    player.restart(&["--fps", "25"]);
                }
            }
            find_the_title(&mut player);
        }
        let settings = player.settings().clone();
        player.restart(&[]);
        assert_eq!(
            (player.settings(), player.summary().notices),
            (&settings, vec![]),
            "seed {seed}"
        );
    }
    assert!(seen.len() >= 11, "{seen:?}");
}
