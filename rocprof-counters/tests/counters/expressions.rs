//! Formulas, against AMD's results and against values worked out by hand.

use proptest::prelude::*;
use rocprof_counters::{Accumulation, Catalogue, Counters, Dimension, Error, Gpu, Position};

use crate::builtin;

fn evaluate(counters: &Counters, name: &str, raw: impl Fn(&str, Position) -> f64) -> Vec<f64> {
    let mut evaluator = counters.compile([name]).unwrap();
    evaluator.set_inputs(|input, values| {
        values
            .iter_mut()
            .zip(input.shape().positions())
            .for_each(|(value, at)| *value = raw(input.name(), at));
    });
    evaluator.evaluate().next().unwrap().2.to_vec()
}

/// Each coordinate has its own decimal places: XCC 2, instance 13, engine 1 is 2131.
fn numbered(_: &str, at: Position) -> f64 {
    (at.get(Dimension::Xcc) * 1000
        + at.get(Dimension::Instance) * 10
        + at.get(Dimension::ShaderEngine)) as f64
}

fn try_formula(formula: &str) -> Result<Vec<f64>, Error> {
    thread_local!(static GFX942: Counters = builtin("gfx942"));
    let mut counters = GFX942.with(Clone::clone);
    counters.define("MINE", formula, "")?;
    Ok(evaluate(&counters, "MINE", numbered))
}

fn formula(formula: &str) -> Vec<f64> {
    try_formula(formula).unwrap()
}

#[test]
fn metrics_reproduce_what_rocprofv3_computed() {
    let Some(folder) = rocprof_testkit::shared("data/counters/derived") else { return };
    // With the formulas that it had, some of which are wrong.
    let mut amd = Catalogue::empty();
    amd.add_file(folder.join("../defs/counter_defs.yaml")).unwrap();
    let mut checked = 0;
    for file in ["gfx942_moe_cases.json", "gfx950_moe_cases.json"] {
        let json: serde_json::Value =
            serde_json::from_slice(&std::fs::read(folder.join(file)).unwrap()).unwrap();
        let gpu = Gpu::new(json["arch"].as_str().unwrap(), |name| json["agent"][name].as_u64());
        let counters = amd.counters(&gpu);
        for case in json["cases"].as_array().unwrap() {
            let mut evaluator = counters.compile([case["metric"].as_str().unwrap()]).unwrap();
            evaluator.set_inputs(|input, values| {
                let count = values.len() as u64;
                for (index, value) in (0..).zip(values) {
                    *value = match case["sums"][input.name()].as_u64() {
                        Some(sum) => sum / count + u64::from(index < sum % count),
                        None => {
                            case["max"][input.name()].as_u64().unwrap() / (1 + (index + 3) % count)
                        }
                    } as f64;
                }
            });
            let (_, _, &[ours]) = evaluator.evaluate().next().unwrap() else {
                panic!("not one value: {case}")
            };
            let expected = case["expected"].as_f64().unwrap();
            assert!((ours - expected).abs() <= 2e-6 * expected, "{ours} for {case}");
            checked += 1;
        }
    }
    assert_eq!(checked, 1490);
}

#[test]
fn fetch_size_counts_every_cache_channel_of_every_architecture() {
    // Each channel makes 15 reads: 1 of 32 bytes, and 2, 3, 4 and 5 of 64, 96, 128 and 256 where a chip tells them apart.
    let reads = |name: &str, _| match name.rsplit('_').next().unwrap() {
        "RDREQ" => 15.0,
        "32B" => 1.0,
        "64B" => 2.0,
        "96B" => 3.0,
        "128B" | "BUBBLE" => 4.0,
        "256B" => 5.0,
        other => panic!("unexpected input {other}"),
    };
    for architecture in Gpu::architectures() {
        let bytes = match architecture {
            "gfx900" => 16 * (32 + 14 * 64),
            "gfx906" => 16 * 2 * (32 + 14 * 64),
            "gfx908" | "gfx90a" => 32 * (32 + 14 * 64),
            "gfx940" => 6 * 16 * (32 + 10 * 64 + 4 * 128),
            "gfx941" | "gfx942" => 8 * 16 * (32 + 10 * 64 + 4 * 128),
            "gfx950" => 8 * 16 * (32 + 2 * 64 + 4 * 128),
            "gfx1200" | "gfx1201" => 16 * (32 + 2 * 64 + 4 * 128 + 5 * 256),
            "gfx1250" => continue, // its L2 cache cannot be counted
            _ => 32 * (32 + 2 * 64 + 3 * 96 + 4 * 128),
        };
        let kib = evaluate(&builtin(architecture), "FETCH_SIZE", reads);
        assert_eq!(kib, [f64::from(bytes) / 1024.0], "{architecture}");
    }
}

