// A grey picture in the colour of the water round it: mid grey is a little darker, and white glows.

#import "shaders/far_water.wgsl"::far_water
#import bevy_sprite::mesh2d_vertex_output::VertexOutput

struct Haze {
    shallows: vec4f,
    depths: vec4f,
    glow: vec4f,
    ships: vec4f,
    level: f32,
    floor: f32,
    contrast: f32,
    near: f32,
    submerged: f32,
    lightning: f32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> haze: Haze;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var art: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var art_sampler: sampler;

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4f {
    let paint = textureSample(art, art_sampler, in.uv);
    if paint.a == 0.0 {
        discard;
    }
    let depth = haze.level - in.world_position.y;
    let water = far_water(haze.shallows.rgb, haze.depths.rgb, haze.glow, depth, depth / haze.floor, haze.lightning);
    let lit = water * (0.1 + 1.7 * paint.g) + haze.shallows.rgb * paint.g * paint.g * 0.34;
    let shine = haze.glow.rgb * haze.glow.a * haze.glow.a * smoothstep(0.55, 1.0, paint.g) * 1.3;
    let colour = mix(mix(water, lit + shine, haze.contrast), water * paint.g * 2.2 + haze.depths.rgb * 0.08, haze.near);
    let clear = mix(1.0, 0.3 + 0.7 * smoothstep(90.0, 300.0, min(distance(in.world_position.xy, haze.ships.xy), distance(in.world_position.xy, haze.ships.zw))), haze.near);
    return vec4f(colour, paint.a * clear * smoothstep(haze.submerged * 0.15, haze.submerged, depth));
}
