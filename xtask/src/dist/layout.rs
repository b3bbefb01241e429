//! What an installation holds, and where.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::Path;

use anyhow::{Context, Result};
use rocprof_testkit::workspace_root;

use crate::shell::{command, output};

pub(super) const PROGRAMS: [&str; 2] = ["rocprof-rs", "rocprof-sim"];

/// Libraries that our programs load.
const PRIVATE_LIBRARIES: [&str; 3] =
    ["librocprof_inject.so", "librocprof_sim_device.so", "librocprof_sim_aqlprofile.so"];

/// Libraries that C users link: as Cargo names them, and as AMD does.
pub(super) const PUBLIC_LIBRARIES: [(&str, &str); 3] = [
    ("librocprof_capi.so", "rocprofiler-sdk"),
    ("librocprof_roctx.so", "rocprofiler-sdk-roctx"),
    ("librocprof_rocattach.so", "rocprofiler-sdk-rocattach"),
];

/// What `rocprof-rs` prints about itself, and where its readers look.
const PRINTED: [(&str, &str); 4] = [
    ("man", "share/man/man1/rocprof-rs.1"),
    ("completions bash", "share/bash-completion/completions/rocprof-rs"),
    ("completions zsh", "share/zsh/site-functions/_rocprof-rs"),
    ("completions fish", "share/fish/vendor_completions.d/rocprof-rs.fish"),
];

/// For each header of ours, the other paths at which AMD declares parts of it.
const HEADER_ALIASES: [(&str, &str, &str); 3] = [
    (
        "rocprofiler-sdk",
        "rocprofiler.h",
        "agent buffer buffer_tracing callback_tracing context counter_config counters defines \
         deprecated/counters deprecated/profile_config device_counting_service dispatch_counting_service \
         experimental/counters experimental/thread_trace experimental/thread-trace/agent \
         experimental/thread-trace/core experimental/thread-trace/dispatch experimental/thread-trace/trace_decoder \
         experimental/thread-trace/trace_decoder_types external_correlation hip hip/api_args hip/api_id \
         hip/compiler_api_id hip/runtime_api_id hip/table_id hsa hsa/amd_ext_api_id hsa/api_args hsa/api_id \
         hsa/core_api_id hsa/finalize_ext_api_id hsa/image_ext_api_id hsa/scratch_memory_args hsa/scratch_memory_id \
         hsa/table_id intercept_table internal_threading kfd/kfd_id marker marker/api_args marker/api_id \
         marker/table_id ompt ompt/api_args ompt/api_id pc_sampling registration experimental/registration \
         rccl rccl/api_args rccl/api_id rocdecode rocdecode/api_args rocdecode/api_id rocjpeg rocjpeg/api_args \
         rocjpeg/api_id rocshmem rocshmem/api_args rocshmem/api_id hipfile hipfile/api_args hipfile/api_id",
    ),
    ("rocprofiler-sdk-roctx", "roctx.h", "api_trace defines"),
    ("rocprofiler-sdk-rocattach", "rocattach.h", "defines types version"),
];

