"""Writes a SmolLM2 or SmolLM3 model from Hugging Face as a GGUF file.

Usage: to_gguf.py OWNER/NAME FILE

llama.cpp's convert_hf_to_gguf.py reads many more architectures, but needs PyTorch and is not
packaged with llama-server.
"""

import json
import re
import sys
from pathlib import Path
from typing import NamedTuple

import gguf
import ml_dtypes  # noqa: F401 (teaches NumPy bfloat16)
import numpy as np
from huggingface_hub import hf_hub_download
from huggingface_hub.errors import EntryNotFoundError, HfHubHTTPError
from safetensors.numpy import load_file

Q8 = gguf.GGMLQuantizationType.Q8_0


class Family(NamedTuple):
    architecture: str
    pre_tokenizer: str
    layers: gguf.GGMLQuantizationType


# By model type and size of vocabulary.
FAMILIES = {
    ("llama", 49152): Family("llama", "smollm", Q8),
    ("smollm3", 128256): Family("smollm3", "smaug-bpe", gguf.GGMLQuantizationType.Q4_0),
}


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


def keeping_calls(template: str) -> str:
    """SmolLM3's chat template drops earlier tool calls. This writes them, and switches thinking off."""
    reply = r"""{{- content.lstrip("\n") }}{% for call in message.tool_calls or [] %}
{{- ("\n" if content or not loop.first else "") + '<tool_call>\n{"name": "' + call.function.name + '", "arguments": ' }}
{{- call.function.arguments if call.function.arguments is string else call.function.arguments | tojson }}
{{- "}\n</tool_call>" }}{% endfor %}{{- "<|im_end|>\n" -}}"""
    patched, count = re.subn(r"(?s){% generation %}.*?{% endgeneration %}", lambda _: reply, template)
    if count != 1:
        sys.exit("error: SmolLM3's chat template has changed. Name a GGUF file or repository of it.")
    # Shown tools in Python's notation, the model answers in it too.
    return "{%- set enable_thinking = false -%}" + patched.replace("tool | string", "tool | tojson")


def add_vocabulary(writer: gguf.GGUFWriter, folder: Path, family: Family) -> None:
    tokenizer = json.loads((folder / "tokenizer.json").read_text("utf-8"))
    ids = tokenizer["model"]["vocab"] | {it["content"]: it["id"] for it in tokenizer["added_tokens"]}
    added = {
        it["content"]: gguf.TokenType.CONTROL if it["special"] else gguf.TokenType.USER_DEFINED
        for it in tokenizer["added_tokens"]
    }
    tokens = sorted(ids, key=ids.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(family.pre_tokenizer)
    writer.add_token_list(tokens)
    writer.add_token_types([added.get(it, gguf.TokenType.NORMAL) for it in tokens])
    vocabulary = gguf.SpecialVocab(folder, load_merges=True)
    if family.architecture == "smollm3":
        vocabulary.chat_template = keeping_calls((folder / "chat_template.jinja").read_text("utf-8"))
    vocabulary.add_to_gguf(writer)


def add_weights(writer: gguf.GGUFWriter, folder: Path, config: dict, family: Family) -> None:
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
                kind = family.layers if target.startswith("blk.") else Q8
                writer.add_tensor(target, gguf.quantize(weight, kind), raw_dtype=kind)


def download(model: str) -> tuple[Path, dict, Family]:
    """Fetches each file by its name, since not every mirror can list a repository."""

    def read(name: str) -> dict:
        return json.loads(Path(hf_hub_download(model, name)).read_text("utf-8"))

    config = read("config.json")
    family = FAMILIES.get((config.get("model_type"), config.get("vocab_size")))
    if family is None:
        sys.exit(f"error: {model} is no SmolLM2 or SmolLM3 model. Name a GGUF file or repository of it.")
    try:
        shards = set(read("model.safetensors.index.json")["weight_map"].values())
    except (EntryNotFoundError, HfHubHTTPError):
        shards = {"model.safetensors"}
    template = ["chat_template.jinja"] if family.architecture == "smollm3" else []
    names = ["tokenizer.json", "tokenizer_config.json", *template, *shards]
    files = [hf_hub_download(model, name) for name in names]
    return Path(files[0]).parent, config, family


def main(model: str, file: Path) -> None:
    try:
        folder, config, family = download(model)
    except (EntryNotFoundError, HfHubHTTPError) as error:
        sys.exit(f"error: {model} could not be downloaded. Check its name.\n{error}")
    partial = file.with_suffix(".partial")
    writer = gguf.GGUFWriter(partial, family.architecture)
    describe(writer, config)
    add_vocabulary(writer, folder, family)
    add_weights(writer, folder, config, family)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    partial.replace(file)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
