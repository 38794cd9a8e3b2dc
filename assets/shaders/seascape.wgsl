// What the two halves of a dive's backdrop share. Each has a shader of its own, because a software
// driver runs both sides of every `if`.

struct Orb {
    colour: vec4f,
    // Its place from the middle of the horizon, its radius, and whether it shines by itself.
    place: vec4f,
}

struct Seascape {
    zenith: vec4f,
    horizon: vec4f,
    shallows: vec4f,
    depths: vec4f,
    rock: vec4f,
    // In alpha, how strongly the land gives off this light.
    glow: vec4f,
    // The star comes first.
    orbs: array<Orb, 4>,
    centre: vec2f,
    height: f32,
    level: f32,
    depth: f32,
    seconds: f32,
    night: f32,
    clouds: f32,
    aurora: f32,
    frost: f32,
    lightning: f32,
    // The lowest that the surface falls.
    trough: f32,
    // The horizon is an arc through this point, in picture heights. High up it is the planet's limb.
    horizon_top: vec2f,
    horizon_up: vec2f,
    curvature: f32,
    // From 0 at the sea to 1 at the edge of space.
    thinness: f32,
    opacity: f32,
    padding: f32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> sea: Seascape;

// 1 under the heaviest cloud, where the light comes only from a slit at the horizon.
fn gale() -> f32 {
    return smoothstep(0.8, 1.0, sea.clouds);
}

// Where they meet, from -1 at the picture's foot to 1 at its top. The sky runs on a little below the
// level, to fill the troughs of waves.
fn seam() -> f32 {
    return clamp((sea.level - sea.trough - sea.centre.y) / sea.height * 2.0, -1.0, 1.0);
}
