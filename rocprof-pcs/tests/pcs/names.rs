//! Names are spelt as the GNU tools spell them, which is how rocprofv3 has them.

use std::io::Write;
use std::process::Command;

use proptest::prelude::*;
use rocprof_core::symbols::{demangle, truncate_name};

/// Symbols from clang, with what `c++filt` makes of each, and its bare name.
const NAMES: &[[&str; 3]] = &[
    [
        "_Z11elementwiseI5ArrayIPcLm2EEEvT_",
        "void elementwise<Array<char*, 2ul> >(Array<char*, 2ul>)",
        "elementwise",
    ],
    ["_Z5applyIiJEEvT_DpT0_", "void apply<int>(int)", "apply"],
    ["_Z5applyIiJfcEEvT_DpOT0_", "void apply<int, float, char>(int, float&&, char&&)", "apply"],
    [
        "_Z3runIZ6launchIfEvT_EUliE_EvS1_",
        "void run<launch<float>(float)::{lambda(int)#1}>(launch<float>(float)::{lambda(int)#1})",
        "run",
    ],
    [
        "_ZN12_GLOBAL__N_14fillEPDF16_Dv4_f",
        "(anonymous namespace)::fill(_Float16*, float __vector(4))",
        "fill",
    ],
    [
        "_Z4pickILin3ELb1EL4Mode2EEvPFvRA3_KiE",
        "void pick<-3, true, (Mode)2>(void (*)(int const (&) [3]))",
        "pick",
    ],
    [
        "_Z4scanILi2EENSt9enable_ifIXltT_Li3EEvE4typeEv",
        "std::enable_if<(2)<(3), void>::type scan<2>()",
        "scan",
    ],
    ["_ZNK4Tile3getB5cxx11Ev.part.0", "Tile::get[abi:cxx11]() const [clone .part.0]", "get"],
    [
        "_ZZ4mainENKUlT_E_clIiEEDaS_",
        "auto main::{lambda(auto:1)#1}::operator()<int>(int) const",
        "operator()",
    ],
    ["_ZNK4TileclEi", "Tile::operator()(int) const", "operator()"],
    ["_ZltIiEb4TileIT_ES2_", "bool operator< <int>(Tile<int>, Tile<int>)", "operator<"],
    ["_Zrs4Tilei", "operator>>(Tile, int)", "operator>>"],
    [
        "_Z3runIZNK4TileclEiEUlvE_EvT_",
        "void run<Tile::operator()(int) const::{lambda()#1}>(Tile::operator()(int) const::{lambda()#1})",
        "run",
    ],
];

#[test]
fn modern_names_are_spelt_and_shortened() {
    for &[symbol, spelt, bare] in NAMES {
        assert_eq!(demangle(symbol), spelt);
        assert_eq!(truncate_name(spelt), bare, "{spelt}");
    }
}

#[test]
fn the_declared_type_of_a_template_argument_is_no_part_of_a_name() {
    let symbol = "_Z4gemmIfTnNSt9enable_ifILb1EiE4typeELi0EEvPT_";
    assert_eq!(demangle(symbol), "void gemm<float, 0>(float*)");
}

#[test]
fn every_name_of_the_cpp_library_is_as_the_gnu_tools_have_it() {
    let output =
        |command: &mut Command| String::from_utf8(command.output().unwrap().stdout).unwrap();
    let library = output(Command::new("cc").arg("-print-file-name=libstdc++.so.6"));
    let listing = output(Command::new("nm").args(["-D", library.trim()]));
    let symbols: Vec<_> =
        listing.split([' ', '@', '\n']).filter(|word| word.starts_with("_Z")).collect();
    assert!(symbols.len() > 1000, "{library}");
    let mut file = tempfile::NamedTempFile::new().unwrap();
    writeln!(file, "{}", symbols.join("\n")).unwrap();
    let theirs = output(Command::new("c++filt").arg("--no-verbose").stdin(file.reopen().unwrap()));
    assert_eq!(theirs.lines().count(), symbols.len());
    // A library that is newer than the tools has types that they cannot read, and modules are not kernels.
    for (symbol, spelt) in symbols.iter().zip(theirs.lines()) {
        if *symbol != spelt && !symbol.starts_with("_ZGI") {
            assert_eq!(demangle(symbol), spelt);
        }
    }
}

#[test]
fn a_name_that_doubles_with_each_parameter_stays_mangled() {
    // Each parameter is `P<T, T>`, where `T` is the one before.
    let symbol = |count| {
        let earlier = ('0'..='9').chain('A'..='Z').take(count);
        earlier.fold("_Z1f1PIiiE".to_owned(), |name, at| format!("{name}S_IS{at}_S{at}_E"))
    };
    assert_eq!(demangle(&symbol(1)), "f(P<int, int>, P<P<int, int>, P<int, int> >)");
    assert_eq!(demangle(&symbol(36)), symbol(36));
}

#[test]
fn a_name_nested_without_end_stays_mangled_on_a_small_stack() {
    let nested = || {
        for (start, level) in [
            ("_Z1f", "P"),
            ("_Z1f", "1AI"),
            ("_Z", "Z"),
            ("_Z1fIX", "ng"),
            ("_Z1fI", "Tp"),
            ("_ZN", "1a"),
        ] {
            let symbol = format!("{start}{}Ei", level.repeat(50_000));
            assert_eq!(demangle(&symbol), symbol);
        }
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(nested).unwrap().join().unwrap();
}

proptest! {
    #![proptest_config(rocprof_testkit::seeded!(2000))]

    #[test]
    fn a_damaged_symbol_gives_some_name(
        [symbol, ..] in prop::sample::select(NAMES),
        changes in prop::collection::vec((any::<prop::sample::Index>(), "[A-Za-z0-9_é]{0,3}"), 1..4),
    ) {
        let mut pieces: Vec<_> = symbol.chars().map(String::from).collect();
        for (place, piece) in changes {
            *place.get_mut(&mut pieces) = piece;
        }
        let symbol = pieces.concat();
        prop_assert!(!truncate_name(&demangle(&symbol)).is_empty());
    }
}
