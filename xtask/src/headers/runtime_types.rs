//! The types that the interface borrows from other libraries.
//!
//! Where a library's headers are installed they are used. Otherwise stand-ins of the same size are
//! declared, so that a tool builds with no ROCm.

use std::collections::BTreeMap;

use super::contract::{Contract, Extent, identifiers};
use super::declarations::needs_no_declaration;

/// Names that are struct tags, not typedefs.
pub(super) const STRUCT_TAGS: [&str; 2] = ["hsa_agent_s", "ihipStream_t"];

const MAY_INCLUDE: &str = "!defined(ROCPROFILER_NO_RUNTIME_HEADERS) && __has_include";

/// Types whose meaning their size does not give, as declarators.
const KNOWN: &[(&str, &str)] = &[
    ("hipStream_t", "struct ihipStream_t* hipStream_t"),
    ("hsa_agent_t", "struct hsa_agent_s { uint64_t handle; } hsa_agent_t"),
    ("hsa_amd_deallocation_callback_t", "void* hsa_amd_deallocation_callback_t"),
    ("hsa_amd_signal_handler", "void* hsa_amd_signal_handler"),
    ("hsa_amd_system_event_callback_t", "void* hsa_amd_system_event_callback_t"),
    ("hsa_ext_module_t", "void* hsa_ext_module_t"),
    ("hsa_signal_value_t", "int64_t hsa_signal_value_t"),
    ("dim3", "struct dim3 { uint32_t x, y, z; } dim3"),
    ("hipFileError_t", "struct hipFileError { int32_t err, hip_drv_err; } hipFileError_t"),
    ("ncclComm_t", "struct ncclComm* ncclComm_t"),
    ("ncclUniqueId", "struct { char internal[128]; } ncclUniqueId"),
    ("ompt_data_t", "union ompt_data_t { uint64_t value; void* ptr; } ompt_data_t"),
    ("ompt_wait_id_t", "uint64_t ompt_wait_id_t"),
];

/// Libraries besides HSA and HIP: how their types' names begin, in lower case, and their headers.
const LIBRARIES: [(&str, &[&str]); 5] = [
    ("nccl", &["rccl/rccl.h"]),
    ("ompt_", &["omp-tools.h"]),
    ("rocdec", &["rocdecode/roc_bitstream_reader.h", "rocdecode/rocparser.h"]),
    ("rocjpeg", &["rocjpeg/rocjpeg.h"]),
    ("hipfile", &["hipfile.h"]),
];

