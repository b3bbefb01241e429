//! The totals that the device keeps.

use crate::syntax::named;

named! {
    /// Something the device counts, for each kernel name and over all GPUs.
    Count, "a known count" {
        /// Kernels that have begun to run.
        KernelsStarted = "kernels-started",
        /// Kernels that have ended. A kernel is counted before its completion signal changes.
        KernelsFinished = "kernels-finished",
        /// Kernels that began while another was running on the same GPU.
        KernelsOverlapped = "kernels-overlapped",
        /// Waves launched.
        Waves = "waves",
        /// PC samples taken, lost ones included.
        SamplesProduced = "samples-produced",
        /// PC samples that found the runtime's buffer full.
        SamplesLost = "samples-lost",
        /// Waves written to a thread trace.
        WavesTraced = "waves-traced",
        /// Kernels that began before the device had seen their doorbell.
        KernelsEarly = "kernels-early",
        /// Times that a queue gave up waiting for a doorbell that a lower one may have replaced.
        /// It concerns no kernel, so any pattern gives the same total.
        DoorbellsRecovered = "doorbells-recovered",
    }
}
