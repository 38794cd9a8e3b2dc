// The sea's rock, shaded from its distance field: boulders, a cover on top, and the sonar's echo.

#import "shaders/common.wgsl"::{bell, inside}
#import bevy_sprite::mesh2d_vertex_output::VertexOutput

struct Rock {
    stone: vec4f,
    cover: vec4f,
    shallows: vec4f,
    depths: vec4f,
    // The corner and size of the field in the world.
    area: vec4f,
    // The latest ping's centre, radius and strength.
    ping: vec4f,
    // In alpha, the strength of the light from its cracks.
    glow: vec4f,
    // The lamp's place and direction.
    lamp: vec4f,
    // The middle and the radius of an escort's light.
    escort: vec4f,
    half_light: f32,
    frost: f32,
    seconds: f32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> rock: Rock;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var field_texture: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var clamped: sampler;
@group(#{MATERIAL_BIND_GROUP}) @binding(3) var noise_texture: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(4) var repeating: sampler;

fn noise(uv: vec2f) -> vec4f {
    return textureSampleLevel(noise_texture, repeating, uv, 0.0);
}

fn field(world: vec2f) -> f32 {
    return textureSampleLevel(field_texture, clamped, (world - rock.area.xy) / rock.area.zw, 0.0).r;
}

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4f {
    let world = in.world_position.xy;
    let pixel = fwidth(world.x);
    let smooth_distance = field(world);
    if smooth_distance > 8.0 {
        discard;
    }
    let grain = noise(world / 260.0);
    let within = -smooth_distance + (grain.r - 0.5) * 9.0;
    let up = (field(world + vec2f(0.0, 14.0)) - field(world - vec2f(0.0, 14.0))) / 28.0;

    // Each cell of the noise is a boulder, lit on its upper side.
    let bend = (noise(world / 1300.0).rg - 0.5) * 0.16 + (grain.rg - 0.5) * 0.014;
    let uv = world / vec2f(980.0, 620.0) + bend;
    let wall = noise(uv).b;
    let facing = (sqrt(wall) - sqrt(noise(uv + vec2f(0.002, 0.012)).b)) * 2.2;
    let boulders = (0.5 + 0.5 * smoothstep(0.0, 0.16, wall)) * (0.9 + facing * 0.75);
    // Patches of boulders give way to bedded rock, or the whole face would look paved.
    let beds = noise(vec2f(world.x / 2600.0, (world.y + world.x * 0.16) / 330.0) + bend).r;
    let strata = 0.62 + 0.3 * smoothstep(0.44, 0.47, beds) + 0.22 * smoothstep(0.55, 0.57, beds);
    let broken = smoothstep(0.47, 0.58, noise(world / 1700.0 + 0.2).g);
    let relief = mix(strata, boulders, broken) * (0.75 + 0.5 * grain.g);
    let exposed = exp(-max(within, 0.0) / 70.0);
    let icy = rock.frost * smoothstep(-520.0, -260.0, world.y + (beds - 0.5) * 500.0);
    let stone = mix(rock.stone.rgb, vec3f(0.2, 0.55, 0.9), icy);
    // Ice carries light far into itself.
    let inner = 0.17 + icy * 0.22 + 0.2 * exp(-max(within, 0.0) / 260.0) * (0.5 + 0.5 * up);
    var colour = mix(rock.depths.rgb * 0.42, stone, inner + exposed * (0.5 + 0.38 * up)) * mix(relief, sqrt(relief), icy);

    let drift = (7.0 + 34.0 * noise(world / 700.0).g * grain.r * 2.0) * smoothstep(0.35, 0.92, up);
    let cover = rock.cover.rgb * (0.36 + 0.3 * rock.frost + 0.4 * exp(-max(within, 0.0) / 11.0)) * (0.8 + 0.4 * noise(world / 50.0).r);
    colour *= 1.0 - 0.4 * exp(-max(within - drift, 0.0) / 9.0) * step(1.0, drift);
    colour = mix(colour, cover, inside(within - drift, pixel * 2.0) * saturate(drift));
    // Sponge and weed crust the boulders near the open water.
    let crust = noise(world / 430.0 + 0.5);
    let growth = smoothstep(0.56, 0.62, crust.r + (grain.g - 0.5) * 0.3) * mix(0.7, smoothstep(0.03, 0.14, wall), broken) * exposed;
    let hue = mix(rock.shallows.rgb * 0.4, rock.cover.rgb * vec3f(0.55, 0.22, 0.2), smoothstep(0.45, 0.55, crust.g));
    colour = mix(colour, hue * relief, growth * step(drift, within) * (1.0 - rock.frost));
    colour += rock.shallows.rgb * 0.13 * exp(-max(within, 0.0) / 5.0);

    // The same light as `Lighting` gives whatever swims here.
    let day = rock.half_light / (rock.half_light + max(-world.y, 0.0));
    let offset = world - rock.lamp.xy;
    let cone = smoothstep(0.8, 0.97, dot(normalize(offset), rock.lamp.zw));
    let lamp = bell(length(offset) / 190.0) * 0.6 + cone * bell(length(offset) / 520.0)
        + bell(distance(world, rock.escort.xy) / max(rock.escort.z * 0.6, 0.01)) * 1.1;
    colour *= mix(vec3f(0.75, 0.9, 1.15), vec3f(1.0), day) * day + vec3f(1.5, 1.25, 0.85) * lamp * (1.0 - day);

    let vein = (1.0 - smoothstep(0.0, 0.07, wall)) * smoothstep(0.5, 0.66, crust.g) * broken + (1.0 - smoothstep(0.0, 0.008, abs(beds - 0.455))) * (1.0 - broken) * smoothstep(0.5, 0.6, crust.r);
    let throb = 0.6 + 1.6 * noise(world / 900.0 + 0.03 * rock.seconds).r;
    colour += rock.glow.rgb * rock.glow.a * (vein * throb * 1.3 + smoothstep(0.5, 0.8, crust.g) * 0.035) * step(drift, within);

    let behind = rock.ping.z - distance(world, rock.ping.xy);
    let echo = step(0.0, behind) * exp(-max(behind, 0.0) / 380.0) * exp(-max(within, 0.0) / 6.0);
    colour += vec3f(0.3, 1.3, 1.2) * echo * rock.ping.w;
    colour += vec3f(0.03, 0.2, 0.2) * relief * exposed * step(0.0, behind) * exp(-max(behind, 0.0) / 500.0) * rock.ping.w * (1.0 - day);
    return vec4f(colour, inside(-within, pixel * 1.3));
}
