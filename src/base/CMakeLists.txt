paradice_module(base PUBLIC PkgConfig::JANSSON m)
