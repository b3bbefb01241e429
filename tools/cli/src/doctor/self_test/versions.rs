//! What a bug report needs to know of the machine, and nothing that tells whose it is.

use std::path::Path;

use rocprof_core::Agent;
use rocprof_os::kfd::Kfd;

use crate::doctor::Findings;

fn file_name(path: &Path) -> String {
    let file = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    file.file_name().unwrap_or_default().display().to_string()
}

fn first_line(path: impl AsRef<Path>) -> Option<String> {
    Some(std::fs::read_to_string(path).ok()?.lines().next()?.to_owned())
}

pub(super) fn of_software(findings: &Findings) {
    let interface = Kfd::open().and_then(|kfd| kfd.version());
    for (subject, version) in [
        ("rocprof-rs", Some(env!("CARGO_PKG_VERSION").to_owned())),
        ("Linux", first_line("/proc/sys/kernel/osrelease")),
        ("driver interface", interface.ok().map(|(major, minor)| format!("{major}.{minor}"))),
        ("ROCm", first_line(rocprof_os::rocm::root().join(".info/version"))),
        ("HSA runtime", crate::rocm::load_hsa().ok().map(|(_, path)| file_name(&path))),
        ("aqlprofile", aqlprofile_sys::Library::get().ok().map(|it| file_name(&it.path()))),
    ] {
        findings.show("", subject, version.as_deref().unwrap_or("not known"));
    }
}

pub(super) fn of_gpu(gpu: &Agent) -> String {
    let [device, firmware, copies] = ["device_id", "fw_version", "sdma_fw_version"]
        .map(|name| gpu.properties().get(name).unwrap_or(0));
    format!("{gpu}: device {device:#06x}, firmware {firmware}, copy firmware {copies}")
}
