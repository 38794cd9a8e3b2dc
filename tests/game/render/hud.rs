//! What the HUD shows, at 1280 by 720.

use bevy::prelude::*;

use super::Picture;
use super::whole_game::capture_at;

fn picture(arguments: &[&str]) -> Picture {
    let (status, mut pictures, errors) =
        capture_at("1280x720", &[arguments, &["--at", "1"]].concat());
    assert_eq!(status, 0, "{errors}");
    pictures.remove(0)
}

fn is_ivory(picture: &Picture, x: u32, y: u32) -> bool {
    let Srgba { red, green, blue, .. } = picture.0.get_color_at(x, y).unwrap().to_srgba();
    red > 0.9 && green > 0.9 && (0.8..0.94).contains(&blue)
}

#[test]
#[ignore = "needs a Vulkan driver; scripts/test runs it"]
fn the_keycaps_of_a_stop_and_a_comma_are_not_blank() {
    // The prompt shows the key that turns the short way, which here is to the right.
    let [stop, comma] = ["Period", "Comma"].map(|key| {
        let folder = tempfile::tempdir().unwrap();
        let keys = format!("[keyboard]\nturn_right = [{key:?}]\nwarp_up = []\nwarp_down = []");
        std::fs::write(folder.path().join("settings.toml"), keys).unwrap();
        let picture = picture(&["first-splash", "--data-dir", folder.path().to_str().unwrap()]);
        // Ink is dark, with a key's ivory on every side of it.
        let is_ink = |&(x, y): &(u32, u32)| {
            let around = [(x - 7, y), (x + 7, y), (x, y - 7), (x, y + 7)];
            picture.0.get_color_at(x, y).unwrap().to_srgba().red < 0.4
                && around.iter().all(|&(x, y)| is_ivory(&picture, x, y))
        };
        (400..880).flat_map(|x| (640..700).map(move |y| (x, y))).filter(is_ink).count()
    });
    assert!(stop + comma > 20 && stop.min(comma) > 5, "{stop} {comma}");
}

#[test]
#[ignore = "needs a Vulkan driver; scripts/test runs it"]
fn the_aquarium_has_no_gauges() {
    let has_hull_bar = |mission| {
        let picture = picture(&[mission]);
        (640..700).any(|y| (110..220).all(|x| is_ivory(&picture, x, y)))
    };
    assert_eq!(["first-splash", "aquarium"].map(has_hull_bar), [true, false]);
}
