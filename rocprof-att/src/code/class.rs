//! The kinds of instruction that a trace tells apart.

/// The kind of an instruction, as far as it decides what the instruction leaves in a trace.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Class {
    /// Scalar arithmetic.
    ScalarAlu,
    /// A scalar load, store or cache operation.
    ScalarMemory,
    /// Vector arithmetic, matrix instructions included.
    VectorAlu,
    /// A matrix instruction of gfx950 fused with the load of its scale factors.
    ScaledMatrix,
    /// A buffer, image, global, scratch or flat access.
    VectorMemory,
    /// An access to the local data share.
    Lds,
    /// A relative branch, conditional or not.
    Branch,
    /// A call or return: the trace says where it led.
    Jump,
    /// Handled by the sequencer without being issued: waits, `s_nop`, `s_setprio` and the like.
    Immediate,
    /// A message to another unit.
    Message,
    /// `s_barrier`.
    Barrier,
    /// `s_barrier_wait`, which the hardware may be told to leave out of the trace.
    BarrierWait,
    /// A scheduling hint that never appears in a trace: `s_delay_alu`, `s_wait_alu`.
    Hint,
    /// `s_endpgm`.
    End,
}

/// Mnemonic prefixes. The first that fits decides.
const PREFIXES: &[(Class, &[&str])] = &[
    (Class::ScaledMatrix, &["v_mfma_scale_"]),
    (Class::VectorAlu, &["v_"]),
    (Class::Lds, &["ds_", "lds_"]),
    (Class::VectorMemory, &["buffer_", "tbuffer_", "image_", "global_", "scratch_", "flat_"]),
    (Class::ScalarAlu, &["s_cbranch_join", "s_cbranch_g_fork", "s_cbranch_i_fork"]),
    (Class::Branch, &["s_branch", "s_cbranch_"]),
    (Class::Jump, &["s_call_", "s_setpc_", "s_swappc_", "s_rfe_b64"]),
    (Class::End, &["s_endpgm"]),
    (Class::Hint, &["s_delay_alu", "s_wait_alu", "s_singleuse_vdst"]),
    (Class::BarrierWait, &["s_barrier_wait"]),
    (Class::Message, &["s_wakeup_barrier"]),
    (Class::Message, &["s_barrier_", "s_get_barrier_", "s_sendmsg", "s_ttracedata"]),
    (Class::Barrier, &["s_barrier"]),
    (Class::Immediate, &["s_wait", "s_nop", "s_sleep", "s_wakeup", "s_clause", "s_trap"]),
    (Class::Immediate, &["s_setprio", "s_sethalt", "s_setkill", "s_set_inst_", "s_version"]),
    (Class::Immediate, &["s_icache_inv", "s_incperflevel", "s_decperflevel", "s_code_end"]),
    (Class::ScalarMemory, &["s_load_", "s_store_", "s_buffer_", "s_scratch_", "s_atomic_"]),
    (Class::ScalarMemory, &["s_dcache_", "s_gl1_", "s_atc_", "s_prefetch_", "s_mem"]),
    (Class::ScalarAlu, &["s_"]),
];

impl Class {
    /// The class of the instruction that LLVM prints with this mnemonic.
    pub fn of_mnemonic(mnemonic: &str) -> Option<Self> {
        PREFIXES
            .iter()
            .find(|(_, prefixes)| prefixes.iter().any(|prefix| mnemonic.starts_with(prefix)))
            .map(|&(class, _)| class)
    }
}
