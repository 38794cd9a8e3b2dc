//! Naming a mission and its rules in a replay, and finding them again.

use std::fmt::{self, Display};
use std::sync::Arc;

use tidewell_content::{ExpeditionSystem, Library, MissionSource, read_text};
use tidewell_sim::{RULES_REVISION, Session};

use crate::flow::expedition;
use crate::storage::replay::{MissionSetup, Play, RecordedMission, Replay, RunDetails};

/// Why a replay's commands cannot be played.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unplayable {
    /// They were given under other rules, and would lead somewhere else under these.
    OtherRules,
    /// The replay has only its track.
    OnlyTrack,
    /// They cannot be unpacked, or are past a limit.
    Damaged,
}

impl Display for Unplayable {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::OtherRules => "was played under other rules, so it can only be raced as a ghost",
            Self::OnlyTrack => "holds no commands, so it can only be raced as a ghost",
            Self::Damaged => "is damaged, or is longer than a replay may be",
        })
    }
}

/// The revision of the rules under which `library` plays `source`.
pub(super) fn rules_of(library: &Library, source: &MissionSource) -> String {
    format!("{RULES_REVISION}-{:016x}", library.digest(source))
}

/// How a replay names `source`. It is `None` for what is not a run, such as the Aquarium.
pub(super) fn recorded(library: &Library, source: &MissionSource) -> Option<RecordedMission> {
    Some(match source {
        MissionSource::Campaign(_) => {
            RecordedMission::Campaign(library.catalog.campaign[library.number(source)?].clone())
        }
        MissionSource::Expedition(system) => RecordedMission::Voyage {
            tier: system.tier,
            ship: library.catalog[system.ship].id.clone(),
        },
        MissionSource::File(path) => RecordedMission::Own(read_text(path).ok()?),
        MissionSource::Text(text) | MissionSource::Draft(text) => {
            RecordedMission::Own(text.clone())
        }
        MissionSource::Backdrop
        | MissionSource::Preview
        | MissionSource::Opening
        | MissionSource::Tank(_)
        | MissionSource::Aquarium(_) => return None,
    })
}

/// Where the mission of `run` is loaded from. In a voyage it is the `system` of that number.
pub(super) fn source_of(library: &Library, run: &RunDetails, system: u32) -> MissionSource {
    match &run.mission {
        RecordedMission::Campaign(id) => MissionSource::Campaign(id.clone()),
        RecordedMission::Own(text) => MissionSource::Text(text.clone()),
        RecordedMission::Voyage { tier, ship } => MissionSource::Expedition(ExpeditionSystem {
            seed: run.seed.cast_unsigned(),
            number: system.clamp(1, ExpeditionSystem::LAST),
            tier: (*tier).clamp(1, library.catalog.tiers.len() as u32),
            ship: library.catalog.ship_with_id(ship).unwrap_or_default(),
        }),
    }
}

impl Replay {
    /// Whether it was played under the rules that `library` has.
    pub fn has_rules_of(&self, library: &Library) -> bool {
        self.run
            .as_ref()
            .is_some_and(|run| run.rules == rules_of(library, &source_of(library, run, 1)))
    }
}

/// The run of `replay` and its commands, if `library` can play them.
pub fn playable<'a>(
    replay: &'a Replay,
    library: &Library,
) -> Result<(&'a RunDetails, Play), Unplayable> {
    let run = replay.run.as_ref().filter(|_| replay.has_rules_of(library));
    let run = run.ok_or(Unplayable::OtherRules)?;
    let play = replay.play.as_ref().ok_or(Unplayable::OnlyTrack)?.unpack();
    let play = play.filter(|_| run.result.steps <= Play::MOST_INPUTS);
    Ok((run, play.ok_or(Unplayable::Damaged)?))
}

/// The session in which `run` was played with this `setup`. An error is in words for the player.
pub(super) fn session_of(
    library: &Library,
    run: &RunDetails,
    setup: &MissionSetup,
) -> Result<Session, String> {
    let source = source_of(library, run, setup.system);
    let catalog = &library.catalog;
    let mut session = Session {
        mission: Arc::new(library.mission(&source).map_err(|errors| errors.brief())?),
        catalog: catalog.clone(),
        upgrades: setup.upgrades.iter().filter_map(|id| catalog.upgrade_with_id(id)).collect(),
        seed: run.seed.cast_unsigned(),
        spares: None,
    };
    if let MissionSource::Expedition(system) = source {
        expedition::enter_system(&mut session, system);
    }
    let difficulty = catalog.difficulties.iter().find(|it| it.id() == setup.difficulty);
    let difficulty = difficulty.ok_or("its difficulty is unknown")?;
    session.catalog = Arc::new(session.catalog.on_difficulty(difficulty, &session.upgrades));
    Ok(session)
}
