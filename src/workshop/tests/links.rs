//! A mission in a link.

use proptest::prelude::{any, prop_assert, proptest};
use tidewell_content::{MissionDef, SIZE_LIMIT};
use tidewell_game::storage::{make_link, read_link};
use tidewell_testing::seeded;

use super::shipped_missions;
use crate::editing::link_to;

#[test]
fn every_shipped_mission_fits_in_a_short_link_and_comes_out_whole() {
    for (path, mut mission) in shipped_missions() {
        assert!(read_link(&link_to(&mission, true)).unwrap() == mission, "{path}");
        let short = link_to(&mission, false);
        assert!(short.len() < 8000, "{path} takes {}", short.len());
        mission.author_run.iter_mut().for_each(|run| run.replay.clear());
        assert!(read_link(&short).unwrap() == mission, "{path}");
    }
}

#[test]
fn a_link_survives_being_mailed() {
    let (_, mission) = shipped_missions().swap_remove(0);
    let link = make_link("https://example.org/play/?edit", &mission);
    let (head, packed) = link.split_at(60);
    let lines: Vec<_> =
        packed.as_bytes().chunks(72).map(|it| str::from_utf8(it).unwrap()).collect();
    let mailed = format!("Try this (<{head}{}>). It is hard!\r\n", lines.join("\r\n "));
    assert!(read_link(&mailed).unwrap() == mission);
}

#[test]
fn a_link_that_unpacks_to_too_much_is_refused() {
    let (_, mission) = shipped_missions().swap_remove(0);
    let link = make_link("", &MissionDef { summary: "a".repeat(SIZE_LIMIT as usize), ..mission });
    assert!(link.len() < 8000);
    assert!(read_link(&link).unwrap_err().to_string().contains("more than 1 MB"));
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_link_that_is_cut_or_has_a_wrong_letter_never_gives_another_mission(
        place in any::<proptest::sample::Index>(),
        letter in "[a-zA-Z0-9%]",
    ) {
        let (_, mission) = shipped_missions().swap_remove(0);
        let link = link_to(&mission, false);
        let (before, after) = link.split_at(place.index(link.len() - 1));
        prop_assert!(read_link(before).is_err());
        let changed = read_link(&format!("{before}{letter}{}", &after[1..]));
        prop_assert!(changed.ok().is_none_or(|it| it == mission));
    }
}
