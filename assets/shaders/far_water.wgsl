// The colour of open water, which whatever stands far off in it fades into.

// `deep` is the share of the way to the floor. In alpha, `glow` has the strength of the floor's light.
fn far_water(shallows: vec3f, depths: vec3f, glow: vec4f, depth: f32, deep: f32, lightning: f32) -> vec3f {
    let sinking = 1.0 - exp(-max(depth, 0.0) / 640.0);
    let root = mix(sqrt(shallows), sqrt(depths), sinking);
    let rising = smoothstep(0.3, 1.15, deep);
    return root * root * (1.0 + lightning * 1.6 * exp(-depth / 500.0)) + glow.rgb * glow.a * rising * rising * rising * 0.16;
}
