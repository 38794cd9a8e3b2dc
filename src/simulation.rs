//! The headless game, as other programs may use it.

use tidewell_game::headless::{Failure, SteppedGame, Summary};

/// The game under `MinimalPlugins`, as `tidewell simulate` runs it: for system tests.
///
/// ```no_run
/// let mut game = tidewell::Simulation::new(["first-splash"]).unwrap();
/// game.feed("0.0 key KeyW down\n0.5 key KeyW up").unwrap();
/// game.run_for(1.0);
/// assert!(game.summary().ship.unwrap().fuel < 0.35);
/// ```
pub struct Simulation(SteppedGame);

impl Simulation {
    /// Takes the arguments of `tidewell simulate`, other than `--seconds`.
    pub fn new<'a>(arguments: impl IntoIterator<Item = &'a str>) -> Result<Self, Failure> {
        crate::assets::supply();
        SteppedGame::new(arguments).map(Self)
    }

    /// Adds the lines of an input script, whose times count from now.
    pub fn feed(&mut self, script: &str) -> Result<(), Failure> {
        self.0.feed(script)
    }

    /// Plays on for this many seconds of the player's time.
    pub fn run_for(&mut self, seconds: f64) {
        self.0.run_for(seconds);
    }

    /// Plays on until the mission is over and nobody will retry it, or for 30 minutes in all.
    /// An Expedition has 90.
    pub fn run_to_end(&mut self) {
        self.0.run_to_end();
    }

    /// The state of the game, as `tidewell simulate` prints it.
    pub fn summary(&self) -> Summary {
        self.0.summary()
    }
}
