//! The rules of the simulation, as a player meets them: through real keys, pads and fingers, and the prompts.

mod fingers;
mod ocean;
mod space;
mod ticks;
