//! Mangled copies of the shipped missions.

use std::fs;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use tidewell::Simulation;

const NUMBERS: [&str; 10] = ["0", "1", "-1", "7", "59", "-400", "1900", "99999", "1e30", "NaN"];

/// Changes a few numbers, and sometimes drops or doubles a line.
fn mangle(text: &str, luck: &mut Pcg32) -> String {
    let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
    for _ in 0..luck.random_range(1..4) {
        let index = luck.random_range(0..lines.len());
        let line = &mut lines[index];
        let digits: Vec<_> =
            line.match_indices(|it: char| it.is_ascii_digit()).map(|(at, _)| at).collect();
        match (digits.choose(luck), luck.random_range(0..6)) {
            (Some(&at), 2..) => {
                let is_apart = |it: char| !it.is_ascii_digit() && !"-.".contains(it);
                let start = line[..at].rfind(is_apart).map_or(0, |before| before + 1);
                let end = line[at..].find(is_apart).map_or(line.len(), |after| at + after);
                line.replace_range(start..end, NUMBERS.choose(luck).unwrap());
            }
            (_, 0) => *line = line.repeat(2),
            _ => line.clear(),
        }
    }
    lines.join("\n")
}

#[test]
fn a_mangled_mission_is_refused_by_line_or_plays_its_first_ten_seconds() {
    let (mut luck, mut played) = (Pcg32::seed_from_u64(1), 0);
    let file = tempfile::Builder::new().suffix(".ron").tempfile().unwrap();
    let path = file.path().to_str().unwrap();
    for id in crate::command_line::tidewell(&["missions"]).1.lines() {
        let text = fs::read_to_string(format!("assets/missions/{id}.ron")).unwrap();
        let first_dive = if text.contains("Plunge(") { "1" } else { "0" };
        for checkpoint in ["0", first_dive].repeat(4) {
            fs::write(path, mangle(&text, &mut luck)).unwrap();
            match Simulation::new([path, "--pilot", "--fps", "5", "--checkpoint", checkpoint]) {
                Ok(mut game) => {
                    game.run_for(10.0);
                    let ship = game.summary().ship.unwrap();
                    assert!(ship.x.is_finite() && ship.hull.is_finite(), "{id}: {ship:?}");
                    played += 1;
                }
                Err(error) => assert!(error.to_string().contains(".ron:"), "{id}: {error}"),
            }
        }
    }
    assert!(played >= 12, "only {played} loaded");
}
