//! The replay of the author's win, in the form that a mission's file holds it.

use tidewell_content::MissionDef;

use super::{RecordedMission, Replay, packing};

/// A longer one is left out, in bytes, so that it cannot take a mission past the limit on its file.
const LONGEST_PACKED: usize = 300_000;

impl Replay {
    /// Packs it for the `author_run` of its own mission, which it therefore need not hold. The result
    /// is empty if it would be too long.
    pub fn pack_for_its_mission(mut self) -> String {
        self.set_own_mission(String::new());
        let packed = self.to_text().map(|text| packing::pack(text.as_bytes()));
        packed.ok().filter(|it| it.len() <= LONGEST_PACKED).unwrap_or_default()
    }

    /// The author's win of `mission`, if the mission holds a sound replay of that.
    pub fn of_author(mission: &MissionDef) -> Option<Self> {
        let run = mission.current_author_run()?;
        let bytes = packing::unpack(&run.replay, Self::MOST_BYTES as usize)?;
        let (mut replay, None) = Self::from_bytes("", &bytes).ok()? else { return None };
        replay.set_own_mission(
            MissionDef { author_run: None, par: run.earlier_par, ..mission.clone() }.to_string(),
        );
        Some(replay)
    }

    fn set_own_mission(&mut self, text: String) {
        if let Some(run) = &mut self.run {
            run.mission = RecordedMission::Own(text);
        }
    }
}
