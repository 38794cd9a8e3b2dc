// What the game's own shaders share.
//
// No `if` or loop in any shader depends on uniforms alone. Mesa 22's software driver would compile such a
// shader again for every draw, and leak each copy.

#import bevy_sprite::mesh2d_view_bindings::view

struct Backdrop {
    @builtin(position) clip: vec4f,
    // From the middle of the picture, in picture heights, with y up.
    @location(0) screen: vec2f,
}

// Stretches the one strip of a batch mesh over the picture, at the far plane.
fn backdrop_corner(strip: vec3f) -> Backdrop {
    let clip = vec2f(strip.x * 2.0 - 1.0, strip.y);
    return Backdrop(vec4f(clip, 0.001, 1.0), clip * vec2f(view.viewport.z / view.viewport.w, 1.0) * 0.5);
}

fn hash(cell: vec3i) -> vec3f {
    var bits = bitcast<vec3u>(cell) * vec3u(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du);
    var mixed = bits.x ^ (bits.y >> 3u) ^ (bits.y << 7u) ^ bits.z;
    mixed = (mixed ^ (mixed >> 16u)) * 0x7feb352du;
    mixed = (mixed ^ (mixed >> 15u)) * 0x846ca68bu;
    mixed ^= mixed >> 16u;
    return vec3f((vec3u(mixed) >> vec3u(0u, 10u, 20u)) & vec3u(1023u)) / 1023.0;
}

// Hides the steps of an eight-bit screen in slow gradients.
fn dither(colour: vec3f, pixel: vec2f) -> vec3f {
    return colour + sqrt(max(colour, vec3f(0.0))) * (hash(vec3i(vec2i(pixel), 0)).x - 0.5) * 0.009;
}

// 1 where `distance` is negative, with an edge one `pixel` wide.
fn inside(distance: f32, pixel: f32) -> f32 {
    return saturate(0.5 - distance / pixel);
}

// Not written with `pow`, which is undefined for a negative base.
fn bell(x: f32) -> f32 {
    return exp(-x * x);
}

// Points of light scattered one to a cell of `place`, most of them faint.
fn specks(place: vec2f, layer: i32, size: f32) -> vec3f {
    let cell = floor(place);
    let luck = hash(vec3i(vec2i(cell), layer));
    let away = length(place - cell - 0.15 - luck.xy * 0.7) / (size * (0.6 + luck.z));
    return mix(vec3f(0.65, 0.8, 1.0), vec3f(1.0, 0.86, 0.7), luck.x) * exp(-away * away) * pow(luck.z, 4.0);
}
