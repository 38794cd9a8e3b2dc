//! Recording runs, and playing them again to the same end.

use bevy::prelude::*;
use clap::Parser;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use tidewell_sim::RunCommand;
use tidewell_testing::fixture;

use super::{POND, Player};
use crate::flow::Screen;
use crate::flow::replay::{Playback, ReplayOrigin, Verdict, Viewer, play_through, seek, watch};
use crate::headless::options::CommonOptions;
use crate::headless::{Failure, SteppedGame, Verification, verify};
use crate::input::Device;
use crate::storage::Settings;
use crate::storage::replay::{Ending, LegCause, Play, Replay, ReplayEventKind};

#[derive(Parser)]
#[command(no_binary_name = true)]
struct Arguments {
    #[command(flatten)]
    common: CommonOptions,
}

/// What `tidewell verify` makes of a file that holds `text`.
pub(super) fn verified(text: impl AsRef<[u8]>) -> Result<Verification, Failure> {
    verify(&Arguments::parse_from([""; 0]).common, "run.replay", text.as_ref(), |_| {})
}

impl Player {
    pub(super) fn replay(&self) -> Replay {
        self.finish_recording().replay().unwrap()
    }

    /// Checks that the replay of this run, once it has been a file, leads to where the run is.
    fn assert_replay_is_true(&self) -> Play {
        let (replay, live) = (self.replay(), self.summary());
        let Verification { summary, fault } = verified(replay.to_text().unwrap()).unwrap();
        assert_eq!(fault, None);
        assert_eq!(
            (summary.checksum, summary.points, summary.retries),
            (live.checksum, live.points, live.retries)
        );
        replay.play.unwrap().unpack().unwrap()
    }
}

fn causes(play: &Play) -> Vec<LegCause> {
    play.legs().map(|(.., leg)| leg.cause).filter(|cause| *cause != LegCause::Played).collect()
}

/// Seeks to the start of each leg, from the last back, and plays on into the next.
fn assert_each_leg_can_be_sought(replay: &Replay) {
    let mut game = SteppedGame::new([]).unwrap();
    watch(game.app.world_mut(), replay, ReplayOrigin::Own).unwrap();
    let play = game.app.world().resource::<Playback>().play.clone();
    let mut until = u32::MAX;
    for (_, event, leg) in play.legs().rev() {
        for step in [event.step, until.saturating_sub(1)] {
            seek(game.app.world_mut(), step.max(event.step));
            game.play_until(86_400.0, |world| world.resource::<Viewer>().seek.is_none());
        }
        game.run_for(0.2);
        let verdict = &game.app.world().resource::<Playback>().verdict;
        assert!(
            !matches!(verdict, Some(Verdict::Desync(_))),
            "{verdict:?} after {:?} at {}",
            leg.cause,
            event.step
        );
        until = event.step;
    }
}

/// Does one thing that a player might, in play or through the pause menu.
fn flail(player: &mut Player, rng: &mut Pcg32) {
    const KEYS: [&str; 16] =
        ["W", "A", "S", "D", "W", "Space", "C", "C", "E", "E", "F", "Q", "Tab", "Period", "X", "H"];
    const ROWS: [&str; 7] = [
        "Retry from checkpoint",
        "Go back a checkpoint",
        "Plan a burn",
        "Ask for a course",
        "Let the pilot fly",
        "Call the tug",
        "Resume",
    ];
    let (held, screen) =
        (rng.random_range(0.0..0.9), **player.app.world().resource::<State<Screen>>());
    let [x, y] = [(); 2].map(|()| rng.random_range(-1.0..1.0));
    let (key, pad) = (KEYS.choose(rng).unwrap(), rng.random_range(1..=2));
    let is_pair = player.summary().ships.is_some_and(|ships| ships.len() > 1);
    match rng.random_range(0..24) {
        _ if screen == Screen::Offer => player.press("Confirm"),
        _ if screen == Screen::Debrief => player.play("0 key R down\n0.8 key R up", 1.0),
        0..10 => player.play(&format!("0 key {key} down\n{held} key {key} up"), 0.3),
        10..14 => player
            .play(&format!("0 pad{pad} axis LeftStickX {x}\n0 pad{pad} axis LeftStickY {y}"), 0.3),
        14 => player.play(
            &format!("0 pad{pad} axis RightStickX {x}\n0 pad{pad} button RightTrigger2 {held}"),
            0.3,
        ),
        15 => player.play(
            "0 mouse Left down\n0 mouse move 300 300\n0.1 mouse move 350 270\n0.2 mouse Left up",
            0.3,
        ),
        16 => player.play("0 key R down\n0.8 key R up", 1.0),
        17 | 18 => player.play("0 pilot on\n5 pilot off", 5.1),
        19 if is_pair => crate::flow::seating::unseat(player.app.world_mut(), pad - 1),
        19 | 20 => {
            let bumpers = |tilt| {
                ["LeftTrigger", "RightTrigger"]
                    .map(|it| format!("{} pad2 button {it} {tilt}\n", 2 - 2 * tilt))
            };
            player.play(&[bumpers(1), bumpers(0)].concat().concat(), 2.1);
        }
        21 => player.app.world_mut().resource_mut::<Settings>().assists.auto_fire ^= true,
        _ => {
            player.play("0 pad1 axis LeftStickX 0\n0 pad1 axis LeftStickY 0\n0 pad2 axis LeftStickX 0\n0 pad2 axis LeftStickY 0", 1.0);
            player.press("Pause");
            let row = ROWS.choose(rng).unwrap();
            if player.labels().contains(row) {
                player.choose(row);
            } else if player.labels().contains(&"Resume") {
                player.choose("Resume");
            }
        }
    }
}

