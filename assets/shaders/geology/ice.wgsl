// Blue ice, cut in facets, with rime on top and icicles beneath.

#import "shaders/common.wgsl"::{hash, inside}
#import "shaders/geology/stone.wgsl"::{Face, field, noise, rock}

const LATTICE = mat2x2f(74.0, 22.0, 18.0, 96.0);
const INVERSE = mat2x2f(96.0, -22.0, -18.0, 74.0) * (1.0 / 6708.0);

fn corner(cell: vec2f) -> f32 {
    return field(LATTICE * cell) + (hash(vec3i(vec2i(cell), 1)).x - 0.62) * 30.0;
}

// The corner that a point's triangle does not share with the other half of its cell.
fn elbow(place: vec2f) -> vec2f {
    return select(vec2f(0.0, 1.0), vec2f(1.0, 0.0), fract(place.x) > fract(place.y));
}

fn facet(place: vec2f, layer: i32) -> vec3f {
    return hash(vec3i(vec2i(floor(place)), layer + i32(elbow(place).x)));
}

fn face(world: vec2f, distance: f32, up: f32, pixel: f32) -> Face {
    // The field is read only at the corners of triangles, so the outline is all straight lines.
    let place = INVERSE * world;
    let cell = floor(place);
    let along = fract(place);
    let weights = vec3f(1.0 - max(along.x, along.y), abs(along.x - along.y), min(along.x, along.y));
    let cut = -dot(weights, vec3f(corner(cell), corner(cell + elbow(place)), corner(cell + 1.0)));
    let solid = clamp(cut, -distance - 14.0, -distance + 18.0);

    let tooth = world.x / 17.0;
    let icicle = (1.0 - abs(fract(tooth) * 2.0 - 1.0)) * pow(hash(vec3i(i32(floor(tooth)), 0, 2)).x, 2.0) * 26.0;
    let within = solid + icicle * smoothstep(0.5, 0.85, -up);

    let depth = max(solid, 0.0);
    let shine = facet(place, 3).x * 0.55 + facet(place.yx * vec2f(0.41, -0.33), 7).x * 0.45;
    let thin = exp(-depth / 70.0);
    var colour = mix(vec3f(0.012, 0.075, 0.26), vec3f(0.13, 0.62, 0.95), thin * (0.8 + 0.2 * up)) * (0.45 + 1.15 * shine * (0.6 + 0.4 * weights.z));
    let crack = noise(world / vec2f(1500.0, 2300.0) + vec2f(world.y / 4000.0, 0.0)).b;
    colour += vec3f(0.25, 0.55, 0.7) * (1.0 - smoothstep(0.0, 0.022, crack)) * (0.14 + 0.6 * thin);
    colour += vec3f(0.3, 0.6, 0.7) * inside(min(weights.x, min(weights.y, weights.z)) * 70.0 - 0.4, pixel) * thin * thin * 0.5;
    colour = mix(colour, vec3f(0.6, 0.9, 1.1), exp(-max(within, 0.0) / 3.5) * 0.8);
    let rime = (4.0 + 30.0 * noise(world / 420.0).g) * smoothstep(0.4, 0.9, up);
    colour = mix(colour, rock.cover.rgb * (0.7 + 0.4 * exp(-depth / 9.0)), inside(solid - rime, pixel * 1.5) * saturate(rime));
    return Face(within, colour * 1.25, 0.0);
}
