//! What an installed ROCm's file changes, and what it must not.

use std::collections::BTreeMap;
use std::path::PathBuf;

use rocprof_counters::{Catalogue, Counters, Definition, Gpu};
use rocprof_testkit::{Process, shared};

use crate::builtin;
use crate::catalogue::definitions;

/// Laid out as AMD's current file is, with its comments, folded values and last entries.
const CONFIG: &str = "\
rocprofiler-sdk:
  counters-schema-version: 1
  counters:
    - name: NEWER_EVENT
      description: >-
        One that we lack: it
        is added.
      properties: []
      definitions:
        - architectures:
            - gfx11
          block: SQ
          event: 8
    - name: SQC_ICACHE_HITS
      description: A number for the family, and a
        {corrected} one for a chip.
      definitions:
        - {architectures: [gfx11], block: SQ, event: 1}
    # Between two definitions.
        - {architectures: [gfx1150], block: SQ, event: 2}
    - name: Wavefronts
      definitions:
        - architectures: [gfx1151]
          expression:
            reduce(SQ_WAVES,
            sum)
    - name: VALUBusy
      definitions:
        - architectures: [gfx1151]
          expression: 100*reduce(SQ_INST_CYCLES_VALU,sum)/(SIMD_NUM/4)/reduce(GRBM_GUI_ACTIVE,max)
    - name: FETCH_SIZE
      definitions:
        - {architectures: [gfx950], expression: TCC_EA0_RDREQ_sum*64/1024}
    - name: GL2C_EA_RDREQ_256B
      definitions:
        - {architectures: [gfx1201], block: GL2C, event: 149}
  fw-restriction-schema-version: 2
  firmware_restrictions:
    - affected_architectures:
        - gfx942
      firmware_type: CP
      min_version: 186
      reason: Not about
        counters.
";

/// Makes a ROCm with these files, and gives its root and their folder.
fn rocm(name: &str, files: &[(&str, &str)]) -> [PathBuf; 2] {
    let root = rocprof_testkit::target_dir().join("tmp/installed-counters").join(name);
    let folder = root.join("share/rocprofiler-sdk");
    std::fs::create_dir_all(&folder).unwrap();
    files.iter().for_each(|(file, text)| std::fs::write(folder.join(file), text).unwrap());
    [root, folder]
}

fn found(architecture: &str) -> Counters {
    Catalogue::from_environment().unwrap().counters(&Gpu::typical(architecture).unwrap())
}

/// The names that the installed file defines otherwise than we do, or that we lack.
fn changed(architecture: &str) -> Vec<String> {
    let (ours, found) = (builtin(architecture), found(architecture));
    let ours = BTreeMap::from_iter(definitions(&ours));
    let differing = definitions(&found).into_iter().filter(|(name, it)| ours.get(name) != Some(it));
    differing.map(|(name, _)| name.to_owned()).collect()
}

#[test]
fn a_current_file_adds_and_updates_but_brings_back_no_wrong_formula() {
    let [root, folder] = rocm("current", &[("config.yaml", CONFIG), ("counter_defs.yaml", "[")]);
    for (variable, path) in [("ROCM_PATH", root), ("ROCPROFILER_METRICS_PATH", folder)] {
        Process::plain().env(variable, path).run(|| {
            assert_eq!(changed("gfx1151"), ["NEWER_EVENT"]);
            assert_eq!(changed("gfx1150"), ["NEWER_EVENT", "SQC_ICACHE_HITS"]);
            assert_eq!(changed("gfx950"), [""; 0]);
            assert_eq!(found("gfx1151").get("Wavefronts").unwrap().unit(), Some("waves"));
        });
    }
}

#[test]
fn an_older_file_only_adds() {
    let older = CONFIG.replace("GL2C_EA_RDREQ_256B", "OLDER_EVENT");
    let [root, _] = rocm("older", &[("config.yaml", &older)]);
    Process::plain().env("ROCM_PATH", root).run(|| {
        assert_eq!(changed("gfx1150"), ["NEWER_EVENT"]);
        assert_eq!(changed("gfx1201"), ["OLDER_EVENT"]);
    });
}

#[test]
fn amds_earlier_files_undo_nothing() {
    let Some(folder) = shared("data/counters/defs") else { return };
    for file in ["counter_defs.yaml", "counter_defs_2024.yaml"] {
        Process::plain().env("ROCPROFILER_METRICS_PATH", folder.join(file)).run(|| {
            for architecture in Gpu::architectures() {
                let (ours, mut replaced) = (builtin(architecture), changed(architecture));
                replaced.retain(|name| ours.get(name).is_some());
                assert_eq!(replaced, [""; 0], "{file} on {architecture}");
            }
        });
    }
}

#[test]
fn a_users_file_replaces_even_a_corrected_formula() {
    let [root, folder] = rocm("overridden", &[("config.yaml", CONFIG)]);
    Process::plain().env("ROCM_PATH", root).run(|| {
        let mut catalogue = Catalogue::from_environment().unwrap();
        catalogue.add_file(folder.join("config.yaml")).unwrap();
        let counters = catalogue.counters(&Gpu::typical("gfx950").unwrap());
        let theirs = Definition::Formula("TCC_EA0_RDREQ_sum*64/1024".into());
        assert_eq!(counters.get("FETCH_SIZE").unwrap().definition(), &theirs);
    });
}
