//! An import adds to what a player has, takes nothing away without a word, and says if it falls short.

use std::fs;

use tidewell_content::StableId;
use tidewell_testing::fixture;

use super::Player;
use super::runs::{runs_on_offer, with_run_under_way};
use super::saving::{assert_continues_mid_dive, mid_dive, only_notice};
use crate::input::Device;
use crate::storage::{Career, Quality};

/// A career that has earned 4 salvage, and spent it on `upgrades`.
fn career_with(upgrades: &str) -> String {
    format!(
        "version = 2\nupgrades = [{upgrades}]\n[missions.first-splash]\nwon = true\n\
         medals = [\"fuel\", \"time\", \"lives\"]\n[end]\n"
    )
}

fn player_with(upgrades: &str) -> Player {
    let mut player = Player::new(Device::Keyboard, &[]);
    fs::write(player.file("progress.toml"), career_with(upgrades)).unwrap();
    player.restart(&[]);
    player
}

fn fitted(player: &Player) -> Vec<String> {
    player.career().upgrades.iter().map(StableId::to_string).collect()
}

#[test]
fn a_file_is_taken_for_settings_by_what_it_holds_and_not_by_its_name() {
    let own = "[audio]\nmusic = 0.3\n";
    let mut player = Player::with_settings(Device::Keyboard, own, &[]);
    let foreign = "[audio]\nmusic = 1\ndevice = 2\n[network]\nport = 80\nretries = 3\n";
    for text in ["", "version = 1\n", "[editor]\ntabs = 4\n", foreign] {
        player.open("settings (1).toml", text);
        assert!(
            player.summary().notices.pop().unwrap().contains("is not a file of Tidewell's"),
            "{text}"
        );
        assert_eq!(player.settings().volume.music, 0.3);
        assert_eq!([player.read("settings.toml"), player.read("settings.toml.bak")], [own; 2]);
    }
    player.open("from my laptop.toml", "[audio]\nmusic = 0.6\n");
    assert_eq!(player.settings().volume.music, 0.6);
    assert_eq!(player.read("settings.toml.old-1"), own);
}

#[test]
fn the_pictures_quality_stays_this_machines() {
    let own = "[picture]\nquality = \"low\"\nrender_scale = 0.5\nauto_scale = true\n";
    let mut player = Player::with_settings(Device::Keyboard, own, &[]);
    player.open(
        "settings.toml",
        "[picture]\nquality = \"high\"\nwindow = \"fullscreen\"\ntext_size = 2\n",
    );
    player.restart(&[]);
    let video = player.settings().video;
    assert_eq!((video.quality, video.render_scale, video.auto_scale), (Quality::Low, 0.5, true));
    assert_eq!(video.text_size, 2.0);
}

#[test]
fn upgrades_never_add_up_to_more_than_the_salvage() {
    let mut player = player_with("\"triple pulse\"");
    player.open("progress.toml", career_with("\"ram prow\""));
    assert!(only_notice(&player).contains("too little salvage to fit Ram prow"));
    assert_eq!(fitted(&player), ["triple pulse"]);

    let mut player = player_with("\"siren\"");
    player.open("progress.toml", career_with("\"long tank\""));
    assert_eq!(fitted(&player), ["long tank", "siren"]);

    let mut player = player_with("");
    player.choose("Missions/Hangar");
    fs::write(player.file("progress.toml"), career_with("\"ram prow\"")).unwrap();
    player.choose("Triple pulse");
    player.restart(&[]);
    assert_eq!(fitted(&player), ["triple pulse"]);
}

#[test]
fn an_older_export_never_replaces_a_run_that_has_got_farther() {
    let mut player = with_run_under_way("3");
    let older = player.export();
    let farther = player.read(Career::FILE).replace("system = 1", "system = 2");
    fs::write(player.file(Career::FILE), farther).unwrap();
    player.restart(&[]);
    player.open("saves.toml", older);
    assert_eq!(runs_on_offer(&mut player), ["System 2 of seed 0003"]);

    player.open("saves.toml", with_run_under_way("42").export());
    assert!(only_notice(&player).contains("System 1 of seed 0042 is set aside"));
    assert_eq!(runs_on_offer(&mut player), ["System 2 of seed 0003", "System 1 of seed 0042"]);
}