#[test]
fn runs_of_random_input_play_the_same_at_another_frame_rate_and_on_other_threads() {
    let starts: [&[&str]; 6] = [
        &["first-splash"],
        &["moonfall", "--checkpoint", "1"],
        &["expedition"],
        &["expedition", "--checkpoint", "1", "--ship", "puffin"],
        &["three-strays", "--difficulty", "rough"],
        &[POND, "--players", "2"],
    ];
    let mut commands = Vec::new();
    for (seed, (start, fps)) in
        starts.into_iter().zip(["24", "60", "144", "30", "47", "90"]).enumerate()
    {
        let options = ["--fps", fps, "--threads", "1", "--seed", &seed.to_string()];
        let mut player = Player::new(Device::Keyboard, &[start, &options].concat());
        player.feed("0 pad2 connect").unwrap();
        let mut rng = Pcg32::seed_from_u64(seed as u64);
        (0..70).for_each(|_| flail(&mut player, &mut rng));
        let play = player.assert_replay_is_true();
        commands.extend(play.events.into_iter().filter_map(|event| match event.kind {
            ReplayEventKind::Command(command) => Some(command),
            _ => None,
        }));

        let replay = player.replay();
        let mut viewer = SteppedGame::new(["--fps", "37", "--threads", "3"]).unwrap();
        watch(viewer.app.world_mut(), &replay, ReplayOrigin::Own).unwrap();
        viewer.run_to_end();
        assert_eq!(
            viewer.app.world().resource::<Playback>().verdict,
            Some(Verdict::Proven),
            "{start:?}"
        );
        assert_eq!(viewer.summary().checksum, player.summary().checksum, "{start:?}");
        assert_each_leg_can_be_sought(&replay);
    }
    assert!(
        [RunCommand::Join, RunCommand::Retry].iter().all(|it| commands.contains(it)),
        "{commands:?}"
    );
}

#[test]
fn a_won_mission_is_proven_with_its_upgrades_and_difficulty_and_each_leg_can_be_sought() {
    let mut player = Player::new(Device::Keyboard, &[]);
    std::fs::write(player.file("progress.toml"), include_str!(fixture!("progress-2.toml")))
        .unwrap();
    player.restart(&[
        "spring-tide",
        "--pilot",
        "--players",
        "2",
        "--difficulty",
        "gentle",
        "--fps",
        "10",
    ]);
    player.run_to_end();
    let play = player.assert_replay_is_true();
    assert!(
        play.legs().count() >= 3 && play.legs().all(|(.., leg)| !leg.setup.upgrades.is_empty())
    );
    let replay = player.replay();
    assert_eq!(
        replay.run.as_ref().map(|run| (run.result.ending, run.result.is_whole)),
        Some((Ending::Won, true))
    );
    assert_each_leg_can_be_sought(&replay);
}

#[test]
fn a_voyage_that_is_left_and_resumed_is_one_replay_through_its_picks_and_systems() {
    let mut player = Player::new(Device::Keyboard, &["expedition", "--seed", "3", "--fps", "10"]);
    for seconds in [9.0, 45.0] {
        player.play("0 pilot on", seconds);
        player.play("0 pilot off", 0.1);
        player.press("Pause");
        player.choose("Quit to title");
        player.restart(&["--fps", "10"]);
        player.choose("Expedition/Go on");
    }
    player.feed("0 pilot on").unwrap();
    player.play_until(900.0, |world| {
        world
            .resource::<crate::flow::Playing>()
            .expedition_system()
            .is_some_and(|it| it.number == 2)
    });
    player.run_for(5.0);
    let play = player.assert_replay_is_true();
    use LegCause::{NextSystem, Resumed, Start};
    assert_eq!(causes(&play), [Start, Resumed, Resumed, NextSystem], "{:?}", player.summary());
    assert!(
        play.events
            .iter()
            .any(|it| matches!(it.kind, ReplayEventKind::Command(RunCommand::Answer { .. })))
    );
    assert_eq!(player.file("replays").read_dir().unwrap().count(), 1);
    assert_each_leg_can_be_sought(&player.replay());
}

