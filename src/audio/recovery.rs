//! Brings the sound back after its device has gone away.
//!
//! Kira looks for another device only at the moment of the loss. If there is none it never plays
//! again, and requests pile up behind it.

use bevy::asset::AssetPlugin;
use bevy::prelude::*;
use bevy_kira_audio::prelude::*;

use super::{AudioSystems, EffectsChannel, MenuChannel};

/// After this many seconds with no playback, the device is taken to be gone. It is also the time
/// between attempts to open one.
const STALL_SECONDS: f32 = 3.0;

pub(super) fn plugin(app: &mut App) {
    // A browser moves to another device by itself.
    let detect_lost_device = detect_lost_device.run_if(|| !tidewell_platform::IS_BROWSER);
    app.add_message::<OutputReopened>()
        .add_systems(Update, detect_lost_device.in_set(AudioSystems::Recover));
}

/// Says that the audio output was opened again, so every sound that was playing is gone.
#[derive(Message)]
pub(super) struct OutputReopened;

/// Reopens the output when playback stalls. The loops never end, so while a device works, some
/// playback position always moves.
fn detect_lost_device(
    mut commands: Commands,
    time: Res<Time<Real>>,
    instances: Res<Assets<AudioInstance>>,
    mut last_positions: Local<Option<f64>>,
    mut stalled_seconds: Local<f32>,
) {
    let positions: f64 = instances.iter().filter_map(|(_, it)| it.state().position()).sum();
    // A machine that never had a device is left in peace.
    if last_positions.is_none() && instances.is_empty() {
        return;
    }
    let moved = last_positions.replace(positions) != Some(positions);
    // One long frame, as after a sleep, proves nothing.
    *stalled_seconds = if moved { 0.0 } else { *stalled_seconds + time.delta_secs().min(0.5) };
    if *stalled_seconds > STALL_SECONDS {
        *stalled_seconds = 0.0;
        commands.queue(reopen_output);
    }
}

/// `bevy_kira_audio` opens the device only as its plugin is built, and keeps the type that holds it
/// private. So that is removed by name, and the plugin is built on this world once more, with a
/// throwaway copy of everything else that it sets up.
fn reopen_output(world: &mut World) {
    let is_output =
        |it: &&bevy::ecs::component::ComponentInfo| it.name().contains("audio_output::AudioOutput");
    let Some(output) = world.components().iter_registered().find(is_output).map(|it| it.id())
    else {
        return;
    };
    world.remove_non_send_by_id(output);

    let mut scratch = App::new();
    scratch.add_plugins(AssetPlugin { watch_for_changes_override: Some(false), ..default() });
    let (server, schedules) =
        (world.remove_resource::<AssetServer>(), world.remove_resource::<Schedules>());
    let sources = world.remove_resource::<Assets<AudioSource>>();
    let instances = world.remove_resource::<Assets<AudioInstance>>();
    world.insert_resource(scratch.world().resource::<AssetServer>().clone());
    world.init_resource::<Schedules>();

    std::mem::swap(scratch.world_mut(), world);
    AudioPlugin.build(&mut scratch);
    std::mem::swap(scratch.world_mut(), world);

    server.into_iter().for_each(|it| world.insert_resource(it));
    schedules.into_iter().for_each(|it| world.insert_resource(it));
    sources.into_iter().for_each(|it| world.insert_resource(it));
    if let Some(mut instances) = instances {
        instances.ids().collect::<Vec<_>>().into_iter().for_each(|id| _ = instances.remove(id));
        world.insert_resource(instances);
    }

    world.insert_resource(AudioChannel::<EffectsChannel>::default());
    world.insert_resource(AudioChannel::<MenuChannel>::default());
    world.write_message(OutputReopened);
}

#[cfg(test)]
mod tests {
    use super::*;

    /// It fails if a new `bevy_kira_audio` renames its output or sets up something more.
    #[test]
    fn reopening_makes_a_new_output_and_keeps_the_games_assets_and_systems() {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, AssetPlugin::default(), super::super::channels, plugin));
        let silence = app.world().resource::<Assets<AudioSource>>().reserve_handle();
        app.update();
        let systems = |app: &App| app.get_schedule(PostUpdate).map(Schedule::systems_len);
        let before = systems(&app);

        reopen_output(app.world_mut());
        assert_eq!(app.world().resource::<Messages<OutputReopened>>().len(), 1);
        app.update();
        assert_eq!(systems(&app), before);
        assert_ne!(
            app.world().resource::<Assets<AudioSource>>().reserve_handle().id(),
            silence.id()
        );
    }
}
