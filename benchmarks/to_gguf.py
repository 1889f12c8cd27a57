"""Writes a SmolLM2 model from Hugging Face as an 8-bit GGUF file.

Usage: to_gguf.py OWNER/NAME FILE

llama.cpp's convert_hf_to_gguf.py reads many more architectures, but needs PyTorch and is not
packaged with llama-server.
"""

import json
import sys
from pathlib import Path

import gguf
import ml_dtypes  # noqa: F401 (teaches NumPy bfloat16)
import numpy as np
from huggingface_hub import snapshot_download
from huggingface_hub.errors import HfHubHTTPError, LocalEntryNotFoundError
from safetensors.numpy import load_file

Q8 = gguf.GGMLQuantizationType.Q8_0
SMOLLM_VOCABULARY = 49152


def interleave_rotary(weight: np.ndarray, heads: int) -> np.ndarray:
    """Transformers rotates the two halves of a head, and llama.cpp its neighbouring pairs."""
    return weight.reshape(heads, 2, -1, weight.shape[1]).swapaxes(1, 2).reshape(weight.shape)


def describe(writer: gguf.GGUFWriter, config: dict) -> None:
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])


def add_vocabulary(writer: gguf.GGUFWriter, folder: Path) -> None:
    tokenizer = json.loads((folder / "tokenizer.json").read_text("utf-8"))
    ids = tokenizer["model"]["vocab"]
    special = {token["content"] for token in tokenizer["added_tokens"] if token["special"]}
    tokens = sorted(ids, key=ids.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types(
        [gguf.TokenType.CONTROL if it in special else gguf.TokenType.NORMAL for it in tokens]
    )
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer)


def add_weights(writer: gguf.GGUFWriter, folder: Path, config: dict) -> None:
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for shard in sorted(folder.glob("*.safetensors")):
        for name, stored in load_file(shard).items():
            weight = stored.astype(np.float32)
            if name.endswith("q_proj.weight"):
                weight = interleave_rotary(weight, config["num_attention_heads"])
            elif name.endswith("k_proj.weight"):
                weight = interleave_rotary(weight, config["num_key_value_heads"])
            target = names.get_name(name, try_suffixes=[".weight"])
            if weight.ndim == 1:
                writer.add_tensor(target, weight)
            else:
                writer.add_tensor(target, gguf.quantize(weight, Q8), raw_dtype=Q8)


def download(model: str, *patterns: str) -> Path:
    try:
        return Path(snapshot_download(model, allow_patterns=list(patterns)))
    except (HfHubHTTPError, LocalEntryNotFoundError) as error:
        sys.exit(f"error: {model} could not be downloaded. Check its name.\n{error}")


def main(model: str, file: Path) -> None:
    config = json.loads((download(model, "config.json") / "config.json").read_text("utf-8"))
    if config.get("model_type") != "llama" or config.get("vocab_size") != SMOLLM_VOCABULARY:
        sys.exit(f"error: {model} is not a SmolLM2 model. Name a GGUF file or repository of it.")
    folder = download(model, "*.safetensors", "*.json")
    partial = file.with_suffix(".partial")
    writer = gguf.GGUFWriter(partial, "llama")
    describe(writer, config)
    add_vocabulary(writer, folder)
    add_weights(writer, folder, config)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    partial.replace(file)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
