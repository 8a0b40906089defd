//! GPT-2's attention, read incrementally on CPU or CUDA.
