//! The rules of the simulation, as a player meets them: through real keys and pads, and the prompts.

mod ocean;
mod space;
mod ticks;
