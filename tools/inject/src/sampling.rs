//! PC sampling: samples the chosen GPUs, and records what the buffer delivers.

use rocprof_core::Records;
use rocprof_pcs::{Issue, Sample, SamplePcs};
use rocprof_recording::{HardwareId, PcSample, Stochastic};
use rocprof_request::Collection;

use crate::recording::Recording;
use crate::{Builder, agents, code};

pub(crate) fn add(builder: Builder, collection: &Collection) -> Builder {
    let Some(request) = &collection.sampling else { return builder };
    let gpus = agents::gpus().filter(|gpu| request.gpus.contains(&gpu.index()));
    gpus.fold(builder, |builder, gpu| builder.sample_pcs(gpu, request.settings()))
}

/// The buffer holds nothing else.
pub(crate) fn record_samples(recording: &mut Recording, records: Records<'_>) {
    let dropped = records.dropped().saturating_sub(recording.dropped);
    recording.dropped += dropped;
    if dropped > 0 {
        let why = "the GPU's buffer was full; use a longer --pc-sampling-interval";
        recording.lose(dropped, "PC samples", why);
    }
    let mut invalid = 0;
    for record in records {
        match Sample::from_record(&record) {
            Some(sample) => record_sample(recording, &sample),
            None => invalid += u64::from(Sample::is_invalid(&record)),
        }
    }
    if invalid > 0 {
        recording.lose(invalid, "PC samples", "the GPU marked them as invalid");
    }
}

fn record_sample(recording: &mut Recording, sample: &Sample) {
    code::save_for_samples(recording, sample.pc.code_object_id);
    let place = sample.hardware_id;
    recording.writer.push(&PcSample {
        time: sample.timestamp,
        code_object: sample.pc.code_object_id,
        offset: sample.pc.offset,
        exec_mask: sample.exec_mask,
        dispatch: sample.dispatch.dispatch_id,
        correlation: sample.dispatch.correlation_id,
        workgroup: sample.workgroup,
        wave_in_group: sample.wave_in_group,
        hardware: HardwareId {
            chiplet: place.chiplet(),
            wave: place.wave_slot(),
            simd: place.simd(),
            pipe: place.pipe(),
            compute_unit: place.compute_unit(),
            shader_array: place.shader_array(),
            shader_engine: place.shader_engine(),
            workgroup: place.workgroup_slot(),
            vm: place.vm(),
            queue: place.queue(),
            micro_engine: place.microengine(),
        },
        stochastic: sample.issue.map(stochastic),
    });
}

fn stochastic(issue: Issue) -> Stochastic {
    Stochastic {
        issued: issue.issued(),
        instruction_type: issue.instruction_type() as u8,
        stall_reason: issue.stall_reason() as u8,
        wave_count: issue.wave_count(),
        pipes_issued: issue.issuing_pipes().bits(),
        pipes_stalled: issue.stalled_pipes().bits(),
        dual_issue: issue.dual_valu(),
        memory_counters: (issue.memory_counters())
            .map(|it| [it.loads, it.stores, it.bvh, it.samples, it.lds, it.scalar]),
    }
}
