// The self-test's kernel, which `cargo xtask kernels` compiles. It touches no memory, so that its code is
// the same on every chip of a family.
__attribute__((amdgpu_kernel, visibility("protected"))) void spin(void) {
    float value = 0.5f;
#pragma nounroll
    for (int round = 0; round < 5000; round++) {
        __asm__ volatile("" : "+v"(value));
        value *= value;
    }
}