#[derive(Clone, Copy, PartialEq)]
enum Origin {
    Hsa,
    Kmt,
    Hip,
    /// HIP's OpenGL header, which some distributions leave out.
    Gl,
    /// Added in HIP 6.4.
    NewerHip,
    /// Removed in HIP 7.
    OlderHip,
    /// One of [`LIBRARIES`], by its prefix.
    Library(&'static str),
}

impl Origin {
    fn of(name: &str) -> Self {
        let has_prefix = |(prefix, _): &(&str, _)| name.to_lowercase().starts_with(prefix);
        if let Some((prefix, _)) = LIBRARIES.into_iter().find(has_prefix) {
            return Self::Library(prefix);
        }
        match name {
            "HIP_MEMSET_NODE_PARAMS" => Self::OlderHip,
            "GLenum" | "GLuint" | "hipGLDeviceList" => Self::Gl,
            "hipBatchMemOpNodeParams"
            | "hipJitInputType"
            | "hipLinkState_t"
            | "hipStreamBatchMemOpParams" => Self::NewerHip,
            _ if name.starts_with("hsa_") => Self::Hsa,
            _ if name.starts_with("HSA_") || name.starts_with("Hsa") => Self::Kmt,
            _ => Self::Hip,
        }
    }
}

pub(super) fn declare(contract: &Contract) -> String {
    let borrowed = borrowed_types(contract);
    let stand_ins = |origin| {
        let types = borrowed.iter().filter(|(name, _)| Origin::of(name) == origin);
        types
            .map(|(name, size)| format!("typedef {};\n", stand_in(name, *size)))
            .collect::<String>()
    };
    let [hsa, kmt, hip, gl, newer_hip, older_hip] =
        [Origin::Hsa, Origin::Kmt, Origin::Hip, Origin::Gl, Origin::NewerHip, Origin::OlderHip]
            .map(stand_ins);
    let libraries = String::from_iter(LIBRARIES.map(|(prefix, headers)| {
        let includes = String::from_iter(headers.iter().map(|it| format!("#include <{it}>\n")));
        let (first, types) = (headers[0], stand_ins(Origin::Library(prefix)));
        // All but OpenMP's include parts of HIP that are not C.
        let language = if prefix == "ompt_" { "" } else { "defined(__cplusplus) && " };
        format!("\n#if {language}{MAY_INCLUDE}(<{first}>)\n{includes}#else\n{types}#endif\n")
    }));
    format!(
        "\
struct hsa_agent_s;
struct ihipStream_t;

#if {MAY_INCLUDE}(<hsa/hsa_amd_tool.h>)
#include <hsa/hsa.h>
#include <hsa/hsa_amd_tool.h>
#include <hsa/hsa_ext_amd.h>
#include <hsa/hsa_ext_finalize.h>
#include <hsa/hsa_ext_image.h>
#else
{hsa}#endif

#if {MAY_INCLUDE}(<hsakmt/hsakmttypes.h>)
#include <hsakmt/hsakmttypes.h>
#else
{kmt}#endif

#if {MAY_INCLUDE}(<hip/hip_deprecated.h>)
#ifndef __HIP_PLATFORM_AMD__
#define __HIP_PLATFORM_AMD__ 1
#endif
#include <hip/hip_runtime_api.h>
#include <hip/hip_deprecated.h>
typedef enum hipLimit_t hipLimit_t;
typedef enum hipTextureAddressMode hipTextureAddressMode;
typedef enum hipTextureFilterMode hipTextureFilterMode;
typedef struct hipResourceViewDesc hipResourceViewDesc;
#else
{hip}#endif

#if defined(HIP_VERSION) && __has_include(<hip/hip_gl_interop.h>)
#include <hip/hip_gl_interop.h>
#else
{gl}#endif

#if !defined(HIP_VERSION) || HIP_VERSION < 60400000
{newer_hip}#endif

#if !defined(HIP_VERSION) || HIP_VERSION >= 70000000
{older_hip}#endif
{libraries}"
    )
}

/// Each borrowed type, with its size if some field holds it by value.
fn borrowed_types(contract: &Contract) -> BTreeMap<&str, Option<usize>> {
    let mut types = BTreeMap::new();
    for field in contract.aggregates.iter().flat_map(|aggregate| &aggregate.fields) {
        for name in identifiers(&field.type_name)
            .filter(|name| !needs_no_declaration(name) && !contract.defines(name))
        {
            let size = types.entry(name).or_default();
            if let Extent::Bytes(bytes) = field.extent
                && field.type_name.trim_start_matches("const ") == name
            {
                *size = Some(bytes);
            }
        }
    }
    types
}

fn stand_in(name: &str, size: Option<usize>) -> String {
    if let Some((_, declarator)) = KNOWN.iter().find(|(known, _)| *known == name) {
        return (*declarator).to_owned();
    }
    match (Origin::of(name), size) {
        (_, None) => format!("struct {name} {name}"),
        (Origin::Kmt | Origin::Gl, Some(4)) => format!("uint32_t {name}"),
        (_, Some(4)) => format!("int32_t {name}"),
        (Origin::Hsa, Some(8)) => format!("struct {{ uint64_t handle; }} {name}"),
        (Origin::Hip | Origin::NewerHip | Origin::Library(_), Some(8)) => format!("void* {name}"),
        (_, Some(size)) if size % 8 == 0 => {
            format!("struct {{ uint64_t opaque[{}]; }} {name}", size / 8)
        }
        (_, Some(size)) => format!("struct {{ uint32_t opaque[{}]; }} {name}", size / 4),
    }
}
