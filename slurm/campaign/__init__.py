"""Runs job files, under SLURM or on one machine.

It keeps to the standard library of Python 3.6, which is what many clusters have.
"""


class Refusal(Exception):
    """Bad input or a refusal by SLURM. The message names the cause; the exit status is 2."""
