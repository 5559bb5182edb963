"""Builds the Python package: libdealproof through CMake, and the module that calls it.

With DEALPROOF_LIBRARY set to a libdealproof.so of this checkout, it takes that one instead.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

NATIVE = Path("bindings/python/native")


def build_library(folder: Path) -> Path:
    if not shutil.which("cmake"):
        raise SystemExit("dealproof needs CMake and some libraries to build: see docs/python.md")
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(len(os.sched_getaffinity(0)))
    subprocess.run(["cmake", "-S", ".", "-B", folder, "-DDEALPROOF_GRPC=OFF"], check=True)
    subprocess.run(["cmake", "--build", folder, "--parallel", jobs], check=True)
    return folder / "libdealproof.so"


class BuildWithLibrary(build_ext):  # type: ignore[misc]
    def run(self) -> None:
        library = os.environ.get("DEALPROOF_LIBRARY") or build_library(Path(self.build_temp))
        (module,) = self.extensions
        module.extra_objects = [str(library)]
        super().run()
        package = Path(self.get_ext_fullpath(module.name)).parent
        shutil.copy(library, package / "libdealproof.so.1")
        shutil.copy("proto/service_config.json", package)
        messages = subprocess.check_output([sys.executable, "bindings/python/write_messages.py"])
        (package / "_messages.py").write_bytes(messages)


setup(
    version=re.findall(r"project\(dealproof VERSION (\S+)", Path("CMakeLists.txt").read_text())[0],
    ext_modules=[Extension(
        "dealproof._native",
        sources=sorted(map(str, NATIVE.glob("*.cc"))),
        depends=[str(NATIVE / "python.h"), "bindings/c/dealproof.h"],
        include_dirs=["."],
        extra_compile_args=["-std=c++20", "-fvisibility=hidden", "-g0"],
        runtime_library_dirs=["$ORIGIN"],
        py_limited_api=True,
    )],
    cmdclass={"build_ext": BuildWithLibrary},
    options={"build": {"build_base": "build-python"}, "bdist_wheel": {"py_limited_api": "cp310"}},
)
