//! Two players: joining, their devices, the turret, and their records.

use bevy::prelude::*;
use tidewell_sim::{Flies, PlayerAccess, Players, Turret};
use tidewell_testing::fixture;

use super::{Player, TWO_BODY};
use crate::flow::{CurrentPrompt, MissionList};
use crate::headless::ShipSummary;
use crate::input::{ActiveDevice, Bindings, Device, Table};
use crate::storage::Career;

const SEA: &str = fixture!("playground.ron");
const KNOCK: &str = "0 pad2 button LeftTrigger 1\n0.1 pad2 button RightTrigger 1";
const LET_GO: &str = "0 pad2 button LeftTrigger 0\n0 pad2 button RightTrigger 0";

/// Each way to share, and what takes the first player and the second to the right.
const PAIRINGS: [(&str, [&str; 2]); 4] = [
    ("Keyboard and gamepad", ["key D", "pad1"]),
    ("Gamepad and keyboard", ["pad1", "key D"]),
    ("Two gamepads", ["pad1", "pad2"]),
    ("One keyboard", ["key D", "key Right"]),
];

impl Player {
    fn paired(mission: &str, pairing: &str) -> Self {
        let mut player = Self::new(Device::Keyboard, &[mission]);
        player.pair_up(pairing);
        player
    }

    fn pair_up(&mut self, pairing: &str) {
        self.play("0 pad2 connect", 0.1);
        self.press("Pause");
        self.choose(&format!("Two players/{pairing}"));
        assert_eq!((self.summary().screen, self.ships().len()), ("playing", 2));
    }

    fn ships(&self) -> Vec<ShipSummary> {
        self.summary().ships.unwrap()
    }

    /// Which ships go right for a key, or for a pad's stick.
    fn moved_by(&mut self, input: &str) -> Vec<bool> {
        let before = self.ships();
        match input.starts_with("key") {
            true => self.play(&format!("0 {input} down\n0.3 {input} up"), 3.0),
            false => self
                .play(&format!("0 {input} axis LeftStickX 1\n0.3 {input} axis LeftStickX 0"), 3.0),
        }
        self.ships()
            .iter()
            .zip(before)
            .map(|(now, before)| (now.x - before.x).abs() > 5.0)
            .collect()
    }

    fn turret(&self) -> Vec2 {
        let world = self.app.world();
        world.get::<Turret>(**world.primary::<Flies>()).unwrap().aim
    }
}

#[test]
fn in_every_pairing_one_players_input_never_moves_the_other() {
    for (pairing, [first, second]) in PAIRINGS {
        let mut player = Player::paired(SEA, pairing);
        assert_eq!(player.moved_by(second), [false, true], "{pairing}");
        assert_eq!(player.moved_by(first), [true, false], "{pairing}");
    }
}

#[test]
fn a_scripts_second_pad_is_the_second_players_whatever_else_is_connected() {
    for plugs in
        ["0 pad2 connect", "0 pad2 connect\n0 pad1 connect", "0 pad1 connect\n0 pad2 connect"]
    {
        let mut player = Player::new(Device::Keyboard, &[SEA, "--players", "2"]);
        player.play(plugs, 3.0);
        assert_eq!(player.moved_by("pad2"), [false, true], "{plugs}");
    }
}

#[test]
fn a_free_pad_joins_only_by_both_bumpers_held_for_a_second() {
    for mission in [SEA, TWO_BODY, "aquarium", "expedition"] {
        let mut player = Player::new(Device::Keyboard, &[mission]);
        player.play("0 pad2 connect\n0.1 pad2 axis LeftStickX 0.1", 2.0);
        player.play(KNOCK, 0.9);
        player.play(LET_GO, 1.0);
        assert_eq!(player.ships().len(), 1, "{mission}");
        player.play(KNOCK, 1.3);
        assert_eq!(player.ships().len(), 2, "{mission}");
        let pads: Vec<_> =
            player.app.world().each_player().map(|it: &ActiveDevice| it.pad.is_some()).collect();
        assert!(pads[1] && player.summary().screen == "playing", "{mission}");
    }
}

#[test]
fn a_lone_player_who_holds_their_own_bumpers_stays_alone() {
    let mut player = Player::new(Device::Gamepad, &[SEA]);
    assert_eq!(player.moved_by("pad1"), [true]);
    player.play(&KNOCK.replace("pad2", "pad1"), 2.0);
    assert_eq!(player.ships().len(), 1);
}