#[test]
fn arithmetic_is_real_and_in_the_written_order() {
    assert_eq!(formula("1 + 2*3 - 8/4/2"), [6.0]);
    assert_eq!(formula("0.5*3 + .25 + 1e2 + 2.E-1"), [0.5 * 3.0 + 0.25 + 1e2 + 2e-1]);
    assert_eq!(formula("0.1+0.2+0.3"), [0.1 + 0.2 + 0.3]);
    assert_eq!(formula("0.1+(0.2+0.3)"), [0.1 + (0.2 + 0.3)]);
    assert_eq!(formula("2*-3 - -1 // a comment\n + 1"), [-4.0]);
    assert_eq!(formula("5/0"), [0.0]);
    assert_eq!(formula("CU_NUM + num_xcc/100"), [304.08]);
}

#[test]
fn a_scalar_keeps_its_side_of_a_vector() {
    assert_eq!(formula("1 - GRBM_COUNT")[..3], [1.0, -999.0, -1999.0]);
    assert_eq!(formula("GRBM_COUNT - 1")[..3], [-1.0, 999.0, 1999.0]);
    assert_eq!(formula("4000/GRBM_COUNT")[..3], [0.0, 4.0, 2.0]);
    assert_eq!(formula("GRBM_COUNT + CPC_CPC_STAT_BUSY")[..3], [0.0, 2000.0, 4000.0]);
}

#[test]
fn reduce_works_over_all_dimensions_or_some() {
    assert_eq!(formula("reduce(SQ_WAVES,sum)"), [4.0 * 28000.0 + 8.0 * 6.0]);
    assert_eq!(formula("reduce(SQ_WAVES,avr)"), [3501.5]);
    assert_eq!(formula("reduce(SQ_WAVES+1,min)"), [1.0]);
    assert_eq!(formula("reduce(TCC_HIT,max)"), [7150.0]);
    assert_eq!(
        formula("reduce(SQ_WAVES,sum,[DIMENSION_XCC])"),
        [28000.0, 28008.0, 28016.0, 28024.0]
    );
    assert_eq!(
        formula("reduce(SQ_WAVES,max,[DIMENSION_SHADER_ENGINE,DIMENSION_WGP])")[..2],
        [3.0, 1003.0]
    );
    assert_eq!(
        formula("reduce(TA_TA_BUSY,avr,[DIMENSION_INSTANCE,DIMENSION_XCC])"),
        [3550.0, 3551.0, 3552.0, 3553.0]
    );
}

#[test]
fn select_and_indices_pick_instances() {
    assert_eq!(formula("select(TCC_HIT,[DIMENSION_XCC=[6], DIMENSION_INSTANCE=[4]])"), [6040.0]);
    assert_eq!(formula("TCC_HIT[100]"), [6040.0]);
    assert_eq!(formula("select(SQ_WAVES,[DIMENSION_XCC=[2]])"), [2000.0, 2001.0, 2002.0, 2003.0]);
    assert_eq!(formula("select(GRBM_COUNT,[DIMENSION_XCC=[7,1:2]])"), [1000.0, 2000.0, 7000.0]);
    assert_eq!(
        evaluate(&builtin("gfx942"), "TA_TA_BUSY[13]", numbered),
        [1020.0, 1021.0, 1022.0, 1023.0]
    );
    assert_eq!(evaluate(&builtin("gfx90a"), "TCC_HIT[31]", numbered), [310.0]);
    let error = builtin("gfx90a").shape("TCC_HIT[32]").unwrap_err().to_string();
    assert!(
        error.contains("TCC_HIT[32]") && error.contains("no instance 32: this GPU has 32"),
        "{error}"
    );
}

