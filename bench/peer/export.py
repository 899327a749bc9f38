"""Exports a Hugging Face classifier to ONNX and quantises it to int8, as it is shipped for onnxruntime-web.

python export.py MODEL OUTPUT.onnx
"""

import argparse
import os
import tempfile

import torch
import transformers
from onnxruntime import quantization

INPUTS = ("input_ids", "attention_mask")
OPSET = 17


def export(model_name: str, path: str) -> None:
    classifier = transformers.AutoModelForSequenceClassification.from_pretrained(
        model_name, attn_implementation="eager"
    )
    classifier.config.return_dict = False
    example = {name: torch.ones(1, 8, dtype=torch.int64) for name in INPUTS}
    torch.onnx.export(
        classifier.float().eval(),
        f=path,
        kwargs=example,
        input_names=list(INPUTS),
        output_names=["logits"],
        dynamic_axes=dict.fromkeys(INPUTS, {0: "batch", 1: "tokens"}),
        opset_version=OPSET,
        dynamo=False,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", help="a hub id or a folder")
    parser.add_argument("output")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory(dir=os.path.dirname(os.path.abspath(arguments.output))) as scratch:
        exact, quantised = (os.path.join(scratch, name) for name in ("f32.onnx", "q8.onnx"))
        export(arguments.model, exact)
        quantization.quantize_dynamic(
            exact, quantised, per_channel=True, reduce_range=True, weight_type=quantization.QuantType.QInt8
        )
        os.replace(quantised, arguments.output)


if __name__ == "__main__":
    main()
