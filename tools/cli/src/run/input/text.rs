//! Text input: a `pmc:` line for each pass, and the older rocprof's `gpu:` and `kernel:` lines.

use rocprof_request::Pattern;

use super::{Input, Problem, Setting, flag_name};
use crate::run::values::{LONGEST_REGEX, index, is_separator, within, words};

const ROCPROF_V2: &str = "this is rocprofv2's thread-trace syntax; pass --att with --att-target-cu, \
    --att-simd-select, --att-shader-engine-mask, --att-buffer-size and --kernel-iteration-range, \
    or put those in a YAML file";
const RANGE: &str = "`range:` has no effect, so every dispatch is counted; \
    --kernel-iteration-range chooses launches of each kernel";
const STRUCTURED: &str = "a YAML or JSON file's name must end in .yaml, .yml or .json";
const MAX_GPUS: usize = 64;

pub(super) fn parse(text: &str) -> Result<Input, Problem> {
    let mut passes = Vec::new();
    let mut gpus = Vec::new();
    let mut kernels = Vec::new();
    let mut kernels_line = 0;
    let mut range = None;
    for (line, content) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
        let content = content.split('#').next().unwrap_or_default().trim();
        if content.is_empty() {
            continue;
        }
        let (key, rest) = content.split_once(':').unwrap_or(("", content));
        match flag_name(key).as_str() {
            "pmc" => passes.push((line, rest)),
            "gpu" => {
                for word in words(rest) {
                    gpus.push(index(word).map_err(|cause| Problem::new(line, cause))?);
                }
                gpus.sort_unstable();
                gpus.dedup();
                if gpus.len() > MAX_GPUS {
                    return Err(Problem::new(line, format!("over {MAX_GPUS} GPUs are named")));
                }
            }
            "kernel" => {
                kernels.extend(kernel_names(rest).map(Pattern::escape));
                kernels_line = line;
            }
            "range" if rest.trim().is_empty() => {}
            "range" => range = Some(Problem::new(line, RANGE)),
            "att" => return Err(Problem::new(line, ROCPROF_V2)),
            "jobs" => return Err(Problem::new(line, STRUCTURED)),
            _ if content.starts_with('{') => return Err(Problem::new(line, STRUCTURED)),
            _ => {
                let found: String = content.chars().take(40).collect();
                let cause = format!("expected `pmc: COUNTER...` or a # comment, found {found:?}");
                return Err(Problem::new(line, cause));
            }
        }
    }
    if passes.is_empty() {
        return Err(Problem::new(1, "the file has no `pmc:` line"));
    }

    let filter = kernels.join("|");
    within(LONGEST_REGEX, filter.len(), "bytes")
        .map_err(|cause| Problem::new(kernels_line, cause))?;
    let filter =
        (!filter.is_empty()).then(|| setting("kernel-include-regex", filter, kernels_line));
    let mut bytes = 0;
    let jobs = passes.into_iter().take(super::MAX_JOBS + 1).map(|(line, names)| {
        let mut counters = Vec::new();
        for counter in words(names).flat_map(|name| on_gpus(name, &gpus)) {
            bytes += counter.len();
            if bytes as u64 > super::MAX_BYTES {
                return Err(Problem::new(
                    line,
                    "the counters, named once for each GPU, are over the limit of 1 MiB",
                ));
            }
            counters.push(counter);
        }
        if counters.is_empty() {
            // This is how rocprof and rocprofiler-compute ask for a pass that only times kernels.
            return Ok(vec![setting("kernel-trace", "true".into(), line)]);
        }
        Ok([setting("pmc", counters.join(" "), line)].into_iter().chain(filter.clone()).collect())
    });
    let warnings = Vec::from_iter(range);
    Ok(Input { jobs: jobs.collect::<Result<_, _>>()?, warnings, pass_prefix: "pmc_" })
}

/// Separators within brackets belong to a whole name, as does the return type of every kernel.
fn kernel_names(text: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0_u32;
    let names = text.split(move |c: char| {
        depth = (depth + u32::from("<([".contains(c))).saturating_sub(">)]".contains(c).into());
        depth == 0 && is_separator(c)
    });
    names.filter(|name| !["", "void"].contains(name))
}

fn setting(flag: &str, value: String, line: u64) -> Setting {
    Setting { flag: flag.into(), values: vec![value], line }
}

fn on_gpus(name: &str, gpus: &[u32]) -> Vec<String> {
    if gpus.is_empty() || name.contains(':') {
        return vec![name.to_owned()];
    }
    gpus.iter().map(|gpu| format!("{name}:device={gpu}")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spacing_case_and_comments_do_not_matter() {
        let input = parse("# plan\r\n\r\n PMC : A,\tB # and C\r\n#pmc: D\r\npmc:E[1]").unwrap();
        assert_eq!(
            input.jobs,
            [[setting("pmc", "A B".into(), 3)], [setting("pmc", "E[1]".into(), 5)]]
        );
    }

    #[test]
    fn gpu_and_kernel_lines_apply_to_every_pass() {
        let input = parse("pmc: A\ngpu: 1 0\nrange:\nkernel: f(int) g").unwrap();
        let filter = setting("kernel-include-regex", r"f\(int\)|g".into(), 4);
        assert_eq!(input.jobs, [[setting("pmc", "A:device=0 A:device=1".into(), 1), filter]]);
    }

    #[test]
    fn whole_names_stay_whole() {
        let line = " void gemm<float, 2>(float*, int), (anonymous namespace)::f(int) g";
        let expected = ["gemm<float, 2>(float*, int)", "(anonymous namespace)::f(int)", "g"];
        assert_eq!(Vec::from_iter(kernel_names(line)), expected);
    }

    #[test]
    fn a_range_draws_a_warning() {
        assert_eq!(parse("pmc: A\nrange: 1:4").unwrap().warnings, [Problem::new(2, RANGE)]);
    }

    #[test]
    fn what_is_not_understood_is_refused_with_its_line() {
        for (text, line, cause) in [
            ("pmc: A\nB C", 2, "found \"B C\""),
            ("\npmc A", 2, "expected `pmc:"),
            ("att: TARGET_CU=0", 1, "rocprofv2"),
            ("jobs:\n - pmc: [A]", 1, ".yaml"),
            ("# nothing", 1, "no `pmc:` line"),
        ] {
            let problem = parse(text).unwrap_err();
            assert!(problem.line == line && problem.cause.contains(cause), "{problem:?}");
        }
    }
}
