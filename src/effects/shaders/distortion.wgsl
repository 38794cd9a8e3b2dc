// Adds each particle's signed shift to the displacement map.

struct Instance {
    position: vec2f,
    values: vec2f,
    radius: f32,
    shape: u32,
}

const PUFF = 0u;
const RING = 1u;

// The map's centre and size in the world.
@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> area: vec4f;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var instances: texture_2d<u32>;

fn instance(number: u32) -> Instance {
    let first = bitcast<vec4f>(textureLoad(instances, vec2u(number * 2u, 0u), 0));
    let second = textureLoad(instances, vec2u(number * 2u + 1u, 0u), 0);
    return Instance(first.xy, first.zw, bitcast<f32>(second.x), second.y);
}

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) local: vec2f,
    @location(1) @interpolate(flat) values: vec3f,
    @location(2) @interpolate(flat) shape: u32,
}

@vertex
fn vertex(@location(0) strip: vec3f) -> Fragment {
    let it = instance(u32(strip.z));
    let local = vec2f(strip.x * 2.0 - 1.0, strip.y);
    let clip = (it.position + local * it.radius - area.xy) / area.zw * 2.0;
    return Fragment(vec4f(clip, 0.5, 1.0), local, vec3f(it.values, it.radius), it.shape);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let r = length(in.local);
    let outward = in.local / max(r, 0.001);
    var shift: vec2f;
    if in.shape == PUFF {
        shift = in.values.xy * (1.0 - smoothstep(0.3, 1.0, r));
    } else if in.shape == RING {
        let through = saturate((1.0 - r) * in.values.z / min(in.values.y, in.values.z));
        shift = outward * in.values.x * sin(through * 6.2832) * sin(through * 3.1416) * 1.3;
    } else {
        let rest = saturate(1.0 - r);
        shift = vec2f(-outward.y, outward.x) * in.values.x * r * rest * rest * 6.75;
    }
    return vec4f(shift, 0.0, 0.0);
}
