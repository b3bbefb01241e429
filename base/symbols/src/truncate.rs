//! Kernel names, shortened alike for filters in the profiled process and for the output.

/// A demangled function's bare name: no return type, scope, template arguments or parameters.
///
/// ```
/// assert_eq!(rocprof_symbols::truncate_name("void blas::gemm<float, 4>(float*)"), "gemm");
/// ```
pub fn truncate_name(demangled: &str) -> &str {
    let (mut brackets, mut angles) = (0_u32, 0_u32);
    let end = demangled.bytes().rposition(|byte| {
        match byte {
            b')' | b']' => brackets += 1,
            b'(' | b'[' if brackets > 0 => brackets -= 1,
            // Within brackets these may be comparisons, shifts or arrows.
            b'>' if brackets == 0 => angles += 1,
            b'<' if brackets == 0 && angles > 0 => angles -= 1,
            _ => return brackets == 0 && angles == 0 && byte != b' ',
        }
        false
    });
    end.and_then(|end| demangled.get(..=end)?.rsplit([' ', ':']).next())
        .filter(|name| !name.is_empty())
        .unwrap_or(demangled)
}
