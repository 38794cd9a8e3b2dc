//! The desktop does not see a pad being used, so the screen is kept awake while one is.

use std::sync::mpsc;
use std::time::Duration;

use bevy::input::gamepad::GamepadEvent;
use bevy::prelude::*;
use tidewell_game::input::HasFocus;

/// How long the screen is kept awake after the pad's last move. A game that is left alone still
/// lets the screen sleep.
const AWAKE_FOR: Duration = Duration::from_secs(120);

pub fn plugin(app: &mut App) {
    let (activity_sender, activity) = mpsc::sync_channel(1);
    // Asking the desktop can block.
    std::thread::spawn(move || {
        while activity.recv().is_ok() {
            let mut request = keepawake::Builder::default();
            // A desktop that cannot be asked is no reason to stop the game.
            let _awake = request
                .display(true)
                .reason("Playing with a gamepad")
                .app_name("Tidewell")
                .app_reverse_domain("tidewell")
                .create();
            while activity.recv_timeout(AWAKE_FOR).is_ok() {}
        }
    });
    report_pads(app, activity_sender);
}

fn report_pads(app: &mut App, activity_sender: mpsc::SyncSender<()>) {
    app.add_systems(Update, move |focus: Res<HasFocus>, mut pads: MessageReader<GamepadEvent>| {
        let moves = pads.read().filter(|event| !matches!(event, GamepadEvent::Connection(_)));
        if moves.count() > 0 && focus.0 {
            activity_sender.try_send(()).ok();
        }
    });
}

#[cfg(test)]
mod tests {
    use tidewell_game::headless::SteppedGame;

    use super::*;

    #[test]
    fn only_a_pad_in_use_in_a_focused_window_keeps_the_screen_awake() {
        let (mut game, (activity_sender, activity)) =
            (SteppedGame::new([]).unwrap(), mpsc::sync_channel(1));
        report_pads(&mut game.app, activity_sender);
        for (script, is_awake) in [
            ("0 pad1 connect\n0 key W down", false),
            ("0 pad1 axis RightStickX 1", true),
            ("0 window unfocus\n0.1 pad1 axis RightStickX -1", false),
        ] {
            game.feed(script).unwrap();
            game.run_for(0.3);
            assert_eq!(activity.try_recv().is_ok(), is_awake, "{script}");
        }
    }
}
