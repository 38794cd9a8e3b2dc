//! What WGSL leaves undefined, and GPUs therefore disagree on.

use std::fs;
use std::path::PathBuf;

fn every_shader() -> Vec<PathBuf> {
    let folders = ["assets/shaders", "src/effects/shaders"];
    let files = folders.into_iter().flat_map(|it| crate::architecture::sources(it.as_ref()));
    files.filter(|file| file.extension().is_some_and(|it| it == "wgsl")).collect()
}

/// The calls whose edges are both numbers, and fall.
fn reversed_smoothsteps(code: &str) -> Vec<[f32; 2]> {
    let edges = |call: &str| {
        let mut numbers = call.split(',').map(|it| it.trim().parse().ok());
        Some([numbers.next()??, numbers.next()??])
    };
    code.split("smoothstep(").skip(1).filter_map(edges).filter(|[low, high]| low >= high).collect()
}

#[test]
fn no_smoothstep_has_its_edges_reversed() {
    assert_eq!(
        reversed_smoothsteps("smoothstep(0.5, -1.0, x) * smoothstep(0.0, 1.0, x)"),
        [[0.5, -1.0]]
    );
    let shaders = every_shader();
    assert!(shaders.len() > 5);
    for shader in shaders {
        assert!(
            reversed_smoothsteps(&fs::read_to_string(&shader).unwrap()).is_empty(),
            "{shader:?}"
        );
    }
}

#[test]
fn no_shader_needs_what_webgl2_lacks() {
    for shader in every_shader() {
        let code = fs::read_to_string(&shader).unwrap();
        assert!(!code.contains("var<storage") && !code.contains("@compute"), "{shader:?}");
    }
}

/// Mesa 22's software driver would compile such a shader again for every draw, and leak each copy.
#[test]
fn every_loop_runs_to_a_fixed_number() {
    let mut loops = 0;
    for shader in every_shader() {
        for head in fs::read_to_string(&shader).unwrap().split("for (var ").skip(1) {
            let end = head.split(';').nth(1).unwrap().rsplit(' ').next().unwrap();
            assert!(end.trim_end_matches('u').parse::<f32>().is_ok(), "{shader:?}: {end}");
            loops += 1;
        }
    }
    assert!(loops > 3);
}
