// The cloud that the ship passes through between the two views.

#import "shaders/noise.wgsl"::noise
#import "shaders/common.wgsl"::{Backdrop, backdrop_corner}

struct Veil {
    // In alpha, how much of the picture it covers.
    colour: vec4f,
    // The way that the ship is going on screen.
    direction: vec2f,
    travelled: f32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> veil: Veil;

@vertex
fn vertex(@location(0) strip: vec3f) -> Backdrop {
    var corner = backdrop_corner(strip);
    corner.clip.z = 0.9;
    return corner;
}

@fragment
fn fragment(in: Backdrop) -> @location(0) vec4f {
    let along = dot(in.screen, veil.direction) + veil.travelled;
    let across = dot(in.screen, vec2f(-veil.direction.y, veil.direction.x));
    let cloud = noise(vec2f(along * 0.1, across * 0.55));
    // It closes in from the edges, so the ship is the last thing seen and the first.
    let needed = cloud.r * 0.7 + 0.3 * (1.0 - saturate(length(in.screen) * 1.6));
    let cover = smoothstep(needed - 0.22, needed + 0.22, veil.colour.a * 1.25 - 0.1) * saturate(veil.colour.a * 8.0);
    return vec4f(mix(veil.colour.rgb, sqrt(veil.colour.rgb) * 0.7 + veil.colour.ggg * 1.6, smoothstep(0.45, 0.8, cloud.g)), cover);
}
