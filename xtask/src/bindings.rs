//! Generates the committed bindgen output from the runtime's headers.

use std::path::Path;

use anyhow::Result;
use bindgen::callbacks::{DeriveTrait, ImplementsTrait, ParseCallbacks};

const HSA_HEADERS: [&str; 10] = [
    "hsa.h",
    "hsa_ext_amd.h",
    "hsa_ext_image.h",
    "hsa_ext_finalize.h",
    "hsa_api_trace.h",
    "hsa_ven_amd_loader.h",
    "hsa_ven_amd_pc_sampling.h",
    "amd_hsa_signal.h",
    "amd_hsa_queue.h",
    "amd_hsa_kernel_code.h",
];

/// Writes every generated file under `root`.
pub(crate) fn generate(rocm: &Path, root: &Path) -> Result<()> {
    let hsa = builder(rocm, &HSA_HEADERS)
        .allowlist_file(".*/hsa/(hsa|amd_hsa_(signal|queue|common)).*")
        .blocklist_type("HsaApiTableContainer")
        .generate()?;
    hsa.write_to_file(root.join("hsa-sys/src/bindings.rs"))?;

    let aqlprofile = builder(rocm, &["hsa_ven_amd_aqlprofile.h"])
        .allowlist_file(".*/hsa_ven_amd_aqlprofile.h")
        .allowlist_recursively(false)
        .blocklist_file(".*/hsa.h")
        .parse_callbacks(Box::new(PlainHsaTypes))
        .raw_line("use hsa_sys::{hsa_agent_t, hsa_signal_t, hsa_status_t};")
        .generate()?;
    Ok(aqlprofile.write_to_file(root.join("aqlprofile-sys/src/bindings.rs"))?)
}

/// Tells bindgen that the types taken from `hsa-sys` are plain data, so that structures holding them derive as usual.
#[derive(Debug)]
struct PlainHsaTypes;

impl ParseCallbacks for PlainHsaTypes {
    fn blocklisted_type_implements_trait(
        &self,
        _name: &str,
        _trait: DeriveTrait,
    ) -> Option<ImplementsTrait> {
        Some(ImplementsTrait::Yes)
    }
}

fn builder(rocm: &Path, headers: &[&str]) -> bindgen::Builder {
    let includes: String = headers.iter().map(|name| format!("#include <hsa/{name}>\n")).collect();
    bindgen::builder()
        .header_contents("wrapper.hpp", &includes)
        .clang_args(["-xc++", "-std=c++17", "-DAMD_INTERNAL_BUILD"])
        .clang_arg(format!("-I{}", rocm.join("include").display()))
        .clang_arg(format!("-I{}", rocm.join("include/hsa").display()))
        .generate_comments(false)
        .disable_header_comment()
        .ignore_functions()
        .ignore_methods()
        .use_core()
        .derive_default(true)
        .derive_eq(true)
        .derive_hash(true)
        .default_enum_style(bindgen::EnumVariation::NewType { is_bitfield: false, is_global: true })
        .prepend_enum_name(false)
        .override_abi(bindgen::Abi::CUnwind, ".*")
}
