"""Prints what an exported .py or .onnx model gives for the rows in a text file."""

import runpy
import sys

import numpy as np

model, rows = sys.argv[1], np.loadtxt(sys.argv[2], ndmin=2)
if model.endswith(".onnx"):
    import onnx
    import onnxruntime

    onnx.checker.check_model(model, full_check=True)
    session = onnxruntime.InferenceSession(model)
    results = session.run(None, {"inputs": rows.astype(np.float32)})[0]
else:
    results = runpy.run_path(model)["predict"](rows)
np.savetxt(sys.stdout, results)
