//! Any bytes are a recording, whole or not; cutting them only takes records off the end.
#![no_main]

use rocprof_recording::{Process, Reader, Writer};

fn records(bytes: &[u8]) -> Vec<String> {
    let Ok(mut reader) = Reader::new(bytes) else { return Vec::new() };
    let mut records = Vec::new();
    while let Some(record) = reader.next_record().unwrap() {
        records.push(format!("{record:?}"));
    }
    assert!(reader.position() <= bytes.len() as u64);
    records
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    records(bytes);
    let header = Writer::new(Vec::new(), &Process::default()).into_inner().unwrap();
    let whole = [&header, bytes].concat();
    assert!(records(&whole).starts_with(&records(&whole[..header.len() + bytes.len() / 2])));
});
