"""The command line."""

import atexit
import gc
import sys

import click

from gpumath import __version__, github
from gpumath.commands import bench, output, sdks, start, synth, testing
from gpumath.errors import BadInputError, GpumathError

_INTERRUPTED = 130


class _Commands(click.Group):
    """Turns our errors into a message and an exit code."""

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except GpumathError as error:
            click.echo(error, err=True)
            if isinstance(error, BadInputError) and github.is_running():
                click.echo(github.annotation(error.cause, error.where), err=True)
            sys.exit(error.exit_code)
        except KeyboardInterrupt:
            sys.exit(_INTERRUPTED)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="gpumath")
def main() -> None:
    """Generates, compiles and verifies device math headers for CUDA and HIP.

    Exit codes: 0 all holds, 1 a finding, 2 bad input, 3 a missing tool or device.
    """
    # The model of the specs is large, and none of it is garbage.
    gc.set_threshold(1_000_000)
    atexit.register(gc.freeze)


for _command in (
    output.generate,
    output.check,
    synth.synth_command,
    testing.compile_command,
    testing.verify_command,
    bench.bench_command,
    sdks.sdk_command,
    sdks.probe_command,
    sdks.diff_command,
    sdks.coverage_command,
    start.init,
    start.schema_command,
):
    main.add_command(_command)
