//! A recording gives back what was written, however it was cut or damaged.

use std::io::{self, Write};

use proptest::prelude::*;
use rocprof_recording::*;

fn read(bytes: &[u8]) -> Result<(Vec<String>, Ending), Error> {
    let mut reader = Reader::new(bytes)?;
    let mut records = Vec::new();
    while let Some(record) = reader.next_record()? {
        records.push(format!("{record:?}"));
    }
    Ok((records, reader.ending()))
}

/// A recording, and how each of its records prints.
fn example() -> (Vec<u8>, Vec<String>) {
    let mut writer = Writer::new(Vec::new(), &Process { pid: 7, ..Process::default() });
    let mut expected = Vec::new();
    macro_rules! push {
        ($($name:ident $fields:tt)*) => {$(
            writer.push(&$name $fields);
            expected.push(format!("{:?}", Record::$name($name $fields)));
        )*};
    }
    let argument = Argument { type_name: b"const char*", name: b"name", value: b"\xff\"" };
    let details = Some(CallDetails { result: 3, stream: Some(2), arguments: vec![argument] });
    let dispatch = Dispatch { id: 4, grid: [1, 2, 3], region: b"step", ..Default::default() };
    let values = vec![CounterValue { counter: 1, instance: 2, value: 0.5 }];
    let stochastic = Some(Stochastic { memory_counters: Some([1; 6]), ..Default::default() });
    push! {
        Agent { id: 1, links: vec![Link::default()], uuid: [9; 16], ..Default::default() }
        Kernel { id: 2, name: "k\n".into(), entry_offset: -64, ..Default::default() }
        ApiCall { domain: ApiDomain::HipRuntime, details: details.clone(), ..Default::default() }
        Marker { kind: MarkerKind::Mark, message: b"\0\xfe", end: u64::MAX, ..Default::default() }
        DispatchCounters { dispatch: dispatch.clone(), values: values.clone() }
        PcSample { offset: 8, stochastic, ..Default::default() }
        End { time: 5 }
    }
    (writer.into_inner().unwrap(), expected)
}

#[test]
fn records_come_back_as_written() {
    let (bytes, expected) = example();
    assert_eq!(read(&bytes).unwrap(), (expected, Ending::Complete));
}

#[test]
fn the_layout_is_the_documented_one() {
    let mut writer = Writer::new(Vec::new(), &Process::default());
    writer.push(&Label { target: LabelTarget::Stream, id: 0x0102, name: "ab".into() });
    let bytes = writer.into_inner().unwrap();
    assert!(bytes.starts_with(b"RPREC\r\n\0\x01\0\0\0\x01"));
    assert!(bytes.ends_with(b"\x0a\x0f\0\0\x02\x02\x01\0\0\0\0\0\0\x02\0\0\0ab"));
}

#[test]
fn a_cut_at_any_byte_keeps_every_whole_record() {
    let (bytes, expected) = example();
    let mut counts = Vec::new();
    for length in 0..bytes.len() {
        match read(&bytes[..length]) {
            Ok((records, ending)) => {
                assert!(expected.starts_with(&records));
                assert_eq!(ending, Ending::CutShort);
                counts.push(records.len());
            }
            Err(error) => assert!(matches!(error, Error::Empty) && counts.is_empty(), "{error}"),
        }
    }
    counts.dedup();
    assert_eq!(counts, Vec::from_iter(0..expected.len()));
}

#[test]
fn a_tail_of_zeros_is_a_cut() {
    let (mut bytes, expected) = example();
    let end = bytes.len() - 12;
    bytes[end..].fill(0);
    assert_eq!(read(&bytes).unwrap(), (expected[..expected.len() - 1].to_vec(), Ending::CutShort));
}

#[test]
fn damage_is_located() {
    let (mut bytes, expected) = example();
    let offset = bytes.len() as u64;
    bytes.extend(b"\x02\x01\0\0x\x02\x08\0\0 follows");
    assert_eq!(read(&bytes).unwrap(), (expected, Ending::Damaged { offset }));
}

#[test]
fn later_kinds_and_fields_are_passed_over() {
    let mut bytes = Writer::new(Vec::new(), &Process::default()).into_inner().unwrap();
    bytes.extend(b"\xc8\x02\0\0ab\x02\x09\0\0\x05\0\0\0\0\0\0\0+");
    let (records, ending) = read(&bytes).unwrap();
    assert_eq!(records, ["Unknown(200)", "End(End { time: 5 })"]);
    assert_eq!(ending, Ending::Complete);
}

#[test]
fn other_files_and_versions_are_refused() {
    assert!(matches!(read(b"Kind,Agent_Id,Queue_Id\n"), Err(Error::NotARecording)));
    assert!(matches!(read(b"RPREC\r\n\0\x02\0\0\0"), Err(Error::Version(2))));
}

#[test]
fn large_things_are_split_or_reported() {
    let image: Vec<u8> = (0..=250).cycle().take(300_000).collect();
    let mut writer = Writer::new(Vec::new(), &Process::default());
    writer.push_code(3, &image);
    writer.push(&Marker { message: &image, ..Marker::default() });
    writer.push(&Marker { message: &vec![0; MAX_RECORD_BYTES], ..Marker::default() });
    let bytes = writer.into_inner().unwrap();

    let mut reader = Reader::new(&bytes[..]).unwrap();
    let (mut code, mut messages, mut lost) = (Vec::<u8>::new(), Vec::new(), 0);
    while let Some(record) = reader.next_record().unwrap() {
        match record {
            Record::CodeBytes(piece) => code.extend(piece.bytes),
            Record::Marker(marker) => messages.push(marker.message.to_vec()),
            Record::Loss(loss) => lost += loss.count,
            other => panic!("{other:?}"),
        }
    }
    assert!(code == image && messages == [image]);
    assert_eq!(lost, 1);
}

#[test]
fn nothing_is_written_after_a_failure() {
    struct FailsOnce<'a>(&'a mut Vec<u8>, u32);
    impl Write for FailsOnce<'_> {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.1 += 1;
            if self.1 == 4 { Err(io::ErrorKind::StorageFull.into()) } else { self.0.write(bytes) }
        }
        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let mut bytes = Vec::new();
    let mut writer = Writer::new(FailsOnce(&mut bytes, 0), &Process::default());
    let outcomes = [1, 2, 3].map(|start| {
        writer.push(&Marker { start, ..Marker::default() });
        writer.flush().map_err(io::Error::kind)
    });
    let full = Err(io::ErrorKind::StorageFull);
    assert_eq!(outcomes, [Ok(()), full, full]);
    let (records, ending) = read(&bytes).unwrap();
    assert_eq!((records.len(), ending), (1, Ending::CutShort));
}

#[test]
fn the_current_process_is_described() {
    assert_eq!(Process::current().command, Vec::from_iter(std::env::args()));
}

proptest! {
    #![proptest_config(rocprof_testkit::seeded!(512))]

    #[test]
    fn changed_bytes_spare_what_comes_before(
        changes in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 1..6),
    ) {
        let (mut bytes, _) = example();
        let changes = changes.iter().map(|(at, byte)| (at.index(bytes.len()), *byte));
        let changes = Vec::from_iter(changes);
        let intact = read(&bytes[..changes.iter().min().unwrap().0]);
        changes.iter().for_each(|&(at, byte)| bytes[at] = byte);
        let changed = read(&bytes);
        if let Ok((before, _)) = intact {
            prop_assert!(changed.unwrap().0.starts_with(&before));
        }
    }
}
