//! What all records share, and their owned form.

use std::collections::HashSet;
use std::sync::mpsc;

use rocprof_core::{
    AllocationOperation, Buffer, CopyDirection, Details, Domain, Domains, MarkerOperation,
    OwnedRecord, OwnedValue, Record, roctx, thread_id, timestamp,
};
use rocprof_testkit::hsa::Hsa;
use rocprof_testkit::on_gpu;

use crate::support::{builder, logging};

/// Copies to the GPU and back, inside a range.
fn copy_both_ways() {
    let (hsa, _range) = (Hsa::init(), roctx::range("both ways"));
    let (host, device) = (hsa.cpu().allocate(4096), hsa.gpu().allocate(4096));
    device.copy_from(&host);
    host.copy_from(&device);
}

#[test]
fn owned_records_cross_threads_and_come_back_from_json() {
    on_gpu(|| {
        let (sender, receiver) = mpsc::channel();
        let context = builder().buffer(Buffer::lossless(1 << 20), move |records| {
            records.iter().for_each(|record| sender.send(record.owned().unwrap()).unwrap());
        });
        let context = context.with_arguments().trace(Domains::all()).build().unwrap();
        let (began, running) = (timestamp(), context.into_running().unwrap());
        copy_both_ways();
        drop(running);

        // The list ends only because dropping the guard dropped the callback.
        let records: Vec<OwnedRecord> = receiver.iter().collect();
        for record in &records {
            assert!(
                began <= record.start && record.start <= record.end && record.end <= timestamp()
            );
            let is_retirement = record.operation.domain() == Domain::Retirement;
            assert_eq!(record.thread_id, if is_retirement { 0 } else { thread_id() }, "{record:?}");
        }
        let find = |operation| records.iter().find(|each| each.operation == operation).unwrap();
        let up = find(CopyDirection::HostToDevice.operation());
        assert!(matches!(up.details, Details::MemoryCopy { bytes: 4096, .. }), "{up:?}");
        let call = records.iter().find(|each| each.operation.name() == "hsa_amd_memory_async_copy");
        assert_eq!(call.unwrap().correlation.internal(), up.correlation.internal());
        let Details::Call { arguments, .. } = &find(MarkerOperation::ThreadRange.into()).details
        else {
            panic!("a range is a call")
        };
        assert_eq!(arguments, &[("message".into(), OwnedValue::Text("both ways".into()))]);

        let json = serde_json::to_string(&records).unwrap();
        assert!(json.contains(r#"{"domain":"MemoryCopy","name":"MEMORY_COPY_HOST_TO_DEVICE"}"#));
        assert_eq!(serde_json::from_str::<Vec<OwnedRecord>>(&json).unwrap(), records);
        let misspelt = json.replace("HOST_TO_DEVICE", "HOST_TO_MOON");
        assert!(serde_json::from_str::<Vec<OwnedRecord>>(&misspelt).is_err());
    });
}

#[test]
fn typed_operations_choose_what_is_traced() {
    on_gpu(|| {
        let (builder, log) = logging(|record| {
            let action =
                if let Record::Allocation(block) = record { Some(block.action()) } else { None };
            Some((record.activity()?.operation(), action))
        });
        let builder = builder.trace_operations([CopyDirection::DeviceToHost]);
        let context = builder.trace_operations([AllocationOperation::Free]).build().unwrap();
        let running = context.start().unwrap();
        copy_both_ways();
        running.stop().unwrap();
        let expected = [
            (CopyDirection::DeviceToHost.into(), None),
            (AllocationOperation::Free.into(), Some(AllocationOperation::Free)),
        ];
        assert_eq!(HashSet::from_iter(log.take()), HashSet::from(expected));
    });
}
