paradice_module(run PUBLIC paradice_cluster paradice_store)
target_compile_definitions(paradice_run PUBLIC PARADICE_VERSION="${PROJECT_VERSION}")
