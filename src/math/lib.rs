//! Gravity, waves, grids and flocking as plain functions, with no ECS.

pub mod clock;
pub mod current;
pub mod ease;
pub mod effect_params;
pub mod field;
pub mod flock;
pub mod gravity;
pub mod habit;
pub mod kepler;
pub mod noise;
pub mod outline;
pub mod quick;
pub mod rails;
pub mod route;
pub mod train;
pub mod waves;
pub mod workers;
