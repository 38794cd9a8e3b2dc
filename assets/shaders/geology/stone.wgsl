// What every kind of rock is made from: the distance field, noise and the ocean's colours.

struct Rock {
    stone: vec4f,
    cover: vec4f,
    shallows: vec4f,
    depths: vec4f,
    // The corner and size of the field in the world.
    area: vec4f,
    // In alpha, the strength of the light from its cracks.
    glow: vec4f,
    // Each ship's latest ping: its centre, radius and strength.
    ping: array<vec4f, 2>,
    // Each lamp's place and direction.
    lamp: array<vec4f, 2>,
    // The middle and the radius of each escort's light.
    escort: array<vec4f, 2>,
    half_light: f32,
    seconds: f32,
    ships: u32,
    padding: f32,
}

// A point of rock in full light.
struct Face {
    // How far inside the drawn outline it is. That strays a little from the field's.
    within: f32,
    colour: vec3f,
    // How much of the ocean's glow it gives off.
    vein: f32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> rock: Rock;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var field_texture: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var clamped: sampler;
@group(#{MATERIAL_BIND_GROUP}) @binding(3) var noise_texture: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(4) var repeating: sampler;

fn noise(uv: vec2f) -> vec4f {
    return textureSampleLevel(noise_texture, repeating, uv, 0.0);
}

// Negative inside rock, down to -160.
fn field(world: vec2f) -> f32 {
    return textureSampleLevel(field_texture, clamped, (world - rock.area.xy) / rock.area.zw, 0.0).r;
}

// 1 near a face that looks up, and -1 near one that looks down.
fn upward(world: vec2f) -> f32 {
    return (field(world + vec2f(0.0, 14.0)) - field(world - vec2f(0.0, 14.0))) / 28.0;
}

// Stone darkens into the water's depths away from its faces, and sooner under an overhang.
fn shaded(stone: vec3f, within: f32, up: f32) -> vec3f {
    let depth = max(within, 0.0);
    return mix(rock.depths.rgb * 0.42, stone, 0.2 + exp(-depth / 75.0) * (0.52 + 0.36 * up));
}