#[test]
fn a_continued_mission_goes_on_in_its_replay_unless_that_is_gone() {
    for (is_gone, expected) in
        [(false, &[LegCause::Start, LegCause::Resumed][..]), (true, &[LegCause::PartWay])]
    {
        let mut player = Player::new(Device::Keyboard, &["first-splash", "--fps", "10"]);
        player.play("0 pilot on\n30 pilot off", 30.1);
        player.press("Pause");
        if is_gone {
            std::fs::remove_dir_all(player.file("replays")).unwrap();
        }
        player.restart(&["--fps", "10"]);
        player.choose("Continue");
        player.play("0 pilot on", 10.0);
        assert_eq!(causes(&player.assert_replay_is_true()), expected);
        assert_eq!(player.replay().run.unwrap().result.is_whole, !is_gone);
    }
}

#[test]
fn a_players_own_mission_travels_in_its_replay() {
    let mut player = Player::of_mission(include_str!(fixture!("pond.ron")), &[]);
    player.play("0 key D down\n1 key E down\n1.1 key E up", 4.0);
    std::fs::remove_file(player.file("mission.ron")).unwrap();
    player.assert_replay_is_true();
}

#[test]
fn a_replay_that_gives_itself_anything_goes_astray_even_with_sound_digests() {
    let mut player = Player::new(
        Device::Keyboard,
        &["first-splash", "--difficulty", "gentle", "--pilot", "--fps", "10"],
    );
    player.run_for(25.0);
    let honest = player.replay();
    type Forgery = fn(&mut crate::storage::replay::RunResult, &mut Play);
    let forgeries: [(Forgery, &str); 6] = [
        (|result, _| result.points += 1, "points"),
        (|result, _| result.class.is_assisted = false, "another result"),
        (|result, _| result.class = "rough-assisted".to_owned().into(), "easier difficulty"),
        (|result, _| result.steps += 60, "run out"),
        (|_, play| play.commands[40].seats[0].0[4] ^= 1024, "differ"),
        (
            |_, play| {
                let upgrade = tidewell_content::StableId::new("ram prow");
                play.events[1].kind =
                    ReplayEventKind::Command(RunCommand::GainUpgrade { seat: 0, upgrade });
            },
            "no player could give",
        ),
    ];
    for (forge, expected) in forgeries {
        let (mut forged, mut play) =
            (honest.clone(), honest.play.as_ref().unwrap().unpack().unwrap());
        forge(&mut forged.run.as_mut().unwrap().result, &mut play);
        forged.play = Some(play.pack());
        let fault = verified(forged.to_text().unwrap()).unwrap().fault.expect(expected).to_string();
        assert!(fault.contains("at tick") && fault.contains(expected), "{fault}");
    }
}

#[test]
fn random_commands_and_events_never_panic_the_playback() {
    let mut player = Player::new(Device::Keyboard, &["expedition", "--pilot", "--fps", "10"]);
    player.run_for(40.0);
    let (honest, mut game) = (player.replay(), SteppedGame::new([]).unwrap());
    for seed in 0..12 {
        let (mut rng, mut play) =
            (Pcg32::seed_from_u64(seed), honest.play.as_ref().unwrap().unpack().unwrap());
        let commands = [
            RunCommand::Join,
            RunCommand::Leave { seat: 7 },
            RunCommand::GoBack,
            RunCommand::PlanBurn,
            RunCommand::CallTug,
            RunCommand::Answer { fitting: Some(9) },
            RunCommand::AskForCourse,
        ];
        for event in &mut play.events[1..] {
            if matches!(event.kind, ReplayEventKind::Checksum(_)) {
                event.kind = ReplayEventKind::Command(commands.choose(&mut rng).unwrap().clone());
            }
        }
        for held in play.commands.iter_mut().step_by(5) {
            held.seats[rng.random_range(0..2)].0[rng.random_range(0..13)] = rng.random();
        }
        watch(
            game.app.world_mut(),
            &Replay { play: Some(play.pack()), ..honest.clone() },
            ReplayOrigin::Own,
        )
        .unwrap();
        assert!(
            matches!(play_through(game.app.world_mut(), |_| {}), Verdict::Desync(_)),
            "seed {seed}"
        );
    }
}
