//! When the machine cannot keep up, the game slows down. Catching up instead would make each frame
//! longer than the last.

use std::time::Duration;

use bevy::platform::time::Instant;
use bevy::prelude::*;

/// The seconds of a frame that its steps may take.
const STEP_BUDGET: f32 = 0.025;
/// The most steps in one frame. The game so keeps full speed down to ten frames a second, and a
/// stall moves it on by only a tenth of a second.
const MOST_STEPS: u32 = 6;
/// The weight of each new measurement in the running average of a step's cost, from 0 to 1.
const SMOOTHING: f32 = 0.1;

pub fn plugin(app: &mut App) {
    let most = app.world().resource::<Time<Fixed>>().timestep() * MOST_STEPS;
    app.world_mut().resource_mut::<Time<Virtual>>().set_max_delta(most);
    app.insert_resource(StepBegan(Instant::now()))
        .add_systems(FixedFirst, |mut began: ResMut<StepBegan>| began.0 = Instant::now())
        .add_systems(FixedLast, limit_steps_per_frame);
}

/// The real time at which the current step began.
#[derive(Resource)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
struct StepBegan(Instant);

fn limit_steps_per_frame(
    began: Res<StepBegan>,
    fixed: Res<Time<Fixed>>,
    mut usual_seconds: Local<f32>,
    mut time: ResMut<Time<Virtual>>,
) {
    *usual_seconds = usual_seconds.lerp(began.0.elapsed().as_secs_f32(), SMOOTHING);
    time.set_max_delta(longest_frame(*usual_seconds, fixed.timestep()));
}

/// The most of the player's time that one frame may cover. Two steps at the least, or a frame that
/// is a moment late would lose time for good.
fn longest_frame(seconds_a_step: f32, step: Duration) -> Duration {
    step.mul_f32((STEP_BUDGET / seconds_a_step).clamp(2.0, MOST_STEPS as f32))
}

#[cfg(test)]
mod tests {
    use tidewell_game::headless::SteppedGame;

    use super::*;

    #[test]
    fn a_ten_second_stall_moves_the_game_on_by_a_tenth_of_a_second() {
        let mut game = SteppedGame::new(["first-splash", "--checkpoint", "1"]).unwrap();
        plugin(&mut game.app);
        game.frame(Duration::from_secs(10));
        assert_eq!(game.summary().tick, Some(MOST_STEPS));
    }

    #[test]
    fn the_slower_the_steps_the_fewer_a_frame_runs() {
        let steps = |seconds| longest_frame(seconds, Duration::from_secs(1)).as_secs_f32().round();
        assert_eq!([0.0, 0.001, 0.006, 0.5].map(steps), [6.0, 6.0, 4.0, 2.0]);
    }
}
