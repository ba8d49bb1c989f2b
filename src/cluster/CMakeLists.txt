paradice_module(cluster PUBLIC paradice_base PRIVATE MPI::MPI_C)
