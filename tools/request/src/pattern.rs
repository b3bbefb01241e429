//! The regular expressions of the kernel filters.

use std::str::FromStr;

use fancy_regex::{BytesMode, Regex, RegexBuilder};

/// Only an expression with look-around or back-references takes any of these.
const MOST_BACKTRACKS: usize = 1_000_000;

/// An expression in ECMAScript's syntax, as rocprofv3 takes, that is searched for in names.
#[derive(Debug)]
pub struct Pattern(Regex);

impl Pattern {
    /// Whether it occurs in `name`; `None` if that takes too long to tell.
    pub fn is_in(&self, name: &str) -> Option<bool> {
        self.0.is_match(name.as_bytes()).ok()
    }

    /// The expression that stands for `text` itself.
    pub fn escape(text: &str) -> String {
        fancy_regex::escape(text).into_owned()
    }
}

impl FromStr for Pattern {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut builder = RegexBuilder::new(text);
        // That mode reads `\<` and `\>` as ECMAScript does: as the brackets of a template.
        builder.oniguruma_mode(true).bytes_mode(BytesMode::Ascii).backtrack_limit(MOST_BACKTRACKS);
        builder.build().map(Self).map_err(|error| error.to_string())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const NAME: &str = "void blas::gemm<float, 16>(float*, float*)";

    fn search(pattern: &str, name: &str) -> Option<bool> {
        pattern.parse::<Pattern>().unwrap().is_in(name)
    }

    #[test]
    fn expressions_mean_what_they_do_in_ecmascript() {
        for found in [
            r"^(?!.*reduce)",
            r"gemm(?=<float)",
            r"gemm\<\w+,\s\d+\>",
            r"\((\w+)\*, \1\*\)$",
            r"\bgemm\b",
            r"[[:digit:]]{2}",
            r"(?i)GEMM",
        ] {
            assert_eq!(search(found, NAME), Some(true), "{found}");
        }
        for absent in [r"^(?!.*gemm)", r"\<gemm\>", r"\bemm", "^gemm"] {
            assert_eq!(search(absent, NAME), Some(false), "{absent}");
        }
    }

    #[test]
    fn a_search_ends_however_the_expression_is_written() {
        let name = "a".repeat(200);
        assert_eq!(search("(a+)+b", &name), Some(false));
        assert_eq!(search(r"^(a+)+\1[^a]", &name), None);
    }

    proptest! {
        #![proptest_config(rocprof_testkit::seeded!(128))]

        #[test]
        fn an_escaped_name_matches_itself(name in "[ -~é名]{0,40}") {
            prop_assert_eq!(search(&format!("^{}$", Pattern::escape(&name)), &name), Some(true));
        }
    }
}
