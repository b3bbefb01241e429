//! Gives the library AMD's SONAME, and keeps it mapped: a profiler holds pointers into it.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // Not `rustc-link-arg-cdylib`, which would also rename any library that links this one in.
    println!("cargo::rustc-link-arg=-Wl,-soname,librocprofiler-sdk-roctx.so.1,-z,nodelete");
}
