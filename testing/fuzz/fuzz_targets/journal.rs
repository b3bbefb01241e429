//! Whatever a crashed process has left, recovering it gives an error or a recording. The parts of the input are
//! the records in the recording, those in its `--keep-last` ring, and the start of each block of the journal.
#![no_main]

mod parts;

use std::fs;

use rocprof_recording::{Process, Reader, Writer};
use rocprof_request::journal::{Abandoned, BLOCK_BYTES};
use rocprof_request::ring;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (folder, mut parts) = (tempfile::tempdir().unwrap(), parts::split(bytes));
    let recording = folder.path().join("a.rprec");
    let header = Writer::new(Vec::new(), &Process::default()).into_inner().unwrap();
    fs::write(&recording, [&header, parts.next().unwrap_or_default()].concat()).unwrap();
    if let Some(segment) = parts.next().filter(|it| !it.is_empty()) {
        fs::create_dir(ring::folder(&recording)).unwrap();
        fs::write(ring::folder(&recording).join("8"), segment).unwrap();
    }
    let mut journal = Vec::new();
    for (count, block) in (1..=8).zip(parts) {
        journal.extend(block);
        journal.resize(count * BLOCK_BYTES, 0);
    }

    if let Some(journal) = Abandoned::read(&journal[..]).unwrap() {
        // The path in the journal is not followed.
        let _ = (journal.recording(), journal.recover(&recording));
    }
    let mut whole = Vec::new();
    if ring::assemble(&recording, &[], &mut whole).is_ok() {
        let mut reader = Reader::new(&whole[..]).unwrap();
        while reader.next_record().unwrap().is_some() {}
    }
});
