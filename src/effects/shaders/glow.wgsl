// The halo round what is brighter than white: picked out, shrunk level by level, and added up again.

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var clamped: sampler;

// Light glows by as much as it is brighter than this, and begins to a little sooner.
const THRESHOLD = 0.95;
const KNEE = 0.285;
// Each level counts this much of the one before it.
const FALLOFF = 0.85;

fn corners(uv: vec2f, reach: vec2f) -> vec3f {
    let across = vec2f(reach.x, -reach.y);
    return 0.25 * (textureSampleLevel(source, clamped, uv + reach, 0.0).rgb + textureSampleLevel(source, clamped, uv - reach, 0.0).rgb
        + textureSampleLevel(source, clamped, uv + across, 0.0).rgb + textureSampleLevel(source, clamped, uv - across, 0.0).rgb);
}

@fragment
fn pick(@location(0) uv: vec2f) -> @location(0) vec4f {
    // One wild pixel would otherwise spoil every level.
    var colour = clamp(corners(uv, fwidth(uv) * 0.33), vec3f(0.0), vec3f(60.0));
    colour /= 1.0 + dot(colour, vec3f(0.015, 0.055, 0.005));
    let brightness = max(max(colour.r, colour.g), max(colour.b, 0.0001));
    let onset = clamp(brightness - THRESHOLD + KNEE, 0.0, 2.0 * KNEE);
    return vec4f(colour * max(brightness - THRESHOLD, onset * onset / (4.0 * KNEE)) / brightness, 1.0);
}

@fragment
fn shrink(@location(0) uv: vec2f) -> @location(0) vec4f {
    return vec4f(corners(uv, fwidth(uv) * 0.45), 1.0);
}

@fragment
fn spread(@location(0) uv: vec2f) -> @location(0) vec4f {
    return vec4f(corners(uv, fwidth(uv) * 1.4) * FALLOFF, 0.0);
}
