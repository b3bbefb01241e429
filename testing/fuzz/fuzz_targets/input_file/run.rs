//! Stands where the binary's `run` module does.

#[path = "../../../../tools/cli/src/run/input/mod.rs"]
mod input;
#[path = "../../../../tools/cli/src/run/values.rs"]
mod values;

pub fn read_as_each_kind(bytes: &[u8]) {
    let folder = tempfile::tempdir().unwrap();
    for name in ["input.txt", "input.yaml"] {
        let path = folder.path().join(name);
        std::fs::write(&path, bytes).unwrap();
        match input::read(&path, &|key| key.contains('-')) {
            Err(error) => assert!(error.to_string().contains(name), "{error}"),
            Ok(input) => {
                for value in input.jobs.iter().flatten().flat_map(|setting| &setting.values) {
                    let _ = (values::counters(value), values::streamed_counters(value));
                    let _ = (values::bytes(value), values::pattern(value));
                    let _ = (values::limit(value), value.parse::<rocprof_formats::Offset>());
                }
            }
        }
    }
}
