//! The two inputs that leafwing lacks: its stick directions are only on or off and take no
//! processors, and its buttons have no dead zone.

use bevy::math::FloatOrd;
use bevy::prelude::*;
use leafwing_input_manager::clashing_inputs::BasicInputs;
use leafwing_input_manager::prelude::updating::CentralInputStore;
use leafwing_input_manager::prelude::*;
use serde::{Serialize, Serializer};

use super::binding::StickDirection;

/// How far a stick is pushed one way, after its processors.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Reflect, Serialize)]
pub struct StickTilt {
    pub stick: GamepadStick,
    pub way: StickDirection,
}

/// How far a pad's button is pressed past its dead zone.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Reflect, Serialize)]
pub struct PadButton {
    pub button: GamepadButton,
    #[serde(serialize_with = "as_number")]
    pub dead_zone: FloatOrd,
}

fn as_number<S: Serializer>(number: &FloatOrd, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_f32(number.0)
}

macro_rules! analogue_button {
    ($input:ty, |$it:ident, $store:ident, $pad:ident| $value:expr) => {
        impl UserInput for $input {
            fn kind(&self) -> InputControlKind {
                InputControlKind::Button
            }

            /// Only for settling clashes between chords, of which there are none.
            fn decompose(&self) -> BasicInputs {
                BasicInputs::None
            }
        }

        impl Buttonlike for $input {
            fn get_pressed(&self, store: &CentralInputStore, pad: Entity) -> Option<bool> {
                Some(self.value(store, pad) > 0.0)
            }

            fn value(&self, $store: &CentralInputStore, $pad: Entity) -> f32 {
                let $it = self;
                f32::clamp($value, 0.0, 1.0)
            }
        }
    };
}

analogue_button!(StickTilt, |it, store, pad| it.stick.axis_pair(store, pad).dot(it.way.vector()));
analogue_button!(PadButton, |it, store, pad| {
    it.button.value(store, pad).remap(it.dead_zone.0, 1.0, 0.0, 1.0)
});
