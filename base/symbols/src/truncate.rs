//! Kernel names, shortened alike for filters in the profiled process and for the output.

/// How many are looked at, from the end: each costs a pass over the name.
const MOST_OPERATORS: usize = 8;

/// A demangled function's bare name: no return type, scope, template arguments or parameters.
///
/// ```
/// assert_eq!(rocprof_symbols::truncate_name("void blas::gemm<float, 4>(float*)"), "gemm");
/// ```
#[doc(hidden)]
pub fn truncate_name(demangled: &str) -> &str {
    let declaration = match demangled.rfind(')') {
        Some(end) if is_qualifiers(&demangled[end + 1..]) => &demangled[..=end],
        _ => demangled,
    };
    operator_name(declaration).or_else(|| plain_name(declaration)).unwrap_or(demangled)
}

/// Whether this is what may follow a function's parameters.
fn is_qualifiers(text: &str) -> bool {
    let qualifiers = text.split(" [clone ").next().unwrap_or_default();
    qualifiers.split_whitespace().all(|word| matches!(word, "const" | "volatile" | "&" | "&&"))
}

/// The name of a function such as `operator()` or `operator<`, whose brackets do not pair as others do.
fn operator_name(declaration: &str) -> Option<&str> {
    declaration.rmatch_indices("operator").take(MOST_OPERATORS).find_map(|(start, word)| {
        let (before, after) = (&declaration[..start], &declaration[start + word.len()..]);
        let longest = after.bytes().take(3).take_while(u8::is_ascii_punctuation).count();
        // What follows the sign has to be template arguments and parameters, and no more.
        let sign = (1..=longest).find(|&length| {
            let rest = &after[length..];
            rest.ends_with(')')
                && !rest.starts_with("()(")
                && name_end(&format!("f{rest}")) == Some(0)
        })?;
        (before.is_empty() || before.ends_with([' ', ':']))
            .then(|| &declaration[start..][..word.len() + sign])
    })
}

fn plain_name(declaration: &str) -> Option<&str> {
    let name = declaration.get(..=name_end(declaration)?)?.rsplit([' ', ':']).next();
    name.filter(|name| !name.is_empty())
}

/// The last byte that is outside all brackets.
fn name_end(declaration: &str) -> Option<usize> {
    let (mut brackets, mut angles) = (0_u32, 0_u32);
    declaration.bytes().rposition(|byte| {
        match byte {
            b')' | b']' => brackets += 1,
            b'(' | b'[' if brackets > 0 => brackets -= 1,
            // Within brackets these may be comparisons, shifts or arrows.
            b'>' if brackets == 0 => angles += 1,
            b'<' if brackets == 0 && angles > 0 => angles -= 1,
            _ => return brackets == 0 && angles == 0 && byte != b' ',
        }
        false
    })
}