/// Installs the artifacts of Cargo's output folder `built` under `prefix`.
pub(super) fn write(built: &Path, prefix: &Path) -> Result<()> {
    let (root, lib) = (workspace_root(), prefix.join("lib"));
    let capi = root.join("rocprof-capi");

    for name in PROGRAMS {
        copy(&built.join(name), &prefix.join("bin").join(name))?;
    }
    for name in PRIVATE_LIBRARIES {
        copy(&built.join("deps").join(name), &lib.join(name))?;
    }
    for (file, name) in PUBLIC_LIBRARIES {
        let soname = format!("lib{name}.so.1");
        copy(&built.join("deps").join(file), &lib.join(&soname))?;
        replace(&lib.join(format!("lib{name}.so")), |link| {
            std::os::unix::fs::symlink(&soname, link)
        })?;
        for (template, path) in [
            ("library.pc.in", format!("pkgconfig/{name}.pc")),
            ("config.cmake.in", format!("cmake/{name}/{name}-config.cmake")),
            ("config-version.cmake.in", format!("cmake/{name}/{name}-config-version.cmake")),
        ] {
            let text =
                fs::read_to_string(capi.join("packaging").join(template))?.replace("@NAME@", name);
            replace(&lib.join(path), |path| fs::write(path, text))?;
        }
    }

    copy(
        &capi.join("packaging/Findlibdw.cmake"),
        &lib.join("cmake/rocprofiler-sdk/Modules/Findlibdw.cmake"),
    )?;
    write_for_rocprofv3s_callers(built, prefix)?;
    copy(&root.join("python/roctx"), &lib.join("python3/site-packages/roctx"))?;
    for (arguments, place) in PRINTED {
        let text = output(command(built.join("rocprof-rs")).args(arguments.split(' ')))?;
        replace(&prefix.join(place), |path| fs::write(path, text))?;
    }

    copy(&capi.join("include"), &prefix.join("include"))?;
    copy(&root.join("testing/sim/include"), &prefix.join("include"))?;
    for (folder, header, aliases) in HEADER_ALIASES {
        for alias in aliases.split_whitespace() {
            let path = prefix.join(format!("include/{folder}/{alias}.h"));
            replace(&path, |path| fs::write(path, format!("#include <{folder}/{header}>\n")))?;
        }
    }

    copy(&capi.join("examples/c"), &prefix.join("share/rocprof-rs/example"))?;
    for name in ["job.sql", "questions.py", "on_duckdb.py", "on_spark.py"] {
        copy(
            &root.join("tools/analysis/sql").join(name),
            &prefix.join("share/rocprof-rs/sql").join(name),
        )?;
    }
    let documents = prefix.join("share/doc/rocprof-rs");
    for name in ["README.md", "LICENSE-APACHE", "LICENSE-MIT", "docs"] {
        copy(&root.join(name), &documents.join(name))?;
    }
    let notices = documents.join("third-party");
    super::notices::files()?.iter().try_for_each(|(text, place)| copy(text, &notices.join(place)))
}

/// The files of rocprofv3's installation that scripts and rocprof-compute look for.
fn write_for_rocprofv3s_callers(built: &Path, prefix: &Path) -> Result<()> {
    let packaging = workspace_root().join("tools/cli/packaging");
    for (from, to) in [
        (
            built.join("deps/librocprof_handover.so"),
            "lib/rocprofiler-sdk/librocprofiler-sdk-tool.so",
        ),
        (packaging.join("rocprofv3-avail"), "bin/rocprofv3-avail"),
        (packaging.join("avail.py"), "bin/rocprofv3_avail_module/avail.py"),
        (packaging.join("avail.py"), "lib/python3/site-packages/rocprofv3/avail.py"),
    ] {
        copy(&from, &prefix.join(to))?;
    }
    for (link, target) in [
        ("bin/rocprofv3", "rocprof-rs"),
        // It has only to exist.
        ("lib/rocprofiler-sdk/librocprofv3-list-avail.so", "../librocprofiler-sdk.so.1"),
    ] {
        replace(&prefix.join(link), |link| std::os::unix::fs::symlink(target, link))?;
    }
    Ok(())
}

/// Copies a file, or a folder with all that is in it.
pub(super) fn copy(from: &Path, to: &Path) -> Result<()> {
    if !from.is_dir() {
        return replace(to, |to| fs::copy(from, to).map(drop))
            .with_context(|| format!("cannot install {}", from.display()));
    }
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        if entry.file_name() != "__pycache__" {
            copy(&entry.path(), &to.join(entry.file_name()))?;
        }
    }
    Ok(())
}

/// Makes `path` anew. Writing into the old file would crash any process that has it mapped.
fn replace(path: &Path, create: impl FnOnce(&Path) -> io::Result<()>) -> Result<()> {
    let attempt = || {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        match fs::remove_file(path) {
            Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
            _ => create(path),
        }
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}
