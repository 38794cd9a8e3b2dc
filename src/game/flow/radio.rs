//! The radio: one line at a time, from the goals and the scenes.

use std::collections::VecDeque;

use bevy::prelude::*;
use tidewell_content::VoiceId;
use tidewell_sim::{Paused, Progress, Session, SimEvent, SimEventKind};

use super::AfterStep;

/// Letters a second, as a line is spoken and as it is read.
const SPEAKING: f32 = 42.0;
const READING: f32 = 19.0;
/// Seconds that a line stays for besides: with another waiting, and with none.
const PAUSE: (f32, f32) = (0.7, 4.0);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Radio>()
        .add_message::<RadioCall>()
        .add_systems(FixedPostUpdate, relay.in_set(AfterStep::Radio));
}

#[derive(Resource, Default)]
pub struct Radio {
    /// The first is on the air.
    lines: VecDeque<Line>,
    /// Seconds for which it has been.
    seconds: f32,
    /// The goal whose line was last queued.
    goal: Option<usize>,
}

pub struct Line {
    pub voice: VoiceId,
    pub words: String,
    /// It is of no use once this goal is over.
    goal: Option<usize>,
}

/// Someone has begun to speak.
#[derive(Message)]
pub struct RadioCall(pub VoiceId);

impl Radio {
    /// The line that is on the air, and how many of its letters have been spoken.
    pub fn on_air(&self) -> Option<(&Line, usize)> {
        Some((self.lines.front()?, (self.seconds * SPEAKING) as usize))
    }
}

fn relay(
    (time, paused): (Res<Time>, Res<Paused>),
    (session, progress): (Res<Session>, Res<Progress>),
    mut events: MessageReader<SimEvent>,
    mut radio: ResMut<Radio>,
    mut calls: MessageWriter<RadioCall>,
) {
    if session.is_changed() {
        *radio = default();
    }
    let goal = progress.goal_index();
    if radio.lines.front().is_some_and(|it| it.goal.is_some_and(|it| it != goal)) {
        radio.seconds = 0.0;
    }
    radio.lines.retain(|it| it.goal.is_none_or(|it| it == goal));
    let scenes = events.read().filter_map(|event| match event.kind {
        SimEventKind::Staged(scene) => session.mission.scenes.get(scene),
        _ => None,
    });
    let said = scenes.flat_map(|it| &it.say);
    radio.lines.extend(said.map(|(voice, words)| Line {
        voice: voice.id,
        words: words.clone(),
        goal: None,
    }));
    if radio.goal.replace(goal) != Some(goal)
        && let Some(new) = progress.goal(&session.mission).filter(|it| !it.radio.is_empty())
    {
        let voice = new.voice.as_ref().map_or(default(), |it| it.id);
        radio.lines.push_back(Line { voice, words: new.radio.clone(), goal: Some(goal) });
    }

    let Some(line) = radio.lines.front().filter(|_| !paused.0) else { return };
    if radio.seconds == 0.0 {
        calls.write(RadioCall(line.voice));
    }
    let length = line.words.chars().count() as f32 / READING
        + if radio.lines.len() > 1 { PAUSE.0 } else { PAUSE.1 };
    radio.seconds += time.delta_secs();
    if radio.seconds > length {
        radio.lines.pop_front();
        radio.seconds = 0.0;
    }
}
