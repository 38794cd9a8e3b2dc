// Behind flight: a faint nebula, stars at three distances, and the glare of a star out of view.

#import "shaders/noise.wgsl"::noise
#import "shaders/common.wgsl"::{Backdrop, backdrop_corner, bell, dither, specks}
#import bevy_sprite::mesh2d_view_bindings::view

struct Stars {
    glare: vec4f,
    // How far the nearest layer has slid, in picture heights.
    drift: vec2f,
    // The star's place on or beyond the picture, in picture heights.
    sun: vec2f,
    // The cosine and the sine of the picture's roll.
    roll: vec4f,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> stars: Stars;

@vertex
fn vertex(@location(0) strip: vec3f) -> Backdrop {
    var corner = backdrop_corner(strip);
    corner.screen = mat2x2f(stars.roll.xy, vec2f(-stars.roll.y, stars.roll.x)) * corner.screen;
    return corner;
}

@fragment
fn fragment(in: Backdrop) -> @location(0) vec4f {
    let far = in.screen + stars.drift * 0.15;
    let warp = noise(far * 0.33 + 0.1).rg - 0.5;
    let gas = noise(far * 0.22 + warp * 0.16 + vec2f(0.37, 0.61));
    let wisps = noise(far * 0.9 + warp * 0.4);
    let lane = bell((far.y - far.x * 0.42 + warp.x * 0.9 - 0.05) * 2.3);
    var colour = vec3f(0.0022, 0.0036, 0.0115);
    colour += vec3f(0.003, 0.026, 0.05) * smoothstep(0.35, 0.8, gas.r) * (0.35 + lane) * (0.4 + wisps.r * 1.2);
    colour += vec3f(0.02, 0.011, 0.055) * smoothstep(0.35, 0.75, gas.g) * (0.15 + lane) * (0.4 + wisps.g * 1.2);
    colour += vec3f(0.03, 0.024, 0.03) * pow(lane, 3.0) * smoothstep(0.4, 0.8, wisps.r);

    let pixel = max(1.0 / view.viewport.w, 1.0 / 900.0);
    // A star is never under a pixel wide, so in a small picture it is dimmer instead.
    let dimming = pow(1.0 / 900.0 / pixel, 1.5);
    colour += specks((in.screen + stars.drift * 0.25) * 60.0, 1, pixel * 60.0 * 0.55) * (0.06 + lane * 0.3) * dimming;
    colour += specks((in.screen + stars.drift * 0.55) * 19.0, 2, pixel * 19.0 * 0.7) * 0.45 * dimming;
    colour += specks((in.screen + stars.drift) * 5.5, 3, pixel * 5.5 * 1.05) * 2.6 * dimming;

    let away = distance(in.screen, stars.sun);
    colour += stars.glare.rgb * (0.5 * exp(-away * 6.0) + 0.02 * exp(-away * 2.6));
    return vec4f(dither(colour, in.clip.xy), 1.0);
}
