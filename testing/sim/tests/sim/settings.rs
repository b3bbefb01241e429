//! Settings as text.

use std::time::Duration;

use proptest::prelude::*;
use rocprof_sim_model::settings::Settings;
use rocprof_sim_model::{Call, Effect, Fault, Gpu, Kernel, ParseError, Rule, matches};

fn read(gpus: &str, kernels: &str, faults: &str) -> Result<Settings, ParseError> {
    let variables = Settings::default().variables().map(|(name, _)| name);
    Settings::read(|name| {
        variables
            .iter()
            .position(|&other| other == name)
            .map(|at| [gpus, kernels, faults][at].into())
    })
}

#[test]
fn spacing_and_letter_case_do_not_matter() {
    let kernel = Kernel::new().duration(Duration::from_micros(1500)).effect(Effect::Fill).held();
    let expected = Settings {
        gpus: vec![Gpu::Gfx90a, Gpu::Gfx1201],
        rules: vec![Rule { pattern: "Gemm*".into(), kernel }],
        faults: vec![Fault::Fail(Call::MapMemory, 0), Fault::NoDriver],
    };
    let found = read(
        " GFX90A , gfx1201,\r\n",
        " Gemm* : Duration = 1.5ms, EFFECT=Fill , held ;\n",
        "fail = Map-Memory, No-Driver",
    );
    assert_eq!(found, Ok(expected));
}

#[test]
fn there_are_one_to_64_gpus() {
    assert_eq!(read("", "", "").unwrap().gpus, [Gpu::Gfx942]);
    assert_eq!(read(&"gfx950,".repeat(64), "", "").unwrap().gpus.len(), 64);
    assert!(read(&"gfx950,".repeat(65), "", "").unwrap_err().to_string().contains("up to 64"));
}

#[test]
fn patterns_match_whole_names() {
    for (pattern, name, expected) in [
        ("gemm", "gemm", true),
        ("gemm", "gemm2", false),
        ("*", "", true),
        ("a*b*c", "a-c-b-c", true),
        ("a*b*c", "a-c", false),
        ("ab*ba", "aba", false),
        ("*", "__amd_rocclr_copyBuffer", false),
        ("__amd_rocclr_*", "__amd_rocclr_copyBuffer", true),
    ] {
        assert_eq!(matches(pattern, name), expected, "{pattern} on {name}");
    }
}

proptest! {
    #![proptest_config(rocprof_testkit::seeded!(128))]

    #[test]
    fn settings_survive_the_environment(pattern in "[a-zA-Z_*:,=.]{1,12}", time in 0..1u64 << 62, number: u32) {
        let time = Duration::from_nanos(time);
        let settings = Settings {
            gpus: Gpu::ALL.to_vec(),
            rules: vec![Rule { pattern, kernel: Kernel::new().duration(time).hot_offset(number.into()) }; 2],
            faults: vec![Fault::DelayInterrupts(time), Fault::Fail(Call::CreateEvent, number), Fault::ProfilerBusy],
        };
        let [gpus, kernels, faults] = settings.variables().map(|(_, value)| value);
        prop_assert_eq!(read(&gpus, &kernels, &faults), Ok(settings));
    }

    #[test]
    fn a_refusal_quotes_the_text(text in "(duration=|hot=|fail=|[:;,@=*]|[0-9]{1,24}|ms|\\PC){0,8}") {
        for error in [read(&text, "", ""), read("", &text, ""), read("", "", &text)].into_iter().filter_map(Result::err) {
            let message = error.to_string();
            prop_assert!(text.contains(&message[1..message.rfind("` is not").unwrap()]));
        }
    }
}
