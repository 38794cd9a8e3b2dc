// The sea's rock: the face that its kind gives it, lit by the day, the lamp and the sonar.

#import "shaders/common.wgsl"::{bell, inside}
#import "shaders/geology/stone.wgsl"::{field, noise, rock, upward}
#import bevy_sprite::mesh2d_vertex_output::VertexOutput

#ifdef CORAL
#import "shaders/geology/coral.wgsl"::face
#endif
#ifdef GRANITE
#import "shaders/geology/granite.wgsl"::face
#endif
#ifdef ICE
#import "shaders/geology/ice.wgsl"::face
#endif
#ifdef BASALT
#import "shaders/geology/basalt.wgsl"::face
#endif
#ifdef STRATA
#import "shaders/geology/strata.wgsl"::face
#endif
#ifdef OOZE
#import "shaders/geology/ooze.wgsl"::face
#endif

// No outline strays farther from the field's.
const STRAY = 45.0;

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4f {
    let world = in.world_position.xy;
    let pixel = fwidth(world.x);
    let smooth_distance = field(world);
    if smooth_distance > STRAY {
        discard;
    }
    let point = face(world, smooth_distance, upward(world), pixel);
    let depth = max(point.within, 0.0);
    var colour = point.colour + rock.shallows.rgb * 0.1 * exp(-depth / 4.0);

    // The same light as `Lighting` gives whatever swims here.
    let day = rock.half_light / (rock.half_light + max(-world.y, 0.0));
    var lamp = 0.0;
    var echo = 0.0;
    for (var ship = 0u; ship < 2u; ship++) {
        let is_there = f32(ship < rock.ships);
        let offset = world - rock.lamp[ship].xy;
        let cone = smoothstep(0.8, 0.97, dot(normalize(offset + 0.001), rock.lamp[ship].zw));
        let escort = rock.escort[ship];
        lamp = max(lamp, is_there * (bell(length(offset) / 190.0) * 0.6 + cone * bell(length(offset) / 520.0)
            + bell(distance(world, escort.xy) / max(escort.z * 0.6, 0.01)) * 1.1));
        let ping = rock.ping[ship];
        let behind = ping.z - distance(world, ping.xy);
        echo += is_there * step(0.0, behind) * ping.w * exp(-max(behind, 0.0) / 420.0);
    }
    colour *= mix(vec3f(0.75, 0.9, 1.15), vec3f(1.0), day) * day + vec3f(1.3, 1.15, 0.9) * lamp * (1.0 - day);

    let throb = 0.6 + 1.6 * noise(world / 900.0 + 0.03 * rock.seconds).r;
    colour += rock.glow.rgb * rock.glow.a * point.vein * throb * 1.3;

    colour += (vec3f(0.3, 1.3, 1.2) * exp(-depth / 5.0) + point.colour * vec3f(0.3, 0.9, 0.9) * (1.0 - day)) * echo;
    return vec4f(colour, inside(-point.within, pixel * 1.3));
}
