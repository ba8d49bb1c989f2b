paradice_module(count PUBLIC paradice_run GMP::GMP)
