//! What WGSL leaves undefined, and GPUs therefore disagree on.

use std::fs;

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
    let shaders: Vec<_> =
        fs::read_dir("assets/shaders").unwrap().map(|it| it.unwrap().path()).collect();
    assert!(shaders.len() > 5);
    for shader in shaders {
        assert!(
            reversed_smoothsteps(&fs::read_to_string(&shader).unwrap()).is_empty(),
            "{shader:?}"
        );
    }
}