#[test]
fn an_unplugged_pad_pauses_and_its_player_comes_back_on_any_free_one() {
    let mut player = Player::paired(SEA, "Two gamepads");
    player.play("0 pad2 disconnect", 0.2);
    assert_eq!(player.summary().screen, "paused");
    player.play("0 pad3 connect\n0.1 pad3 button North 1\n0.2 pad3 button North 0", 0.4);
    player.choose("Resume");
    assert_eq!(player.moved_by("pad3"), [false, true]);
    assert_eq!(player.moved_by("pad1"), [true, false]);

    player.play("0 pad3 disconnect", 0.2);
    player.choose("Two players/Player 2 leaves/Resume");
    assert_eq!(player.moved_by("pad1"), [true]);
}

#[test]
fn each_rebinds_their_own_half_and_a_lone_players_keys_are_untouched() {
    let mut player = Player::paired(SEA, "One keyboard");
    player.press("Pause");
    player.choose("Controls");
    player.set("Player", "2");
    player.choose("Swim right");
    player.key("D");
    assert_eq!(player.menu().page.title, "D is the other player's");
    player.press("Back");
    player.choose("Swim right");
    player.key("O");
    (0..2).for_each(|_| player.press("Back"));
    for _ in 0..2 {
        assert_eq!(player.moved_by("key O"), [false, true]);
        assert_eq!(player.moved_by("key Right"), [false, false]);
        player.restart(&[SEA]);
        assert_eq!(player.settings().bindings[Table::First], default());
        assert_eq!(player.moved_by("key O"), [false]);
        player.pair_up("One keyboard");
    }
}

#[test]
fn each_is_prompted_with_their_own_device() {
    let player = Player::paired(SEA, "Keyboard and gamepad");
    let world = player.app.world();
    let shown = world.resource::<Players>().iter().map(|it| {
        let (prompt, device, own) =
            world.entity(*it).components::<(&CurrentPrompt, &ActiveDevice, &Bindings)>();
        own.of(prompt.0.unwrap().actions[0], device.kind)[0].device()
    });
    assert_eq!(shown.collect::<Vec<_>>(), [Device::Keyboard, Device::Gamepad]);
}

#[test]
fn in_space_the_first_only_flies_and_the_second_has_the_gun_and_the_rope() {
    let mut player = Player::paired(fixture!("strays.ron"), "Keyboard and gamepad");
    let (heading, aim) = (player.ship().heading, player.turret());
    player.key("Space");
    assert!(!player.button_burns("RightTrigger2") && player.summary().shots_fired == Some(0));
    player.play("0 pad1 axis LeftStickY -1\n0.6 pad1 axis LeftStickY 0", 0.7);
    assert!(
        player.turret().y < -0.99 && player.turret() != aim && player.ship().heading == heading
    );
    player.button("RightTrigger");
    assert_eq!(player.summary().shots_fired, Some(1));

    let is_towing = |player: &Player| {
        player.app.world().resource::<tidewell_sim::Progress>().adrift.towing.is_some()
    };
    player.key("F");
    assert!(!is_towing(&player));
    player.button("South");
    assert!(is_towing(&player) && player.key_burns("W"));

    player.press("Pause");
    player.choose("Two players/Player 2 leaves/Resume");
    player.run_for(1.0);
    player.key("Space");
    assert!(is_towing(&player) && player.summary().shots_fired == Some(2));
}

#[test]
fn two_pilots_win_the_campaign_and_their_records_are_kept_apart() {
    let mut player = Player::new(Device::Keyboard, &["--pilot", "--players", "2", "--fps", "10"]);
    let ids = player.app.world().resource::<MissionList>().library.catalog.campaign.clone();
    player.choose("Play");
    for id in &ids {
        while player.summary().screen == "playing" {
            player.run_for(5.0);
            assert!(player.summary().seconds < Some(900), "{id}: {:?}", player.summary());
        }
        assert_eq!((player.summary().outcome, player.ships().len()), (Some("won"), 2), "{id}");
        player.run_for(1.0);
        player.press("Confirm");
    }
    player.restart(&[]);
    let career = player.app.world().resource::<Career>();
    for id in &ids {
        let record = career.record(id).unwrap();
        let [(class, bests)] = Vec::from_iter(&record.bests)[..] else {
            panic!("{id}: {record:?}")
        };
        assert!(record.won && class.is_pair, "{id}");
        assert_eq!((bests.scores.len(), bests.seconds.len()), (1, 1), "{id}");
    }
    let bests = player.file("ghosts").read_dir().unwrap().map(|it| it.unwrap().file_name());
    let are_of_pair: Vec<_> = bests.map(|name| name.to_string_lossy().contains("-pair")).collect();
    assert_eq!(are_of_pair, vec![true; ids.len() * 2]);
}
