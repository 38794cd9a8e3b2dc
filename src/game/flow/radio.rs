//! The radio: one line at a time, from the goals and the scenes.

use std::collections::VecDeque;

use bevy::prelude::*;
use tidewell_content::VoiceId;
use tidewell_sim::{Paused, Place, Progress, Session, SimEvent, SimEventKind};

use super::AfterStep;
use super::hints::{Hints, current_hint};

/// The letters of a line appear at this many a second.
const SPEAKING_SPEED: f32 = 42.0;
/// The player is taken to read this many letters a second.
const READING_SPEED: f32 = 19.0;
/// Seconds for which a line stays after it has been read, if another is waiting.
const LINGER_WHEN_BUSY: f32 = 0.7;
/// Seconds for which a line stays after it has been read, if none is waiting.
const LINGER_WHEN_IDLE: f32 = 4.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Radio>()
        .add_message::<RadioCall>()
        .add_systems(FixedPostUpdate, update_radio.in_set(AfterStep::Radio));
}

/// The queue of lines that are spoken over the radio.
#[derive(Resource, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub struct Radio {
    /// The lines still to finish. The first is on the air.
    lines: VecDeque<Line>,
    /// Seconds for which the first line has been on the air.
    seconds: f32,
    /// The goal whose line was last queued.
    goal: Option<usize>,
}

/// One thing that someone says over the radio.
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub struct Line {
    pub voice: VoiceId,
    pub words: String,
    /// The index of the goal that the line is about. The line is dropped once that goal is over.
    goal: Option<usize>,
}

/// Sent when this voice begins to speak a line.
#[derive(Message)]
pub struct RadioCall(pub VoiceId);

impl Radio {
    /// The line that is on the air, and how many of its letters have been spoken.
    pub fn on_air(&self) -> Option<(&Line, usize)> {
        Some((self.lines.front()?, (self.seconds * SPEAKING_SPEED) as usize))
    }
}

fn update_radio(
    (time, paused): (Res<Time>, Res<Paused>),
    (session, progress): (Res<Session>, Res<Progress>),
    mut events: MessageReader<SimEvent>,
    (place, mut hints): (Res<Place>, ResMut<Hints>),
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
    let mission = &session.mission;
    let said = events.read().filter_map(|event| match (event.kind, *place) {
        (SimEventKind::Staged(scene), _) => {
            Some(&mission.scenes.get(scene).filter(|it| !it.hint)?.say)
        }
        (SimEventKind::SecretFound, Place::Ocean(planet)) => {
            Some(&mission.sea(planet).secret.as_ref()?.say)
        }
        _ => None,
    });
    let said = said.flatten();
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
    if std::mem::take(&mut hints.is_due_on_radio) {
        let hint = current_hint(mission, &progress).into_iter().flat_map(|scene| &scene.say);
        radio.lines.extend(hint.map(|(voice, words)| Line {
            voice: voice.id,
            words: words.clone(),
            goal: Some(goal),
        }));
    }

    let Some(line) = radio.lines.front().filter(|_| !paused.0) else { return };
    if radio.seconds == 0.0 {
        calls.write(RadioCall(line.voice));
    }
    let length = line.words.chars().count() as f32 / READING_SPEED
        + if radio.lines.len() > 1 { LINGER_WHEN_BUSY } else { LINGER_WHEN_IDLE };
    radio.seconds += time.delta_secs();
    if radio.seconds > length {
        radio.lines.pop_front();
        radio.seconds = 0.0;
    }
}