#[test]
fn an_index_means_what_rocprofiler_computes_definitions_say() {
    let Some(path) = rocprof_testkit::shared("data/counters/defs/extra_counters_gfx950.yaml")
    else {
        return;
    };
    let mut spelled_out = Catalogue::builtin();
    spelled_out.add_file(path).unwrap();
    let (theirs, ours) =
        (spelled_out.counters(&Gpu::typical("gfx950").unwrap()), builtin("gfx950"));
    for name in (0..128).map(|index| format!("TCC_MISS[{index}]")) {
        assert!(theirs.get(&name).is_some() && ours.get(&name).is_none());
        assert_eq!(evaluate(&ours, &name, numbered), evaluate(&theirs, &name, numbered));
    }
}

#[test]
fn an_accumulated_event_is_an_input_of_its_own() {
    let names = ["SQ_LEVEL_WAVES", "SQ_ACCUM_PREV", "SQ_LEVEL_WAVES_ACCUM", "MeanOccupancyPerCU"];
    let evaluator = builtin("gfx942").compile(names).unwrap();
    let inputs: Vec<_> =
        evaluator.inputs().iter().map(|input| (input.name(), input.accumulation())).collect();
    let (low, high) = (Some(Accumulation::LowResolution), Some(Accumulation::HighResolution));
    assert_eq!(
        inputs,
        [(names[0], None), (names[0], low), (names[0], high), ("GRBM_GUI_ACTIVE", None)]
    );
}

#[test]
fn what_is_computed_from_an_unavailable_input_is_unavailable() {
    let mut counters = builtin("gfx942");
    for (index, text) in
        ["reduce(SQ_WAVES,max)", "reduce(SQ_WAVES,sum)/0", "0/SQ_WAVES_sum"].into_iter().enumerate()
    {
        counters.define(&format!("M{index}"), text, "").unwrap();
        assert!(evaluate(&counters, &format!("M{index}"), |_, _| f64::NAN)[0].is_nan(), "{text}");
    }
}

