//! Gives the library AMD's SONAME.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-link-arg=-Wl,-soname,librocprofiler-sdk-rocattach.so.1");
}
