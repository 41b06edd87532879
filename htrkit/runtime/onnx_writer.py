"""Writing an ONNX graph node by node."""

from functools import cache
from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec
from typing import Any

import numpy as np

MICROSOFT = "com.microsoft"  # the domain of onnxruntime's own operators


@cache
def _messages() -> Any:
    """The onnx package's message classes alone: importing all of it takes most of a second."""
    package = find_spec("onnx")
    spec = package and PathFinder.find_spec("onnx_ml_pb2", package.submodule_search_locations)
    assert spec and spec.loader, "the onnx package is missing"
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


_TYPES = {"float32": "FLOAT", "int8": "INT8", "int32": "INT32", "int64": "INT64"}


class GraphWriter:
    def __init__(self) -> None:
        self._model = _messages().ModelProto(ir_version=9, graph={"name": "network"})
        self._model.opset_import.add(domain="", version=20)
        self._model.opset_import.add(domain=MICROSOFT, version=1)

    def input(self, name: str, dtype: str, shape: list[int | str]) -> str:
        """A size that varies is given as a name."""
        dims = [{"dim_param" if isinstance(size, str) else "dim_value": size} for size in shape]
        tensor = {
            "elem_type": getattr(_messages().TensorProto, _TYPES[dtype]),
            "shape": {"dim": dims},
        }
        self._model.graph.input.add(name=name, type={"tensor_type": tensor})
        return name

    def _constant(self, value: Any) -> str:
        array = np.asarray(value, np.float32 if isinstance(value, float) else None)
        constants = self._model.graph.initializer
        name, kind = (
            f"c{len(constants)}",
            getattr(_messages().TensorProto, _TYPES[array.dtype.name]),
        )
        constants.add(name=name, data_type=kind, dims=array.shape, raw_data=array.tobytes())
        return name

    def __call__(self, operator: str, *inputs: Any, domain: str = "", **attributes: Any) -> str:
        """Add a node, and return its output's name. An input is such a name, or a constant."""
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        output = f"n{len(self._model.graph.node)}"
        node = self._model.graph.node.add(
            op_type=operator, domain=domain, input=names, output=[output]
        )
        for name, value in attributes.items():
            if isinstance(value, str):
                node.attribute.add(name=name, type="STRING", s=value.encode())
            elif isinstance(value, float):
                node.attribute.add(name=name, type="FLOAT", f=value)
            elif isinstance(value, int):
                node.attribute.add(name=name, type="INT", i=value)
            else:
                node.attribute.add(name=name, type="INTS", ints=value)
        return output

    def finish(self, output: str) -> bytes:
        tensor = {"elem_type": _messages().TensorProto.FLOAT}
        self._model.graph.output.add(name=output, type={"tensor_type": tensor})
        return bytes(self._model.SerializeToString())
