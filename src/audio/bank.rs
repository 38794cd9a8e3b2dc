//! Every sound, with a muffled copy made as it loads. Kira has no filters to do that live.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy_kira_audio::prelude::{AudioSource, Frame, StaticSoundData};
use biquad::{Biquad, Coefficients, DirectForm2Transposed, Q_BUTTERWORTH_F32, ToHertz, Type};

use crate::content::AssetFiles;

/// Under water, sound falls away above this many hertz.
const CUTOFF: f32 = 950.0;
/// The filter first hears this many frames of a sound's end, so that a loop has no click.
const RUN_UP: usize = 2048;

#[derive(Clone)]
pub struct Sound {
    pub clear: Handle<AudioSource>,
    pub muffled: Handle<AudioSource>,
}

#[derive(Resource)]
pub struct Bank(HashMap<String, Sound>);

impl FromWorld for Bank {
    fn from_world(world: &mut World) -> Self {
        let (server, sources) =
            (world.resource::<AssetServer>(), world.resource::<Assets<AudioSource>>());
        let sound = |(name, path)| {
            (name, Sound { clear: server.load(path), muffled: sources.reserve_handle() })
        };
        Self(AssetFiles::embedded_under("audio", "ogg").map(sound).collect())
    }
}

impl Bank {
    /// By its path under `assets/audio`, without the extension. `None` until it is ready to play.
    pub fn get(&self, name: &str, sources: &Assets<AudioSource>) -> Option<&Sound> {
        self.0.get(name).filter(|sound| sources.contains(&sound.muffled))
    }
}

pub(super) fn muffle(
    bank: Res<Bank>,
    mut events: MessageReader<AssetEvent<AudioSource>>,
    mut sources: ResMut<Assets<AudioSource>>,
) -> Result {
    for event in events.read() {
        let Some(sound) =
            bank.0.values().find(|sound| event.is_loaded_with_dependencies(&sound.clear))
        else {
            continue;
        };
        if let Some(muffled) = sources.get(&sound.clear).and_then(|clear| low_pass(&clear.sound)) {
            sources.insert(&sound.muffled, AudioSource { sound: muffled })?;
        }
    }
    Ok(())
}

fn low_pass(clear: &StaticSoundData) -> Option<StaticSoundData> {
    let rate = (clear.sample_rate as f32).hz();
    let coefficients =
        Coefficients::<f32>::from_params(Type::LowPass, rate, CUTOFF.hz(), Q_BUTTERWORTH_F32)
            .ok()?;
    let [mut left, mut right] = [DirectForm2Transposed::<f32>::new(coefficients); 2];
    let mut filter = |frame: &Frame| Frame::new(left.run(frame.left), right.run(frame.right));
    for frame in &clear.frames[clear.frames.len().saturating_sub(RUN_UP)..] {
        filter(frame);
    }
    Some(StaticSoundData { frames: clear.frames.iter().map(filter).collect(), ..clear.clone() })
}
