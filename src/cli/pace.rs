//! When the machine cannot keep up, the game slows down. Catching up instead would make each frame
//! longer than the last.

use std::time::{Duration, Instant};

use bevy::prelude::*;

/// The seconds of a frame that its beats may take.
const BUDGET: f32 = 0.025;
/// So it keeps full speed down to ten frames a second, and a stall skips a tenth of a second.
const MOST_BEATS: u32 = 6;
/// The share of each new measurement that is believed.
const TRUST: f32 = 0.1;

pub fn plugin(app: &mut App) {
    let most = app.world().resource::<Time<Fixed>>().timestep() * MOST_BEATS;
    app.world_mut().resource_mut::<Time<Virtual>>().set_max_delta(most);
    app.insert_resource(BeatBegan(Instant::now()))
        .add_systems(FixedFirst, |mut began: ResMut<BeatBegan>| began.0 = Instant::now())
        .add_systems(FixedLast, ration);
}

#[derive(Resource)]
struct BeatBegan(Instant);

fn ration(
    began: Res<BeatBegan>,
    fixed: Res<Time<Fixed>>,
    mut usual_seconds: Local<f32>,
    mut time: ResMut<Time<Virtual>>,
) {
    *usual_seconds = usual_seconds.lerp(began.0.elapsed().as_secs_f32(), TRUST);
    time.set_max_delta(longest_frame(*usual_seconds, fixed.timestep()));
}

/// The most of the player's time that one frame may cover. Two beats at the least, or a frame that
/// is a moment late would lose time for good.
fn longest_frame(seconds_a_beat: f32, beat: Duration) -> Duration {
    beat.mul_f32((BUDGET / seconds_a_beat).clamp(2.0, MOST_BEATS as f32))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Simulation;

    #[test]
    fn a_ten_second_stall_moves_the_game_on_by_a_tenth_of_a_second() {
        let mut game = Simulation::new(["first-splash", "--checkpoint", "1"]).unwrap();
        plugin(&mut game.app);
        game.frame(Duration::from_secs(10));
        assert_eq!(game.summary().tick, Some(MOST_BEATS));
    }

    #[test]
    fn the_slower_the_beats_the_fewer_a_frame_runs() {
        let beats = |seconds| longest_frame(seconds, Duration::from_secs(1)).as_secs_f32().round();
        assert_eq!([0.0, 0.001, 0.006, 0.5].map(beats), [6.0, 6.0, 4.0, 2.0]);
    }
}
