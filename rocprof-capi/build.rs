//! Gives the library AMD's SONAME, and keeps it mapped: the runtimes hold pointers into it.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-link-arg-cdylib=-Wl,-soname,librocprofiler-sdk.so.1,-z,nodelete");
}
