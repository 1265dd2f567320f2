"""The Python half of the runtime. It runs inside Pyodide, beside user code."""