#[test]
fn the_files_mission_in_hand_is_always_taken_and_yours_is_set_aside() {
    for checkpoint in ["0", "1"] {
        let mut other = Player::new(Device::Keyboard, &["moonfall", "--checkpoint", checkpoint]);
        other.restart(&[]);
        let mut player = mid_dive();
        player.restart(&[]);
        player.open("saves.toml", other.export());
        assert!(only_notice(&player).contains("first-splash is set aside"));
        player.restart(&[]);
        assert_eq!(player.menu().page.items[0].note, "Moonfall");
        player.choose("Missions/First Splash/Go on");
        player.restart(&[]);
        assert_continues_mid_dive(&mut player);
    }
}

#[test]
fn missions_keep_their_names_and_are_neither_doubled_nor_hidden() {
    let (mut player, pond) =
        (Player::new(Device::Keyboard, &[]), fs::read_to_string(super::POND).unwrap());
    let names = ["Bo's reef (v1.2).ron", "LOUD.RON"];
    fs::create_dir(player.file("missions")).unwrap();
    names.iter().for_each(|name| fs::write(player.file("missions").join(name), &pond).unwrap());
    let listed = |player: &Player| {
        let paths = player.app.world().resource::<crate::storage::Store>().missions();
        Vec::from_iter(paths.iter().map(|it| it.file_name().unwrap().to_str().unwrap().to_owned()))
    };
    let exported = player.export();
    player.open("saves.toml", exported.clone());
    assert_eq!(listed(&player), names);

    fs::write(player.file("missions/LOUD.RON"), format!("// Edited.\n{pond}")).unwrap();
    for _ in 0..2 {
        player.open("saves.toml", exported.clone());
        assert_eq!(listed(&player), [names[0], "LOUD (2).ron", names[1]]);
    }
    assert!(only_notice(&player).contains("LOUD (2).ron"));
    assert!(player.read("missions/LOUD.RON").starts_with("// Edited."));
}

#[test]
fn an_import_after_the_storage_was_cleared_stores_everything() {
    let mut player = player_with("\"siren\"");
    player.choose("Settings/Vsync/Back/Controls/Thrust");
    player.key("T");
    player.choose("Back");
    let (exported, settings, career) =
        (player.export(), player.settings().clone(), player.career().clone());
    fs::remove_dir_all(player.folder.path()).unwrap();
    player.open("saves.toml", exported);
    player.restart(&[]);
    assert_eq!((player.settings(), player.career()), (&settings, &career));
}

#[test]
fn an_export_holds_what_another_copy_has_won_since_this_one_opened() {
    let mut older = Player::new(Device::Keyboard, &[]);
    fs::write(older.file("progress.toml"), career_with("\"siren\"")).unwrap();
    let mut elsewhere = Player::new(Device::Keyboard, &[]);
    elsewhere.open("saves.toml", older.export());
    assert!(elsewhere.career().has_passed("first-splash"));
    assert_eq!(fitted(&elsewhere), ["siren"]);
}

#[test]
fn an_import_that_cannot_store_everything_says_so_and_keeps_the_progress() {
    let ghost = include_str!(fixture!("ghost-2.toml"));
    let progress = career_with("");
    let files =
        format!("\"ghosts/salt.toml\" = '''{ghost}'''\n\"progress.toml\" = '''{progress}'''");
    let mut player = Player::new(Device::Keyboard, &[]);
    // A file where the folder should be stops even root.
    fs::write(player.file("ghosts"), "").unwrap();
    player.open("saves.toml", format!("version = 1\n[files]\n{files}\n[end]\n"));
    assert!(only_notice(&player).starts_with("Only part of the saves could be stored"));
    player.restart(&[]);
    assert!(player.career().has_passed("first-splash"));
}
