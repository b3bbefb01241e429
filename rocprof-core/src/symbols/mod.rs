//! Kernel names, source lines and instruction text for addresses in code objects.
