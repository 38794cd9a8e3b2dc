// Behind a dive: the far water, and a range of rock in it.

#import "shaders/noise.wgsl"::noise
#import "shaders/common.wgsl"::{Backdrop, backdrop_corner, dither, inside}
#import "shaders/far_water.wgsl"::far_water
#import "shaders/seascape.wgsl"::{sea, seam}
#import bevy_sprite::mesh2d_view_bindings::view

@vertex
fn vertex(@location(0) strip: vec3f) -> Backdrop {
    return backdrop_corner(vec3f(strip.x, min(strip.y, seam()), 0.0));
}

// A range of far rock, `nearness` of the way from infinity to the action.
fn ridge(behind: vec3f, water: vec3f, offset: vec2f, nearness: f32, pixel: f32) -> vec3f {
    let place = offset + sea.centre * nearness;
    let rough = noise(place / vec2f(1500.0, 1100.0) + nearness * 7.0);
    let x = place.x + (rough.g - 0.5) * 150.0;
    let range = noise(vec2f(x / 3300.0, nearness * 3.0));
    let crest = -sea.depth * nearness * 0.66 - 40.0 + (range.r - 0.5) * 800.0 + smoothstep(0.52, 0.64, range.g) * 280.0;
    let under = crest + (rough.r - 0.5) * 110.0 - place.y;
    let stone = mix(water, sea.depths.rgb * 0.42, 0.14 + nearness * 0.85);
    let lit = stone + water * 0.16 * exp(-max(under, 0.0) / 26.0);
    let misted = mix(lit, water * 0.9, smoothstep(0.0, 420.0, under) * 0.7);
    let seep = smoothstep(0.55, 0.8, range.g) * smoothstep(-60.0, 380.0, under) * nearness;
    return mix(behind, misted + sea.glow.rgb * sea.glow.a * seep * 0.2, inside(-under, pixel * (5.0 - nearness * 5.0)));
}

fn deeps(offset: vec2f, depth: f32, pixel: f32) -> vec3f {
    let water = far_water(sea.shallows.rgb, sea.depths.rgb, sea.glow, depth, depth / sea.depth, sea.lightning);
    return mix(water, ridge(water, water, offset, 0.2, pixel), smoothstep(60.0, 520.0, depth));
}

@fragment
fn fragment(in: Backdrop) -> @location(0) vec4f {
    let offset = in.screen * sea.height;
    let colour = deeps(offset, sea.level - sea.centre.y - offset.y, sea.height / view.viewport.w);
    return vec4f(dither(colour, in.clip.xy), 1.0);
}
