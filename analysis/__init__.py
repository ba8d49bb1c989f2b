"""Plots and OEIS b-files from the results, checkpoints and benchmarks of Paradice."""
