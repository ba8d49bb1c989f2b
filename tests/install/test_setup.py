"""./setup where it may not install, on a PATH that stands for a bare login node."""
import shutil

import pytest

from programs import SOURCE, run


@pytest.fixture
def bare(tmp_path):
    (tmp_path / "bin").mkdir()
    for tool in ("bash", "cat", "dirname", "grep", "id", "nproc", "rm"):
        (tmp_path / "bin" / tool).symlink_to(shutil.which(tool))
    shutil.copy(SOURCE / "setup", tmp_path)
    return tmp_path


def missing(folder, **variables):
    done = run(folder / "setup", "run", status=2, env={"PATH": folder / "bin", **variables})
    return done.stderr.split("missing: ")[1].splitlines()[0].split()


def test_names_what_is_missing(bare):
    assert {"cmake", "libopenmpi-dev", "libhdf5-dev", "libgmp-dev"} <= set(missing(bare))


def test_a_library_from_a_module_is_not_missing(bare):
    module = bare / "hdf5 module"
    (module / "include").mkdir(parents=True)
    (module / "include/hdf5.h").touch()
    (bare / "bin/cc").write_text(f'#!/bin/sh\nexec {shutil.which("cc")} -nostdinc "$@"\n')
    (bare / "bin/cc").chmod(0o755)
    assert "libhdf5-dev" in missing(bare, CC="cc", HDF5_ROOT="", CMAKE_PREFIX_PATH="", CPATH="")
    assert "libhdf5-dev" not in missing(bare, CC="cc", CMAKE_PREFIX_PATH=f"/nowhere:{module}")


def test_what_the_build_found_is_not_called_missing(bare):
    """The folder has no CMakeLists.txt, so this stops right after the probes."""
    if not shutil.which("mpicc"):
        pytest.skip("MPI has no wrapper here")
    assert "missing" not in run(bare / "setup", "build", "--no-install", status=2).stderr


def test_an_unknown_argument_is_refused(bare):
    assert "'biuld'" in run(bare / "setup", "biuld", status=2).stderr
