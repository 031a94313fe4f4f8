"""Converts a SmolLM3 checkpoint to GGUF: to_gguf.py FOLDER OUT.

llama.cpp's own converter needs PyTorch and is not in conda-forge's package.
"""

import json
import sys
from pathlib import Path

import gguf
import ml_dtypes  # noqa: F401 (teaches NumPy bfloat16)
import numpy as np
from safetensors import safe_open


def add_vocabulary(writer, tokenizer, config):
    added = {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    vocabulary = tokenizer["model"]["vocab"] | added
    special = {token["id"] for token in tokenizer["added_tokens"] if token["special"]}
    kinds = gguf.TokenType
    kind_of = dict.fromkeys(added.values(), kinds.USER_DEFINED) | dict.fromkeys(special, kinds.CONTROL)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("llama-bpe")
    writer.add_token_list(sorted(vocabulary, key=vocabulary.get))
    writer.add_token_types([kind_of.get(i, kinds.NORMAL) for i in range(len(vocabulary))])
    writer.add_token_merges([m if isinstance(m, str) else " ".join(m) for m in tokenizer["model"]["merges"]])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)


def tensors_in(folder):
    for part in sorted(folder.glob("*.safetensors")):
        with safe_open(part, "np") as weights:
            yield from ((name, weights.get_tensor(name)) for name in weights.keys())  # noqa: SIM118 (it is no dict)


def main(folder, out):
    config = json.loads((folder / "config.json").read_text())
    heads = config["num_attention_heads"]
    key_heads = config["num_key_value_heads"]
    writer = gguf.GGUFWriter(out, "smollm3")
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(heads)
    writer.add_head_count_kv(key_heads)
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    add_vocabulary(writer, json.loads((folder / "tokenizer.json").read_text()), config)

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.SMOLLM3, config["num_hidden_layers"])
    for name, tensor in tensors_in(folder):
        if "q_proj" in name or "k_proj" in name:
            # Rotary pairs are the halves of a head in the checkpoint, and neighbours in llama.cpp.
            count = heads if "q_proj" in name else key_heads
            tensor = tensor.reshape(count, 2, -1, tensor.shape[1]).swapaxes(1, 2).reshape(tensor.shape)
        target = names.get_name(name, try_suffixes=(".weight",))
        if tensor.ndim == 1:
            writer.add_tensor(target, tensor.astype(np.float32))
        else:
            writer.add_tensor(target, tensor.view(np.uint8), raw_dtype=gguf.GGMLQuantizationType.BF16)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
