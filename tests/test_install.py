"""The installed package, and the build systems, each from a folder of its own."""

import shutil
import sys

import pytest

from gpumath import __version__
from support import ROOT, attempt, call, edit, function, needs

MAIN = """#include <gpumath/gpumath.h>
#include <stdio.h>
int main(void) { return printf("%a\\n", CALL) < 0; }
"""
BUILT_IN = MAIN.replace("CALL", "gm_add_f32_ru(gm_exp_f32(0), 0x1p-30f)")


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """A git repository with the files of this one, committed or not."""
    folder = tmp_path_factory.mktemp("source") / "gpumath"
    shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(".*", "build", "__pycache__"))
    who = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for words in (["init", "-b", "main"], ["add", "."], [*who, "commit", "-m", "All"]):
        call("git", *words, cwd=folder)
    return folder


@needs("git")
@pytest.mark.parametrize("source", ["wheel", pytest.param("git", marks=pytest.mark.whole)])
def test_the_installed_command_does_the_whole_job(checkout, tmp_path, source):
    wanted = f"git+{checkout.as_uri()}"
    if source == "wheel":
        call(
            sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=checkout
        )
        [wanted] = tmp_path.glob("*.whl")
    site = tmp_path / "site"
    install = ["pip", "install", "--no-config", "--no-index", "--no-build-isolation", "--no-deps"]
    install += ["--python", sys.executable, "--target", site, "--cache-dir", tmp_path / "cache"]
    call(sys.executable, "-m", "uv", *install, wanted)
    environment = {"PYTHONPATH": str(site)}
    project = tmp_path / "a project"
    project.mkdir()

    def gpumath(*words, **more):
        return call(site / "bin" / "gpumath", *words, cwd=project, env=environment | more)

    where = "from gpumath.base import paths; print(paths.SPECS)"
    assert call(sys.executable, "-c", where, env=environment).startswith(str(site))
    arrays = "import gpumath.arrays as gm, gpumath; print(gm.exp(0.0), gpumath.get_include())"
    assert call(sys.executable, "-c", arrays, env=environment).startswith(f"1.0 {site}")
    assert "def exp(" in (site / "gpumath/arrays/__init__.pyi").read_text()
    assert __version__ in gpumath("--version")
    gpumath("init", "--only", "exp_f32")
    gpumath("generate", PATH="")  # Python alone
    gpumath("check", PATH="")
    assert " ran on " in (project / "out/docs/math.md").read_text()  # the evidence came along
    assert "5 passed" in gpumath("verify", "example", "--on", "host", "--record")
    assert " 0 failed" in gpumath("compile", "--target", "host")


def cmake_project(folder, lines, main, *options):
    """Configures a project with one program. Returns what builds and runs it."""
    head = "cmake_minimum_required(VERSION 3.20)\nproject(scratch C)\nadd_executable(app main.c)\n"
    (folder / "CMakeLists.txt").write_text(head + "\n".join(lines))
    (folder / "main.c").write_text(main)
    call("cmake", "-S", folder, "-B", folder / "build", *options)

    def run():
        call("cmake", "--build", folder / "build")
        return call(folder / "build" / "app").strip()

    return run


@pytest.fixture(scope="module")
def prefix(checkout, tmp_path_factory):
    """An installation that has been moved."""
    folder = tmp_path_factory.mktemp("install")
    call("cmake", "-S", checkout, "-B", folder / "build")
    call("cmake", "--install", folder / "build", "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved")


def fetch(checkout):
    source = f"FetchContent_Declare(gpumath GIT_REPOSITORY {checkout.as_uri()} GIT_TAG main)"
    return ["include(FetchContent)", source, "FetchContent_MakeAvailable(gpumath)"]


LINK = "target_link_libraries(app PRIVATE gpumath::gpumath)"
FIND = "find_package(gpumath 0.1 REQUIRED)"


@needs("cmake")
def test_find_package(prefix, tmp_path):
    run = cmake_project(tmp_path, [FIND, LINK], BUILT_IN, f"-DCMAKE_PREFIX_PATH={prefix}")
    assert run() == "0x1.000002p+0"


@needs("cmake")
def test_fetch_content_needs_no_python(checkout, tmp_path):
    assert cmake_project(tmp_path, [*fetch(checkout), LINK], BUILT_IN)() == "0x1.000002p+0"
    assert "Python" not in (tmp_path / "build" / "CMakeCache.txt").read_text()


@needs("cmake")
@needs("pkg-config")
def test_pkg_config(prefix, tmp_path):
    found = {"PKG_CONFIG_PATH": str(prefix / "share" / "pkgconfig")}
    assert call("pkg-config", "--modversion", "gpumath", env=found).strip() == __version__
    flags = call("pkg-config", "--cflags", "--libs", "gpumath", env=found).split()
    (tmp_path / "main.c").write_text(BUILT_IN)
    call("cc", "main.c", *flags, cwd=tmp_path)
    assert call(tmp_path / "a.out") == "0x1.000002p+0\n"


@needs("cmake")
@pytest.mark.parametrize("generator", ["Ninja", "Unix Makefiles"])
def test_cmake_regenerates_from_a_users_specs(checkout, prefix, spec, tmp_path, generator):
    path = tmp_path / spec(function("answer", "return x + 1;", "x + 1"))
    lines, options = fetch(checkout), [f"-DPython3_EXECUTABLE={sys.executable}"]
    if generator != "Ninja":  # the other way to the package, and to the command
        lines = [FIND]
        options = [
            f"-DCMAKE_PREFIX_PATH={prefix}",
            f"-DGPUMATH_EXECUTABLE={ROOT}/.venv/bin/gpumath",
        ]
    lines += ["gpumath_generate(my_math SPECS specs ONLY mine PREFIX my)"]
    lines += ["target_link_libraries(app PRIVATE my_math)"]
    main = MAIN.replace("CALL", "my_answer_f32(1)")
    run = cmake_project(tmp_path, lines, main, "-G", generator, *options)
    assert run() == run() == "0x1p+1"  # Ninja reads the depfile only after the first build
    assert "Generating" not in call("cmake", "--build", tmp_path / "build")
    edit(path, "x + 1", "x + 3")
    assert run() == "0x1p+2"
    edit(path, "summary: A", "sumary: A")
    done = attempt("cmake", "--build", tmp_path / "build")
    assert "specs/mine.yaml:6:5: unknown key 'sumary'" in done.stdout + done.stderr
