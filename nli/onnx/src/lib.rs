//! The ONNX module.
