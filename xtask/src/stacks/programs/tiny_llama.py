"""Writes a small quantised llama whose weights are all alike, which is enough for llama-bench.

Usage: tiny_llama.py FILE
"""

import sys

import gguf  # type: ignore[import-not-found]
import numpy as np  # type: ignore[import-not-found, unused-ignore]

WIDTH, HIDDEN, LAYERS, HEADS, TOKENS = 512, 1024, 4, 8, 1024


def shapes() -> dict[str, tuple[int, ...]]:
    """The model's tensors, by name."""
    layer: dict[str, tuple[int, ...]] = {
        "attn_norm": (WIDTH,),
        "ffn_norm": (WIDTH,),
        "ffn_gate": (HIDDEN, WIDTH),
        "ffn_up": (HIDDEN, WIDTH),
        "ffn_down": (WIDTH, HIDDEN),
        **{f"attn_{part}": (WIDTH, WIDTH) for part in ("q", "k", "v", "output")},
    }
    layers = {f"blk.{number}.{name}": shape for number in range(LAYERS) for name, shape in layer.items()}
    return {"token_embd": (TOKENS, WIDTH), "output_norm": (WIDTH,), "output": (TOKENS, WIDTH), **layers}


def write(path: str) -> None:
    """Writes the model, with no vocabulary."""
    model = gguf.GGUFWriter(path, "llama")
    model.add_tokenizer_model("none")
    model.add_vocab_size(TOKENS)
    model.add_context_length(2048)
    model.add_embedding_length(WIDTH)
    model.add_feed_forward_length(HIDDEN)
    model.add_block_count(LAYERS)
    model.add_head_count(HEADS)
    model.add_head_count_kv(HEADS)
    model.add_layer_norm_rms_eps(1e-5)
    for name, shape in shapes().items():
        kind = gguf.GGMLQuantizationType.Q8_0 if len(shape) > 1 else gguf.GGMLQuantizationType.F32
        model.add_tensor(f"{name}.weight", gguf.quants.quantize(np.full(shape, 0.01, np.float32), kind), raw_dtype=kind)
    model.write_header_to_file()
    model.write_kv_data_to_file()
    model.write_tensors_to_file()
    model.close()


if __name__ == "__main__":
    write(sys.argv[1])