#[test]
fn mistakes_are_named() {
    for (text, message) in [
        ("1 +", "MINE:1:4: expected a number, a counter or '(', but the formula ends"),
        ("reduce(SQ_WAVES,total)", "MINE:1:17: expected sum, avr, min or max, found 'total'"),
        ("sqrt(4)", "MINE:1:1: there is no function sqrt"),
        ("1.2.3", "1.2.3 is not a number"),
        ("2 × 3", "MINE:1:3: expected an operator, found '×'"),
        ("sq_waves", "no counter sq_waves; did you mean SQ_WAVES?"),
        ("MINE + 1", "cycle: MINE -> MINE"),
        (
            "SQ_WAVES/TCC_HIT",
            "'/' joins values of different dimensions, [DIMENSION_XCC=8, DIMENSION_INSTANCE=1, ",
        ),
        ("select(SQ_WAVES,[DIMENSION_XCC=[8]])", "no DIMENSION_XCC 8: this GPU has 8"),
        ("select(SQ_WAVES,[DIMENSION_XCC=[3:1]])", "expected an index from 3 to 63"),
        ("accumulate(TCC_HIT,HIGH_RES)", "TCC_HIT is not one"),
        (&format!("{}1", "(".repeat(10_000)), "nested more than 64 deep"),
        (&format!("{}1", "-".repeat(10_000)), "nested more than 64 deep"),
        (&"1+".repeat(40_000), "longer than 65536 bytes"),
    ] {
        let error = try_formula(text).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
    let mut counters = builtin("gfx942");
    assert!(matches!(counters.define("SQ_WAVES", "1", ""), Err(Error::InvalidName { .. })));
    assert!(matches!(counters.define("a b", "1", ""), Err(Error::InvalidName { .. })));
    assert!(counters.define("LATER", "1 +", "").is_err() && counters.get("LATER").is_none());
}

#[test]
fn long_and_deeply_shared_formulas_stay_cheap() {
    assert_eq!(formula(&format!("0{}", "+1".repeat(30_000))), [30_000.0]);
    let mut counters = builtin("gfx942");
    counters.define("M0", "1", "").unwrap();
    let mut double =
        |level: u32| counters.define(&format!("M{level}"), &format!("M{0}+M{0}", level - 1), "");
    (1..32).try_for_each(&mut double).unwrap();
    assert!(double(32).unwrap_err().to_string().contains("more than 32 metrics nested"));
    assert_eq!(evaluate(&counters, "M31", numbered), [2f64.powi(31)]);
}

#[test]
fn a_repeated_reduction_is_compiled_once_and_huge_dimensions_are_refused() {
    let part = "reduce(TA_TA_BUSY,max,[DIMENSION_XCC])";
    assert_eq!(formula(&[part; 1500].join("+"))[..2], [1500.0 * 7000.0, 1500.0 * 7001.0]);

    let gpu = |extent: u64| {
        Gpu::new("gfx1201", |name| match name {
            "num_xcc" | "simd_arrays_per_engine" => Some(extent),
            "array_count" => Some(extent.pow(3)),
            "simd_count" => Some(2 * extent.pow(4)),
            _ => None,
        })
    };
    let shape = |extent| Catalogue::builtin().counters(&gpu(extent)).shape("SQ_WAVES");
    assert_eq!(shape(45).unwrap().count(), 45usize.pow(4));
    assert!(shape(46).unwrap_err().to_string().contains("more than 4194304 intermediate values"));
    assert!(shape(65).unwrap_err().to_string().contains("no block SQ that can be counted"));
}

#[test]
fn a_cycle_through_several_metrics_is_spelled_out() {
    let mut catalogue = Catalogue::empty();
    let metric = |name, formula| {
        format!("{name}: {{architectures: {{gfx942: {{expression: {formula}}}}}}}\n")
    };
    catalogue
        .add_yaml("loop.yaml", &[metric("A", "B"), metric("B", "1+C"), metric("C", "2*B")].concat())
        .unwrap();
    let error = catalogue.counters(&Gpu::typical("gfx942").unwrap()).shape("A").unwrap_err();
    assert_eq!(
        error.to_string(),
        "loop.yaml:3:44: C is broken: the definitions form a cycle: B -> C -> B"
    );
}

/// A formula and its value for each XCC.
fn arithmetic() -> impl Strategy<Value = (String, [f64; 8])> {
    let number = (0..40u8)
        .prop_map(|quarters| f64::from(quarters) / 4.0)
        .prop_map(|it| (it.to_string(), [it; 8]));
    let counter = Just(("GRBM_COUNT".to_owned(), std::array::from_fn(|xcc| xcc as f64 * 1000.0)));
    prop_oneof![number, counter].prop_recursive(5, 24, 2, |inner| {
        (inner.clone(), 0..4usize, inner).prop_map(|((left, a), operator, (right, b))| {
            let apply = |a: f64, b: f64| {
                [a + b, a - b, a * b, if b == 0.0 { 0.0 } else { a / b }][operator]
            };
            let text = format!("({left} {} {right})", ['+', '-', '*', '/'][operator]);
            (text, std::array::from_fn(|xcc| apply(a[xcc], b[xcc])))
        })
    })
}

proptest! {
    #![proptest_config(rocprof_testkit::seeded!(300))]

    #[test]
    fn compiled_arithmetic_equals_direct_arithmetic((text, expected) in arithmetic()) {
        let values = formula(&text);
        prop_assert_eq!(&values, &expected[..if text.contains("GRBM") { 8 } else { 1 }]);
    }

    #[test]
    fn no_text_panics_the_compiler(
        text in "(reduce\\(|select\\(|accumulate\\(|SQ_WAVES|TCC_HIT|,sum|,\\[DIMENSION_XCC|=\\[|[-+*/()\\[\\],:.e0-9 é]){0,14}"
    ) {
        if let Ok(values) = try_formula(&text) {
            prop_assert!(!values.is_empty());
        }
    }
}
