//! Chooses the piece of music, and how loud each of its layers is. The platform's `MusicPlayer`
//! plays it.

#[cfg(not(target_family = "wasm"))]
mod blend;
#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "desktop.rs")]
mod player;

use bevy::math::ops;
use bevy::prelude::*;
use bevy_kira_audio::prelude::AudioInstance;
use tidewell_content::{AssetName, sound};
use tidewell_game::flow::{MissionList, Playing, Screen};
use tidewell_game::storage::Settings;
use tidewell_math::ease::catch_up;
use tidewell_sim::behaviours::Watch;
use tidewell_sim::combat::Enemy;
use tidewell_sim::ocean::{Dive, Escort, Raids};
use tidewell_sim::{Paused, Session};
use tidewell_view::Interpolation;

use self::player::{MusicPlayer, PlayingMusic};
use super::recovery::OutputReopened;
use super::{AudioSystems, Immersion, MASTER_GAIN};

/// The layers of the boss music, each with the lowest score multiplier at which it is heard.
const BOSS_MUSIC: [(&AssetName, u32); 4] = [
    (sound!("music/tempest-soar"), 4),
    (sound!("music/tempest-shimmer"), 2),
    (sound!("music/tempest-combat"), 1),
    (sound!("music/tempest"), 1),
];
/// How fast a gain approaches its target, per second.
const FADE_RATE: f32 = 1.6;
/// An enemy this near brings in the combat layer, in sea units.
const FIGHT_DISTANCE: f32 = 1000.0;
/// The cutoff of the music's low-pass filter out of the water, in hertz.
const OPEN_AIR_CUTOFF: f32 = 20_000.0;
/// The cutoff under water, in hertz. It is high enough that the tune can still be heard.
const UNDERWATER_CUTOFF: f32 = 1500.0;
/// A piece that is no longer wanted stops once every layer has faded to this gain.
const INAUDIBLE_GAIN: f32 = 0.002;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<WantedLayers>().init_non_send::<Music>().add_systems(
        Update,
        (open_music_player, choose_music, play_music).chain().in_set(AudioSystems::Loops),
    );
}

/// The layers of the piece that should be playing, with their gains. A layer at zero plays on in
/// silence, which keeps it in step.
#[derive(Resource, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
struct WantedLayers(Vec<(AssetName, f32)>);

/// A piece that is playing or fading out, with the current gain of each layer.
struct Voice {
    piece: PlayingMusic,
    layers: Vec<AssetName>,
    gains: Vec<f32>,
}

/// The music's output, and every piece that it is playing.
#[derive(Default)]
struct Music {
    voices: Vec<Voice>,
    player: Option<MusicPlayer>,
    has_tried_to_open: bool,
}

/// Opens the output once the engine's sound has started, which shows that there is a device.
fn open_music_player(
    instances: Res<Assets<AudioInstance>>,
    mut reopenings: MessageReader<OutputReopened>,
    mut music: NonSendMut<Music>,
) {
    if reopenings.read().count() > 0 {
        *music = default();
    } else if !music.has_tried_to_open && !instances.is_empty() {
        music.player = MusicPlayer::open();
        music.has_tried_to_open = true;
    }
}

fn choose_music(
    (playing, screen): (Res<Playing>, Res<State<Screen>>),
    (session, interpolation): (Res<Session>, Res<Interpolation>),
    dive: Option<(Res<Dive>, Res<Raids>)>,
    enemies: Query<(&Enemy, &Transform), Without<Watch>>,
    escorts: Query<&Escort>,
    mut wanted: ResMut<WantedLayers>,
) {
    let distance = |at: &Transform| interpolation.ship_distance(at.translation.xy());
    let within = |range: f32| enemies.iter().filter(move |(_, at)| distance(at) < range);
    let is_boss = |(enemy, _): (&Enemy, _)| session.catalog[enemy.kind].boss.is_some();
    let multiplier =
        session.catalog.escort.multiplier(escorts.iter().map(Escort::room).max().unwrap_or(0));
    let rising = |(name, least): (AssetName, u32)| (name, f32::from(multiplier >= least));
    wanted.0 = match &dive {
        _ if screen.is_room() || **screen == Screen::Credits => {
            vec![(sound!("music/home").clone(), 1.0)]
        }
        _ if within(FIGHT_DISTANCE * 2.5).any(is_boss) => {
            BOSS_MUSIC.into_iter().map(|(name, least)| rising((name.clone(), least))).collect()
        }
        _ if !playing.is_mission() => vec![(sound!("music/title").clone(), 1.0)],
        None => vec![(sound!("music/space").clone(), 1.0)],
        Some((dive, raids)) => {
            let fighting = within(FIGHT_DISTANCE).next().is_some()
                || raids.iter().any(|raid| raid.wave().is_some());
            let [name, combat] = dive.ocean().music();
            dive.ocean()
                .rising_music()
                .map(rising)
                .chain([(combat, f32::from(fighting)), (name, 1.0)])
                .collect()
        }
    };
}

fn play_music(
    (time, settings, immersion): (Res<Time<Real>>, Res<Settings>, Res<Immersion>),
    (wanted, missions): (Res<WantedLayers>, Res<MissionList>),
    (paused, screen): (Res<Paused>, Res<State<Screen>>),
    mut music: NonSendMut<Music>,
) {
    let Music { voices, player: Some(player), .. } = &mut *music else { return };
    let layers = || wanted.0.iter().map(|(name, _)| name);
    if !voices.iter().any(|it| it.layers.iter().eq(layers())) {
        let layers: Vec<_> = layers().cloned().collect();
        let piece = player.play(&layers, &missions.library.files);
        voices.push(Voice { piece, gains: vec![0.0; layers.len()], layers });
    }
    let is_hushed = paused.0 && !screen.is_room() && **screen != Screen::Credits;
    let loudness = MASTER_GAIN
        * settings.volume.master
        * settings.volume.music
        * if is_hushed { 0.45 } else { 1.0 };
    player
        .set_cutoff(OPEN_AIR_CUTOFF * ops::powf(UNDERWATER_CUTOFF / OPEN_AIR_CUTOFF, immersion.0));
    voices.retain_mut(|voice| {
        let is_wanted = voice.layers.iter().eq(layers());
        for (layer, gain) in voice.gains.iter_mut().enumerate() {
            let target_gain = if is_wanted { wanted.0[layer].1 * loudness } else { 0.0 };
            *gain = gain.lerp(target_gain, catch_up(FADE_RATE, time.delta_secs()));
        }
        voice.piece.set_gains(&voice.gains);
        is_wanted || voice.gains.iter().any(|gain| *gain > INAUDIBLE_GAIN)
    });
}
