//! Counter definitions, and dispatch and device counting.
